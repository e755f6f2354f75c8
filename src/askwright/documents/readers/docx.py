"""Reads Word documents as they stand with every tracked change accepted."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element

from askwright.documents.material import Place
from askwright.documents.readers import office
from askwright.documents.readers.docx_numbering import Numbering, W, setting
from askwright.documents.readers.draft import Draft, Piece, check_length
from askwright.documents.readers.tables import Row, table_pieces
from askwright.documents.readers.typography import tidy
from askwright.documents.readers.wrapping import rejoin

_CHARACTERS = {W + "tab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_DRAWINGS = (W + "drawing", W + "pict", W + "object")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_GONE = (W + "del", W + "moveFrom", _FALLBACK)
_UNSEEN = ("strike", "dstrike", "vanish")
_OFF = (None, "0", "false", "off")
_NOT_CONTENT = re.compile(r"toc .*|table of figures|header|footer")
_SET_APART = re.compile(r"quot|instruction|guidance|infoblue|placeholder|template")
_STYLE_DEPTH = 10
_LARGEST_SPAN = 63
_TAGS_PER_CHARACTER = 3
"""Markup counts a little towards the limit on text, for its tree takes twenty times its size."""


def read(content: bytes) -> Draft:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        walk = _Walk(archive)
        document = _part(archive, "document")
    if document is None:
        raise ValueError("its main part is missing")
    walk.draft.add(walk.blocks(document))
    walk.draft.pieces = list(rejoin(walk.draft.pieces))
    return walk.draft


def sample(content: bytes) -> str:
    return office.first_words(content, "word/document")


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    paths = [each for each in archive.namelist() if re.fullmatch(rf"word/{name}\d?\.xml", each)]
    if not paths:
        return None
    xml = archive.read(paths[0]).replace(
        b"http://purl.oclc.org/ooxml/wordprocessingml/main", W[1:-1].encode()
    )  # the strict form differs only in its namespace
    check_length(xml.count(b"<") // _TAGS_PER_CHARACTER)
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _by_id(part: Element | None, attribute: str) -> dict[str | None, Element]:
    children = () if part is None else part
    return {each.get(W + attribute): each for each in children if each.get(W + attribute)}


class _Walk:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.draft = Draft()
        self._styles = _by_id(_part(archive, "styles"), "styleId")
        self._footnotes = _by_id(_part(archive, "footnotes"), "id")
        self._numbering = Numbering(_part(archive, "numbering"))
        self._count = count(1)
        self._attached: list[Element] = []
        """The text boxes and footnotes of the paragraph being read."""

    def blocks(self, parent: Element) -> Iterator[Piece]:
        for element in _within(parent, W + "p", W + "tbl"):
            if element.tag == W + "tbl":
                yield from table_pieces(list(self._rows(element)))
                continue
            yield from self._paragraph(element)
            attached, self._attached = self._attached, []
            for each in attached:
                yield from self.blocks(each)

    def _paragraph(self, paragraph: Element) -> Iterator[Piece]:
        styles = self._inherited(setting(paragraph, "pPr", "pStyle"))
        style = (setting(styles[0], "name") or "").lower() if styles else ""
        runs = [(run, self._words(run)) for run in self._shown_runs(paragraph, styles)]
        lines = [line for line in map(tidy, "".join(t for _, t in runs).split("\n")) if line]
        if not lines or _NOT_CONTENT.fullmatch(style):
            return
        place = Place(paragraph=next(self._count))
        first = Piece(lines[0], place, after_gap=True)
        self._classify(first, [paragraph, *styles], style)
        written = [[run, *styles] for run, text in runs if text.strip()]
        if first.kind != "paragraph":
            first.text, lines = " ".join(lines), []
        if style == "title":
            first.prominence = 3
        elif first.kind != "heading" and all(_is_on(each, "b") for each in written):
            first.prominence = 1
        if _SET_APART.search(style) or all(_is_on(each, "i") for each in written):
            first.aside = place.paragraph or 0
        yield first
        yield from (Piece(line, place, aside=first.aside) for line in lines[1:])

    def _classify(self, piece: Piece, sources: Sequence[Element], style: str) -> None:
        list_id = _first(sources, "pPr", "numPr", "numId")
        level = int(_first(sources, "pPr", "numPr", "ilvl") or 0)
        if list_id not in (None, "0"):
            piece.marker = self._numbering.next(list_id or "", level)
        named = re.fullmatch(r"heading (\d)", style)
        outline = int(named[1]) if named else int(_first(sources, "pPr", "outlineLvl") or 9) + 1
        if outline < 10:
            piece.kind, piece.depth = "heading", outline
        elif piece.marker:
            in_name = re.fullmatch(r"list \w+ (\d)", style)
            piece.kind, piece.depth = "item", int(in_name[1]) if in_name else level + 1

    def _shown_runs(self, paragraph: Element, styles: Sequence[Element]) -> Iterator[Element]:
        for run in _within(paragraph, W + "r"):
            sources = [run, *self._inherited(setting(run, "rPr", "rStyle")), *styles]
            if not any(_is_on(sources, effect) for effect in _UNSEEN):
                yield run

    def _words(self, run: Element) -> str:
        words = []
        for part in _within(run, W + "t", W + "footnoteReference", *_CHARACTERS, *_DRAWINGS):
            if part.tag in _DRAWINGS:
                boxes = list(_within(part, W + "txbxContent"))
                self._attached += boxes
                self.draft.pictures += not boxes
            elif (note := self._footnotes.pop(part.get(W + "id"), None)) is not None:
                self._attached.append(note)
            else:
                words.append(_CHARACTERS.get(str(part.tag), part.text or ""))
        return "".join(words)

    def _rows(self, table: Element) -> Iterator[Row]:
        above: list[str] = []
        for row in _within(table, W + "tr"):
            if setting(row, "trPr", "del") is not None:
                continue
            cells = [""] * min(int(setting(row, "trPr", "gridBefore") or 0), _LARGEST_SPAN)
            written: list[Piece] = []
            for cell in _within(row, W + "tc"):
                written += (pieces := list(self.blocks(cell)))
                text = "\n".join(f"{piece.marker} {piece.text}" for piece in pieces)
                if setting(cell, "tcPr", "vMerge") in ("", "continue") and len(cells) < len(above):
                    text = above[len(cells)]
                span = min(int(setting(cell, "tcPr", "gridSpan") or 1), _LARGEST_SPAN)
                cells += [text] + [""] * (span - 1)
            above = cells
            if written:
                repeats = setting(row, "trPr", "tblHeader") not in _OFF
                is_header = repeats or all(piece.prominence for piece in written)
                yield Row(cells, written[0].place, is_header)

    def _inherited(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on."""
        styles: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and len(styles) < _STYLE_DEPTH:
            styles.append(style)
            style_id = setting(style, "basedOn")
        return styles


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, through any wrapper that is shown."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _GONE and not (child.tag == W + "sdt" and _is_generated(child)):
            yield from _within(child, *tags)


def _is_generated(control: Element) -> bool:
    """Whether a content control is a table of contents, or still shows its prompt."""
    gallery = setting(control, "sdtPr", "docPartObj", "docPartGallery")
    return gallery == "Table of Contents" or setting(control, "sdtPr", "showingPlcHdr") not in _OFF


def _first(sources: Sequence[Element], *path: str) -> str | None:
    values = (setting(source, *path) for source in sources)
    return next((value for value in values if value is not None), None)


def _is_on(sources: Sequence[Element], effect: str) -> bool:
    return _first(sources, "rPr", effect) not in _OFF
