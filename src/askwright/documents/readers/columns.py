"""Finds the tables in lines of text, whose cells are kept apart by tabs, bars or spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from askwright.documents.readers.draft import Piece
from askwright.documents.readers.markers import split_marker
from askwright.documents.readers.tables import Row, table_pieces

_SPACES = re.compile(r" {3,}|\u3000{2,}")
_BARS = re.compile(r"[|│]")


def cells_of(line: str) -> tuple[str, ...]:
    """The cells that a line would have as a row, or none."""
    bare = line.strip()
    if len(_BARS.findall(bare)) > 1 or " | " in bare:
        cells = _BARS.split(bare.strip("|│"))
    else:
        cells = line.strip(" ").split("\t") if "\t" in bare else _SPACES.split(bare)
    filled = [cell for cell in cells if cell.strip()]
    is_item = len(filled) == 2 and split_marker(f"{filled[0].strip()} X")[1] == "X"
    return () if len(filled) < 2 or is_item else tuple(cells)


def with_tables(lines: Sequence[Piece]) -> Iterator[Piece]:
    """The lines, with each run that has the same number of `cells` made into rows."""
    for count, group in groupby(lines, lambda line: line.kind == "paragraph" and len(line.cells)):
        run = list(group)
        if count and len(run) > 1:
            yield from table_pieces([Row(list(line.cells), line.place) for line in run])
            continue
        for line in run:
            line.cells = line.cells if line.kind == "row" else ()
            yield line
