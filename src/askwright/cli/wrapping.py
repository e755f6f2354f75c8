"""Breaks lines for a terminal. Items hang, and Chinese breaks between any two characters."""

import re
import shutil
import sys
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

_WIDEST = 100
# What a line's later rows stand clear of: its indent, and a bullet, a box, a number or a label.
_LEAD = re.compile(r" *(?:(?:-|\[[ x]\]|\d{1,3}\.) +|\S{1,24} {2,})?")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "“‘（《「【", "”’）》」】，。、；：？！…"
# No row ends with an opening mark, or starts with a closing one.
_WORD = re.compile(
    rf" *(?:[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}{_OPENING}]+)[{_CLOSING},.;:?!)]*|[^ ])"
)


def wrap(text: str, columns: int) -> str:
    """The text in rows that fit the terminal, and are short enough to read easily."""
    width = min(columns, _WIDEST)
    return "\n".join(row for line in text.split("\n") for row in _rows(line.expandtabs(), width))


def for_output(text: str) -> str:
    """Wrapped if standard output is a terminal. A program that reads it gets whole lines."""
    return wrap(text, shutil.get_terminal_size().columns) if sys.stdout.isatty() else text


def fits(line: str, columns: int) -> bool:
    return cell_len(line) <= min(columns, _WIDEST)


def _rows(line: str, width: int) -> Iterator[str]:
    lead = match[0] if (match := _LEAD.match(line)) and cell_len(match[0]) <= width // 2 else ""
    room, row = max(width - cell_len(lead), 2), ""
    for word in _WORD.findall(line[len(lead) :].rstrip()):
        if cell_len(row + word) <= room:
            row += word
            continue
        *full, rest = [*filter(None, [row]), *chop_cells(word.lstrip(), room)]
        for each in full:
            yield lead + each
            lead = " " * cell_len(lead)
        row = rest
    yield lead + row
