"""The terminal: it shows a View and passes a reply on."""

import gc
import io
import sys

from askwright.errors import AskwrightError, ScriptError


def main() -> None:
    """The `askwright` command. Exit status 1 means findings or failure, 2 bad usage or input."""
    # By default the collector walks the modules again and again while they are imported.
    gc.set_threshold(50_000)
    from askwright.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        app(prog_name="askwright")
    except AskwrightError as error:
        print(error if isinstance(error, ScriptError) else f"askwright: {error}", file=sys.stderr)
        sys.exit(2)
