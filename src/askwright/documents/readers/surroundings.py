"""Leaves out what a document carries besides its content."""

import re
from collections.abc import Iterator, Sequence

from askwright.documents.readers.draft import Piece
from askwright.documents.readers.markers import split_marker
from askwright.documents.readers.typography import WORDS, ends_sentence, is_a
from askwright.language import fold

_LEADER = re.compile(r"(?:[.…·_] ?){4}\s*(?:\d{1,4}|[ivx]{1,5})$|……\s*\d{1,4}$")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_BRACKETED = re.compile(r"\[[^\]]*\]|<[^>]*>|\{[^}]*\}|【[^】]*】|\([^)]*\)|（[^）]*）")
_VERSION = re.compile(r"(?i)(?:v|rev\.? ?|version )?\d+(?:\.\d+)*[a-z]?(?: \w+)?|[a-z]")
_VERSION_OR_DATE = re.compile(r"(?i)\bv ?\d|^\d+\.\d|(?<!\d)(?:19|20)\d\d(?!\d)")
_COLUMNS = ("version", "date", "author", "change", "requirement")
_LONGEST_ENTRY = 200


def without_surroundings(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces less tables of contents, revision histories and a template's instructions."""
    finders = (_contents, _revision_tables, _revision_sections, _instructions, _page_numbers)
    left_out = {index for find in finders for index in find(pieces)}
    return [piece for index, piece in enumerate(pieces) if index not in left_out]


def _contents(pieces: Sequence[Piece]) -> Iterator[int]:
    """Lines that lead to a page number, and those under "Contents" that come again later."""
    keys = [_NOT_LETTERS.sub("", _bare(piece).lower()) for piece in pieces]
    last = {key: index for index, key in enumerate(keys)}
    inside = False
    for index, piece in enumerate(pieces):
        if piece.kind not in ("row", "item") and is_a("contents", _bare(piece)):
            inside = True
        elif not _LEADER.search(piece.text[-30:]):
            inside = inside and _is_entry(piece, comes_again=last[keys[index]] > index)
            if not inside:
                continue
        yield index


def _is_entry(piece: Piece, comes_again: bool) -> bool:
    if piece.kind == "heading" or piece.prominence > 1 or ends_sentence(piece.text):
        return False
    return comes_again or bool(re.search(r"\D \d{1,3}$", piece.text))


def _revision_tables(pieces: Sequence[Piece]) -> Iterator[int]:
    columns: dict[tuple[str, ...], list[int | None]] = {}
    for index, piece in enumerate(pieces):
        if not piece.header:
            continue
        if piece.header not in columns:
            columns[piece.header] = [_column(piece.header, f"{each}_column") for each in _COLUMNS]
        version, date, author, change, requirement = columns[piece.header]
        if requirement is not None and change is None:
            continue
        if version is None:
            if None not in (date, author, change):
                yield index
        elif [date, author, change].count(None) < 2 and _VERSION.fullmatch(piece.cells[version]):
            yield index


def _column(header: Sequence[str], rule: str) -> int | None:
    return next((index for index, name in enumerate(header) if is_a(rule, name)), None)


def _revision_sections(pieces: Sequence[Piece]) -> Iterator[int]:
    """Only dated or numbered entries go: "Version history" may be a feature of the product."""
    title, inside = 0, False
    for index, piece in enumerate(pieces):
        if piece.kind != "row" and is_a("revisions", _bare(piece)):
            title, inside = index, True
        elif inside and _is_revision(piece):
            yield from (title, index)
        else:
            inside = False


def _is_revision(piece: Piece) -> bool:
    if piece.kind == "row":
        return any(_VERSION_OR_DATE.search(cell) for cell in piece.cells)
    if piece.kind == "heading" or piece.prominence:
        return bool(re.match(r"(?i)\[?v\d|\[?\d+\.\d+\.\d+\W+\d{4}", piece.text))
    return bool(re.search(r"(?i)^(?:v|version |rev\.? ?)\d|(?:19|20)\d\d\b", piece.text[:40]))


def _instructions(pieces: Sequence[Piece]) -> Iterator[int]:
    asides = set()
    for index, piece in enumerate(pieces):
        if piece.kind not in ("paragraph", "item"):
            continue
        text = fold(piece.text[:_LONGEST_ENTRY])
        bracketed = _BRACKETED.fullmatch(piece.text.rstrip(".。"))
        words = text[1:].lstrip() if bracketed else text
        directs = (bracketed or piece.aside) and _directs(words)
        instructs = piece.kind == "paragraph" and WORDS["instruction"].search(words)
        if directs or instructs or (piece.aside and piece.aside in asides):
            asides.add(piece.aside)
            yield index


def _directs(words: str) -> bool:
    return bool(WORDS["direction"].match(words) or WORDS["authoring"].search(words))


def _page_numbers(pieces: Sequence[Piece]) -> Iterator[int]:
    return (index for index, piece in enumerate(pieces) if is_a("page_number", piece.text))


def _bare(piece: Piece) -> str:
    return split_marker(piece.text[:_LONGEST_ENTRY], heading=True)[1]
