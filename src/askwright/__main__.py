"""`python -m askwright`."""

from askwright.cli import main

main()
