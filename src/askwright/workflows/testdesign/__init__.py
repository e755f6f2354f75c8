"""`test-design`: from a requirements document to test cases."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("script.yaml")
LANGUAGE_FILES = Path(__file__).with_name("language")
