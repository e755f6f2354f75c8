"""Flow charts, drawn as Mermaid for Markdown and as SVG for pages."""

from askwright.documents.diagrams.chart import Chart, Edge, Node, Shape
from askwright.documents.diagrams.mermaid import as_mermaid, from_mermaid
from askwright.documents.diagrams.svg import as_svg

__all__ = ["Chart", "Edge", "Node", "Shape", "as_mermaid", "as_svg", "from_mermaid"]
