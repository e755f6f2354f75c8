"""A chart as Mermaid source."""

import re

from askwright.documents.diagrams.chart import Chart, Shape
from askwright.documents.escaping import printable

_BRACKETS: dict[Shape, tuple[str, str]] = {
    "step": ("[", "]"),
    "terminal": ("([", "])"),
    "decision": ("{{", "}}"),
    "failure": ("[/", "/]"),
}
# Even between quotes, Mermaid reads entities, HTML, Markdown, directives, maths and icon names.
_MARKUP = re.compile(r'["#&<>`*_\\|$\[\]{}]|%(?=%)|:(?=fa-)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]')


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


def _quoted(text: str) -> str:
    line = " ".join(printable(text).split()) or " "
    return '"' + _MARKUP.sub(lambda found: f"#{ord(found[0])};", line) + '"'
