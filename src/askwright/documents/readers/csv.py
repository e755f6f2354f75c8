"""Reads CSV, with whichever separator it has."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from askwright.documents.material import Place
from askwright.documents.readers.draft import Draft, check_length
from askwright.documents.readers.tables import Row, stacked_tables
from askwright.documents.readers.unreadable import UnreadableError
from askwright.textfile import decode

_SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?\n')
_ROWS_TRIED = 200


def read(content: bytes) -> Draft:
    draft = Draft()
    draft.add(stacked_tables(list(rows(content))))
    return draft


def sample(content: bytes) -> str:
    return decode(content)


def rows(content: bytes) -> Iterator[Row]:
    """Every row, numbered as a spreadsheet would show it."""
    text = decode(content)
    check_length(len(text))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(text, each))
    if not declared and not _regularity(text, separator):
        separator = "\x1f"  # one column, in which a comma is a comma
    try:
        for number, cells in enumerate(_split(text, separator), 1):
            yield Row(cells, Place(row=number))
    except csv.Error as error:
        raise UnreadableError("bad_cell", detail=error) from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _regularity(text: str, separator: str) -> tuple[int, int] | tuple[()]:
    """How many rows this separator gives the same several cells, and how many cells."""
    first = islice(_split(text[:100_000], separator), _ROWS_TRIED)
    lengths = Counter(len(cells) for cells in first if any(cells))
    several = [(count, length) for length, count in lengths.items() if length > 1]
    best = max(several, default=None)
    return best if best and (best[0] * 2 > lengths[1] or best[1] > 3) else ()
