"""Gathers the letters of a PDF page into lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from askwright.documents.readers.pdf_page import GUESSED_SPACE, Glyph, Page
from askwright.documents.readers.typography import space_between, tidy

# In heights of a letter. Word processors pad a figure that stands in Chinese text.
_COLUMN_GAP, _PADDING = 1.5, 0.3


@dataclass(frozen=True)
class Line:
    """A line of type. A wide gap within its text is a tab."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    is_bold: bool


def lines_of(glyphs: Iterable[Glyph], page: Page) -> Iterator[Line]:
    for run in _runs(glyphs):
        letters = [glyph for glyph in run if not glyph.letter.isspace()]
        samples = letters[0], letters[len(letters) // 2], letters[-1]
        line = Line(
            _text(run),
            letters[0].left,
            letters[-1].right,
            samples[1].top,
            samples[1].bottom,
            size=min(map(page.size, samples[1:])),
            is_bold=all(map(page.is_bold, samples)),
        )
        if tidy(line.text):
            yield line


def _runs(glyphs: Iterable[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    last = None
    for glyph in glyphs:
        if not glyph.letter.isspace():
            if last and not _level(last, glyph):
                yield run
                run = []
            last = glyph
        run.append(glyph)
    if last:
        yield run


def _level(one: Glyph, other: Glyph) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared >= 0.4 * min(one.bottom - one.top, other.bottom - other.top)


def _text(run: Sequence[Glyph]) -> str:
    letters: list[str] = []
    last, space = None, ""
    for glyph in run:
        if glyph.letter.isspace():
            space = glyph.letter
            continue
        letters += [_between(last, glyph, space) if last else "", glyph.letter]
        last, space = glyph, ""
    return "".join(letters)


def _between(last: Glyph, glyph: Glyph, space: str) -> str:
    gap = (glyph.left - last.right) / max(glyph.bottom - glyph.top, 1)
    if gap > _COLUMN_GAP:
        return "\t"
    if space == GUESSED_SPACE and gap < _PADDING:
        return space_between(last.letter, glyph.letter)
    return " " if space else ""
