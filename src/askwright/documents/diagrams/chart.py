"""A flow chart: nodes, and labelled edges between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Shape = Literal["step", "terminal", "decision", "failure"]


@dataclass(frozen=True)
class Node:
    """A box. Its id may be any text, and is never shown."""

    id: str
    text: str
    shape: Shape = "step"


@dataclass(frozen=True)
class Edge:
    """An arrow. The first edge that leaves a node is drawn as the straight way on."""

    source: str
    target: str
    label: str = ""


@dataclass(frozen=True)
class Chart:
    """It starts at its first node, and may have branches and loops."""

    nodes: Sequence[Node]
    edges: Sequence[Edge] = ()
    title: str = ""

    def __post_init__(self) -> None:
        ids = {node.id for node in self.nodes}
        if len(ids) < len(self.nodes):
            raise ValueError("two nodes of the chart have the same id")
        if unknown := {end for edge in self.edges for end in (edge.source, edge.target)} - ids:
            raise ValueError(f'an edge of the chart ends at "{min(unknown)}", which is no node')
