"""Reads HTML."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from askwright.documents.material import Place
from askwright.documents.readers.draft import Draft, Piece, check_length
from askwright.documents.readers.tables import Row, table_pieces
from askwright.documents.readers.typography import space_between, tidy
from askwright.documents.readers.unreadable import UnreadableError
from askwright.documents.readers.wrapping import rejoin
from askwright.textfile import decode

Element = etree._Element

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BOLD, _ITALIC = {"b", "strong"}, {"i", "em"}
_PICTURES = {"img", "svg", "canvas"}
_INLINE = _BOLD | _ITALIC | {"a", "abbr", "big", "cite", "code", "font", "ins", "kbd", "label"}
_INLINE |= {"mark", "q", "samp", "small", "span", "sub", "sup", "time", "tt", "u", "var", "wbr"}
_LEFT_OUT = {"head", "script", "style", "template", "noscript", "nav", "footer", "iframe"}
_LEFT_OUT |= {"del", "s", "strike"}
TAGS = _INLINE | _PICTURES | {"br", "p", "div", "ul", "ol", "li", "center"}
"""Any other word in angle brackets within a line is the author's own, such as <user name>."""

_UNSEEN = re.compile(r"line-through|display: ?none|visibility: ?hidden")
_STYLE_RULE = re.compile(r"(?:^|[},])\s*\w*\.([\w-]+)\s*\{([^{}]*)(?=\})")
_FURNITURE = re.compile(r"toc|toc-macro|table-of-contents|breadcrumbs?|navigation|footer|sidebar")
_SOURCE_BREAK = re.compile(r"(?<=(\S))[ \t]*\n\s*(?=(\S))")
_END = re.compile(r"(?i)</(?:body|html)>")  # browsers show what follows; the parser would not
_LARGEST_SPAN = 200


def read(content: bytes) -> Draft:
    root, draft = _parse(decode(content)), Draft()
    if root is not None:
        draft.title = tidy(root.findtext("head/title") or "")
        draft.add(_Walk(root, draft).blocks(root))
        draft.pieces = list(rejoin(draft.pieces))
    return draft


def sample(content: bytes) -> str:
    root = _parse(decode(content)[:1_000_000])
    if root is None:
        return ""
    etree.strip_elements(root, *_LEFT_OUT, with_tail=False)
    return " ".join(map(str, root.itertext()))


def fragment(text: str, first_line: int, draft: Draft) -> Iterator[Piece]:
    """The pieces of some HTML within another file, whose draft counts the pictures."""
    root = _parse(text)
    if root is not None:
        yield from _Walk(root, draft, first_line).blocks(root)


def _parse(text: str) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(_END.sub("", text).encode(), parser)
    if parser.error_log.filter_from_fatals():
        check_length(len(text))  # the parser gives up at 10 MB of text in one piece
        raise UnreadableError("bad_html")
    return root


class _Walk:
    def __init__(self, root: Element, draft: Draft, first_line: int = 1) -> None:
        self._draft, self._first_line = draft, first_line
        rules = _STYLE_RULE.findall("".join(style.text or "" for style in root.iter("style")))
        self._unseen_classes = {name for name, style in rules if _UNSEEN.search(style)}

    def blocks(self, element: Element, depth: int = 0) -> Iterator[Piece]:
        """The pieces within an element, in whose own text each line break begins a new one."""
        words: list[str] = []
        for part in self._parts(element):
            if isinstance(part, str):
                words.append(part)
            else:
                yield from self._paragraphs(element, "".join(words))
                words = []
                yield from self._block(part, depth)
        yield from self._paragraphs(element, "".join(words))

    def _parts(self, element: Element) -> Iterator[str | Element]:
        """The text of the element and of its inline children, and its other children whole."""
        keeps_lines = element.tag == "pre"
        yield _flowed(element.text, keeps_lines)
        for child in element:
            if self._is_left_out(child):
                pass
            elif child.tag in _PICTURES:
                self._draft.pictures += 1
            elif child.tag == "br":
                yield "\n"
            elif child.tag in _INLINE or ":" in str(child.tag):
                yield from self._parts(child)
            else:
                yield child
            yield _flowed(child.tail, keeps_lines)

    def _block(self, element: Element, depth: int) -> Iterator[Piece]:
        if element.tag in _HEADINGS:
            text = tidy(self._text(element))
            yield Piece(text, self._place(element), "heading", depth=_HEADINGS[element.tag])
        elif element.tag in ("ul", "ol"):
            yield from self._list(element, depth + 1)
        elif element.tag == "table" and not _is_layout(element):
            yield from table_pieces(list(self._rows(element)))
        else:
            for piece in self.blocks(element, depth):
                if element.tag == "blockquote":
                    piece.aside = id(element)
                yield piece

    def _paragraphs(self, element: Element, text: str) -> Iterator[Piece]:
        lines = [line for line in map(tidy, text.split("\n")) if line]
        only = _only_child(element) if len(lines) == 1 else None
        tag = only.tag if only is not None else ""
        if only is not None and only.get("href", "").startswith("#"):
            return
        for line in lines:
            bold = tag in _BOLD or element.tag == "caption"
            piece = Piece(line, self._place(element), prominence=bold, after_gap=len(lines) == 1)
            piece.aside = -(element.sourceline or 0) if tag in _ITALIC else 0
            yield piece

    def _list(self, element: Element, depth: int) -> Iterator[Piece]:
        number = _number(element, "start")
        for child in element:
            if self._is_left_out(child):
                continue
            pieces = list(self._block(child, depth))
            if child.tag == "li" and pieces and pieces[0].kind == "paragraph":
                first = pieces[0]
                first.kind, first.depth = "item", depth
                first.marker = f"{number}." if element.tag == "ol" else "-"
                number += 1
            yield from pieces

    def _rows(self, table: Element) -> Iterator[Row]:
        # For a column, the last row that a cell from above reaches, and its text.
        merged: dict[int, tuple[int, str]] = {}
        rows = [row for part in (table, *table) for row in part if row.tag == "tr"]
        for index, row in enumerate(rows):
            if self._is_left_out(row):
                continue
            own = [cell for cell in row if cell.tag in ("td", "th")]
            cells: list[str] = []
            for cell in [*own, None]:
                while merged.get(len(cells), (-1, ""))[0] >= index:
                    cells.append(merged[len(cells)][1])
                if cell is not None:
                    text = "" if self._is_left_out(cell) else self._text(cell)
                    for each in [text] + [""] * (min(_number(cell, "colspan"), _LARGEST_SPAN) - 1):
                        merged[len(cells)] = (index + _number(cell, "rowspan") - 1, each)
                        cells.append(each)
            yield Row(cells, self._place(row), is_header=all(cell.tag == "th" for cell in own))

    def _text(self, element: Element) -> str:
        return "\n".join(f"{each.marker} {each.text}" for each in self.blocks(element))

    def _is_left_out(self, element: Element) -> bool:
        if element.tag in _LEFT_OUT or "hidden" in element.attrib:
            return True
        if element.tag in ("html", "body"):
            return False
        classes = element.get("class", "").split()
        names = [*classes, element.get("id", ""), element.get("role", ""), element.get("title", "")]
        return (
            bool(_UNSEEN.search(element.get("style", "")))
            or not self._unseen_classes.isdisjoint(classes)
            or any(_FURNITURE.fullmatch(name.lower()) for name in names)
        )

    def _place(self, element: Element) -> Place:
        return Place(line=self._first_line + (element.sourceline or 1) - 1)


def _flowed(text: str | None, keeps_lines: bool) -> str:
    if not text or keeps_lines:
        return text or ""
    return _SOURCE_BREAK.sub(lambda end: space_between(end[1], end[2]), text).replace("\n", " ")


def _only_child(element: Element) -> Element | None:
    """The child that holds all of the element's text."""
    if len(element) != 1 or (element.text or "").strip() or (element[0].tail or "").strip():
        return None
    return element[0]


def _is_layout(table: Element) -> bool:
    return next(table.iterdescendants("table", "h1", "h2"), None) is not None


def _number(element: Element, attribute: str) -> int:
    with suppress(ValueError):
        return int(element.get(attribute, "1"))
    return 1
