"""A chart as Mermaid source, and back."""

import re

from askwright.documents.diagrams.chart import Chart, Edge, Node, Shape
from askwright.documents.escaping import printable

_BRACKETS: dict[Shape, tuple[str, str]] = {
    "step": ("[", "]"),
    "terminal": ("([", "])"),
    "decision": ("{{", "}}"),
    "failure": ("[/", "/]"),
}
# Even between quotes, Mermaid reads entities, HTML, Markdown, directives, maths and icon names.
_MARKUP = re.compile(r'["#&<>`*_\\|$\[\]{}]|%(?=%)|:(?=fa-)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]')
_NODE = re.compile(r'(\w+)([(\[{/]+)"([^"]*)"[)\]}/]+')
_EDGE = re.compile(r'(\w+) -->(?:\|"([^"]*)"\|)? (\w+)')
_ENTITY = re.compile(r"#(\d{2,3});")


def as_mermaid(chart: Chart) -> str:
    """What goes between the fences of a `mermaid` code block."""
    names = {node.id: f"n{number}" for number, node in enumerate(chart.nodes, 1)}
    lines = ["flowchart TD"]
    for node in chart.nodes:
        opening, closing = _BRACKETS[node.shape]
        lines.append(f"    {names[node.id]}{opening}{_quoted(node.text)}{closing}")
    for edge in chart.edges:
        label = f"|{_quoted(edge.label)}|" if edge.label.strip() else ""
        lines.append(f"    {names[edge.source]} -->{label} {names[edge.target]}")
    return "\n".join(lines)


def from_mermaid(source: str) -> Chart | None:
    """The chart that `as_mermaid` wrote this for. None for any other Mermaid."""
    shapes = {opening: shape for shape, (opening, _) in _BRACKETS.items()}
    kind, *lines = map(str.strip, source.strip().split("\n"))
    nodes, edges = [], []
    for line in lines:
        if (node := _NODE.fullmatch(line)) and node[2] in shapes:
            nodes.append(Node(node[1], _unquoted(node[3]), shapes[node[2]]))
        elif edge := _EDGE.fullmatch(line):
            edges.append(Edge(edge[1], edge[3], _unquoted(edge[2] or "")))
        else:
            return None
    try:
        return Chart(nodes, edges) if nodes and kind == "flowchart TD" else None
    except ValueError:
        return None


def _unquoted(text: str) -> str:
    return _ENTITY.sub(lambda found: chr(int(found[1])), text)


def _quoted(text: str) -> str:
    line = " ".join(printable(text).split()) or " "
    return '"' + _MARKUP.sub(lambda found: f"#{ord(found[0])};", line) + '"'
