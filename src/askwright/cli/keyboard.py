"""Where replies come from: a terminal, or a pipe with one on each line."""

import codecs
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from askwright.errors import InputError
from askwright.textfile import decode


def typed_replies() -> Callable[[], str | None]:
    """Gives each reply, and None at Ctrl-D. A paste is one reply; Alt-Enter starts a new line."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import InMemoryHistory
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.output import create_output

    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    session: PromptSession[str] = PromptSession(
        "> ",
        key_bindings=keys,
        history=InMemoryHistory(),
        output=create_output(always_prefer_tty=True),
    )

    def next_reply() -> str | None:
        try:
            return session.prompt()
        except EOFError:
            return None

    return next_reply


def piped_replies() -> Callable[[], str | None]:
    """Gives each line as it arrives, and None at the end."""
    lines = _lines()
    return lambda: next(lines, None)


def with_files(reply: str) -> tuple[str, list[Path]]:
    """`/file PATH` gives a file instead of words. A terminal quotes a dropped path."""
    command, _, rest = reply.strip().partition(" ")
    if command != "/file":
        return reply, []
    if not (rest := rest.strip()):
        raise InputError("/file needs the path of a file")
    with suppress(ValueError):
        if not os.path.exists(rest):  # noqa: PTH110 - unlike Path.exists, it never raises
            return "", [Path(name).expanduser() for name in shlex.split(rest)]
    return "", [Path(rest)]


def _lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield from decode(line + sys.stdin.buffer.read()).removesuffix("\n").split("\n")
        else:
            yield decode(line.replace(b"\0", b"")).removesuffix("\n")
