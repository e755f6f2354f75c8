"""Puts a chart on a grid. Nodes take the even rows, and each way through keeps to one lane."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from askwright.documents.diagrams.chart import Chart, Edge


@dataclass(frozen=True)
class Track:
    """Where an edge runs: along one lane, from an odd row to the same or another."""

    edge: Edge
    lane: int
    top: int
    bottom: int


class Layout:
    """The row and lane of each node, and the track of each edge."""

    def __init__(self, chart: Chart) -> None:
        self._leaving: dict[str, list[Edge]] = defaultdict(list)
        for edge in dict.fromkeys(chart.edges):
            self._leaving[edge.source].append(edge)
        order = self._in_order(chart)
        self.rows = self._rows(order)
        self.lanes: dict[str, int] = {}
        self.tracks: list[Track] = []
        self._taken: list[list[tuple[int, int]]] = []
        self._laid: set[Edge] = set()
        for node in order:
            if node not in self.lanes:
                self._lay([node], self._way_on(node))
            for edge in self._leaving[node]:
                if edge not in self._laid:
                    self._lay([], edge)

    def _in_order(self, chart: Chart) -> list[str]:
        """Each node comes before those that it leads to, except by way of a loop."""
        seen: set[str] = set()
        order: list[str] = []
        entered = {edge.target for edge in chart.edges}
        ids = [node.id for node in chart.nodes]
        for start in [*ids[:1], *(each for each in ids if each not in entered), *ids]:
            if start not in seen:
                order += self._finished(start, seen)
        return order[::-1]

    def _finished(self, start: str, seen: set[str]) -> Iterator[str]:
        seen.add(start)
        stack = [(start, iter(self._leaving[start]))]
        while stack:
            node, edges = stack[-1]
            if edge := next((each for each in edges if each.target not in seen), None):
                seen.add(edge.target)
                stack.append((edge.target, iter(self._leaving[edge.target])))
            else:
                stack.pop()
                yield node

    def _rows(self, order: list[str]) -> dict[str, int]:
        place, rows = {node: at for at, node in enumerate(order)}, dict.fromkeys(order, 0)
        for node in order:
            for edge in self._leaving[node]:
                if place[edge.target] > place[node]:
                    rows[edge.target] = max(rows[edge.target], rows[node] + 2)
        return rows

    def _way_on(self, node: str) -> Edge | None:
        onward = (e for e in self._leaving[node] if self.rows[e.target] > self.rows[node])
        return next(onward, None)

    def _lay(self, nodes: list[str], edge: Edge | None) -> None:
        """Follow a way until it ends or joins another, and give all of it one lane."""
        edges = []
        while edge:
            edges.append(edge)
            if edge.target in self.lanes or self.rows[edge.target] <= self.rows[edge.source]:
                break
            nodes.append(edge.target)
            edge = self._way_on(edge.target)
        spans = [self._span(each) for each in edges]
        rows = [*(self.rows[node] for node in nodes), *(row for span in spans for row in span)]
        lane = self._free_lane(min(rows), max(rows))
        self.lanes |= dict.fromkeys(nodes, lane)
        self.tracks += [Track(e, lane, *span) for e, span in zip(edges, spans, strict=True)]
        self._laid.update(edges)

    def _span(self, edge: Edge) -> tuple[int, int]:
        upper, lower = sorted((self.rows[edge.source], self.rows[edge.target]))
        return upper + 1, max(lower - 1, upper + 1)

    def _free_lane(self, top: int, bottom: int) -> int:
        for lane, taken in enumerate(self._taken):
            if all(bottom < start or end < top for start, end in taken):
                taken.append((top, bottom))
                return lane
        self._taken.append([(top, bottom)])
        return len(self._taken) - 1
