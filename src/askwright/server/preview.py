"""A document as a tree of plain elements, so that the page never parses markup."""

from collections.abc import Iterator
from typing import Literal, get_args

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from pydantic import BaseModel

from askwright.documents.diagrams import Chart, as_svg, from_mermaid

Tag = Literal[
    "h1", "h2", "h3", "h4", "h5", "h6", "p", "blockquote", "ul", "ol", "li", "pre", "hr",
    "table", "thead", "tbody", "tr", "th", "td", "strong", "em", "s", "code", "br", "figure",
]  # fmt: skip

READABLE = "text/markdown", "text/plain", "text/csv", "application/json", "application/xml"
_CHARACTERS = 300_000
_TAGS = frozenset(get_args(Tag))


class Element(BaseModel):
    """It has no attributes, so it can neither link to nor load anything."""

    tag: Tag
    children: list["Element | str"] = []
    svg: str | None = None
    """A figure's drawing, to be shown as an image. Its children say the same in words."""


class Preview(BaseModel):
    """A document, to be read on the page."""

    content: list[Element | str]
    is_cut: bool
    """Whether there is more in the file."""


def preview_of(content: bytes, media_type: str) -> Preview:
    text = content.decode("utf-8-sig", errors="replace")
    start, is_cut = text[:_CHARACTERS], len(text) > _CHARACTERS
    if media_type != "text/markdown":
        return Preview(content=[Element(tag="pre", children=[start])], is_cut=is_cut)
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(start)
    return Preview(content=_children(SyntaxTreeNode(tokens)), is_cut=is_cut)


def _children(node: SyntaxTreeNode) -> list[Element | str]:
    return [part for child in node.children for part in _parts(child)]


def _parts(node: SyntaxTreeNode) -> Iterator[Element | str]:
    if node.type == "fence" and node.info == "mermaid" and (chart := from_mermaid(node.content)):
        yield Element(tag="figure", svg=as_svg(chart), children=[*_in_words(chart)])
    elif node.type in ("fence", "code_block", "html_block"):
        yield Element(tag="pre", children=[node.content])
    elif node.type == "softbreak" or (node.type, node.content) == ("html_inline", "<br>"):
        # Markdown would join single-spaced lines, which an author who typed them does not expect.
        yield Element(tag="br")
    elif node.tag in _TAGS and not node.hidden:
        children = _children(node) or [node.content]
        yield Element.model_validate({"tag": node.tag, "children": children})
    else:
        yield from _children(node) or [node.content]


def _in_words(chart: Chart) -> list[str]:
    texts = {node.id: node.text for node in chart.nodes}
    steps = ((texts[edge.source], edge.label, texts[edge.target]) for edge in chart.edges)
    return [" → ".join(filter(None, step)) for step in steps] or [*texts.values()]
