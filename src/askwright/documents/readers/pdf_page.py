"""What is drawn on one page of a PDF: letters, ruled lines and pictures. Y grows downwards."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

GUESSED_SPACE = "\u2009"
"""A gap between letters, where the file has no space."""

_HYPHEN_AT_LINE_END = {0x02, 0xFFFE}
_THICKEST_RULE = 3
_SHORTEST_RULE = 4
_MOST_SEGMENTS = 400
_BOLD_NAMES = (b"bold", b"black", b"heavy")


class Glyph(NamedTuple):
    letter: str
    left: float
    right: float
    top: float
    bottom: float
    position: int
    """In the page's text."""


class Rule(NamedTuple):
    """A horizontal or a vertical line."""

    left: float
    right: float
    top: float
    bottom: float


@dataclass
class Page:
    """It is valid while its PDF is open."""

    text: Any
    glyphs: list[Glyph]
    rules: list[Rule]
    pictures: list[tuple[int, ...]]
    """The bounds of each."""

    @classmethod
    def of(cls, page: Any) -> "Page":
        text, objects = page.get_textpage(), list(page.get_objects())
        paths = [each for each in objects if each.type == pdfium.FPDF_PAGEOBJ_PATH]
        images = [each for each in objects if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
        rules = [rule for path in paths for rule in _rules(path)]
        glyphs = _not_struck(list(_glyphs(text.raw)), [*rules, *_strike_marks(page)])
        glyphs = _with_bullets(glyphs, [each.get_bounds() for each in paths])
        return cls(text, glyphs, rules, [tuple(map(round, each.get_bounds())) for each in images])

    def size(self, glyph: Glyph) -> float:
        return _size(self.text.raw, glyph.position)

    def is_bold(self, glyph: Glyph) -> bool:
        name = ctypes.create_string_buffer(200)
        pdfium.FPDFText_GetFontInfo(self.text.raw, glyph.position, name, len(name), None)
        return any(weight in name.value.lower() for weight in _BOLD_NAMES)


def _glyphs(text: Any) -> Iterator[Glyph]:
    """The upright letters in the order of reading. Slanted ones are a watermark."""
    box = pdfium.FS_RECTF()
    height = size = 0.0
    for position in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, position)
        if code in (0x0A, 0x0D) or 0xD800 <= code <= 0xDFFF:
            continue
        angle = pdfium.FPDFText_GetCharAngle(text, position) % (math.pi / 2)
        if 0.4 < angle < 1.2:
            continue
        pdfium.FPDFText_GetLooseCharBox(text, position, box)
        letter = "-" if code in _HYPHEN_AT_LINE_END else chr(code or 0xFFFD)
        if letter == " " and pdfium.FPDFText_IsGenerated(text, position):
            letter = GUESSED_SPACE
        top, bottom = -box.top, -box.bottom
        if abs(bottom - top - height) > 0.01:
            height, size = bottom - top, _size(text, position)
        if height < 0.9 * size:  # some fonts give only the box of the ink, which for "_" is flat
            baseline = _baseline(text, position)
            top, bottom = baseline - 0.9 * size, baseline + 0.2 * size
        yield Glyph(letter, box.left, box.right, top, bottom, position)


def _size(text: Any, position: int) -> float:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, position, matrix)
    size: float = pdfium.FPDFText_GetFontSize(text, position)
    return round(size * math.hypot(matrix.c, matrix.d), 1)


def _baseline(text: Any, position: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(text, position, x, y)
    return -y.value


def _rules(path: Any) -> Iterator[Rule]:
    """The straight, level sides of a path. A thin rectangle is one line."""
    count = pdfium.FPDFPath_CountSegments(path.raw)
    matrix, container = path.get_matrix(), path.container
    while container is not None:
        matrix, container = matrix.multiply(container.get_matrix()), container.container
    x, y, last = ctypes.c_float(), ctypes.c_float(), (0.0, 0.0)
    sides = []
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path.raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO:
            (left, right), (top, bottom) = (
                sorted((last[0], point[0])),
                sorted((-last[1], -point[1])),
            )
            across, along = sorted((right - left, bottom - top))
            if across < 1 and along >= _SHORTEST_RULE:
                sides.append(Rule(left, right, top, bottom))
        last = point
    if sides and (_is_stroked(path) or _is_thin(sides)):
        yield from sides


def _is_stroked(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path.raw, fill, stroke)
    return bool(stroke.value)


def _is_thin(sides: Sequence[Rule]) -> bool:
    """Whether a filled shape is a line, and not the shading behind some text."""
    first, second = sides[0], sides[min(1, len(sides) - 1)]
    return max(abs(a - b) for a, b in zip(first, second, strict=True)) <= _THICKEST_RULE


def _with_bullets(glyphs: list[Glyph], shapes: Sequence[Sequence[float]]) -> list[Glyph]:
    """Browsers draw a bullet as a small shape. It becomes the first letter of its line."""
    dots = {
        round(-(bottom + top) / 2): (left, right)
        for left, bottom, right, top in shapes
        if 2.5 < right - left < 7 and abs((right - left) - (top - bottom)) < 0.5
    }
    if not dots:
        return glyphs
    marked: list[Glyph] = []
    for glyph in glyphs:
        middle, height = round((glyph.top + glyph.bottom) / 2), glyph.bottom - glyph.top
        for y in range(middle - 3, middle + 4):
            if y in dots and glyph.letter.strip() and 0 < glyph.left - dots[y][1] < 1.5 * height:
                left, right = dots.pop(y)
                marked.append(glyph._replace(letter="•", left=left, right=right))
        marked.append(glyph)
    return marked


def _strike_marks(page: Any) -> Iterator[Rule]:
    """The lines that a reviewer drew through the text."""
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        note = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for part in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, part, quad)
                middle = -(quad.y1 + quad.y3) / 2
                yield Rule(min(quad.x1, quad.x2), max(quad.x1, quad.x2), middle, middle)
        pdfium.FPDFPage_CloseAnnot(note)


def _not_struck(glyphs: list[Glyph], rules: Sequence[Rule]) -> list[Glyph]:
    level: dict[int, list[Rule]] = defaultdict(list)
    for rule in rules:
        if rule.bottom - rule.top < 1:
            for height in range(round(rule.top) - 3, round(rule.top) + 4):
                level[height].append(rule)
    return [glyph for glyph in glyphs if not _is_struck(glyph, level)] if level else glyphs


def _is_struck(glyph: Glyph, level: dict[int, list[Rule]]) -> bool:
    height, centre = glyph.bottom - glyph.top, (glyph.left + glyph.right) / 2
    middle = glyph.top + 0.53 * height
    return any(
        rule.left <= centre <= rule.right and abs(rule.top - middle) < 0.17 * height
        for rule in level.get(round(middle), ())
    )
