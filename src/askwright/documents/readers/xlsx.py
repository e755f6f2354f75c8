"""Reads Excel workbooks."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import groupby
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import range_boundaries

from askwright.documents.material import Place
from askwright.documents.readers import office
from askwright.documents.readers.draft import Draft, Piece, check_length
from askwright.documents.readers.tables import Row, stacked_tables
from askwright.documents.readers.typography import tidy

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")
_CURRENCY = re.compile(r"[€£¥￥]|(?<!\[)\$")
_LAST_ROW = 1_048_576
_CELLS_PER_CHARACTER = 10
"""Empty cells count a little towards the limit on text, for they too take time."""


def read(content: bytes) -> Draft:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        draft = Draft(pictures=sum(name.startswith("xl/media/") for name in archive.namelist()))
    sheets = [list(group) for _, group in groupby(rows(content), lambda row: row.place.sheet)]
    for sheet in sheets:
        if len(sheets) > 1:
            name = sheet[0].place.sheet or ""
            draft.add([Piece(tidy(name), Place(sheet=name), "heading", depth=1)])
        draft.add(stacked_tables(sheet))
    return draft


def sample(content: bytes) -> str:
    return office.first_words(content, "xl/sharedStrings", "xl/worksheets/sheet")


def rows(content: bytes) -> Iterator[Row]:
    """The filled rows of every visible sheet, as they are shown."""
    with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not save
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
        with closing(book):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return iter(list(_all_rows(sheets)))


def _all_rows(sheets: Sequence[Any]) -> Iterator[Row]:
    size = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        filled = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:  # openpyxl makes up every empty row on the way to a stated one
                raise ValueError("a row lies past the last that a sheet can have")
            texts = ["" if cell.value is None else _shown(cell) for cell in cells]
            check_length(size := size + sum(map(len, texts)) + len(texts) // _CELLS_PER_CHARACTER)
            if any(texts):
                bold = all(cell.font.b for cell in cells if cell.value is not None)
                filled.append(Row(texts, Place(sheet=sheet.title, row=number), is_header=bold))
        with sheet._get_source() as source:  # read-only sheets do not list their merged cells
            _fill_merged(filled, _MERGED.findall(source.read()))
        yield from filled


def _fill_merged(filled: Sequence[Row], ranges: Sequence[bytes]) -> None:
    numbers = [row.place.row or 0 for row in filled]
    for each in ranges:
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(each.decode()))
        within = filled[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        if within and within[0].place.row == top and len(within[0].cells) >= left:
            for row in within[1:]:
                row.cells += [""] * (left - len(row.cells))
                row.cells[left - 1] = within[0].cells[left - 1]


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        return "".join(
            str(part) for part in value if not (cell if isinstance(part, str) else part).font.strike
        )
    if cell.font.strike:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, cell.number_format or "")
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(value))


def _number(value: float, form: str) -> str:
    if "%" in form:
        return f"{value * 100:.12g}%"
    if re.fullmatch("0+", form) and value == int(value):
        return f"{int(value):0{len(form)}d}"
    currency = _CURRENCY.search(form)
    return f"{currency[0] if currency else ''}{value:.15g}"
