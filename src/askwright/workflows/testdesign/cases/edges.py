"""The numbers worth trying for a limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import regex

from askwright.workflows.testdesign.model import Bound, Limit

_FIGURE = regex.compile(r"([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)( ?万)?")
_ROUND = (3, 5, 10, 30, 60, 100, 500, 1000, 5000, 10_000)
_USUAL = {"length": (12, *_ROUND), "money": (100, *_ROUND), "date": (0, -1, 1, -7, 7, -30, 30)}


@dataclass(frozen=True)
class Edge:
    """A value next to one end of a limit."""

    name: str
    """`lowest`, `below`, `highest` or `above`; `on_low` or `on_high` for an unclear edge."""
    value: Decimal

    @property
    def unclear(self) -> bool:
        return self.name.startswith("on_")


def edges(limit: Limit) -> Iterator[Edge]:
    """At each end, the last value that meets the limit and the first that does not."""
    step = step_of(limit)
    if limit.low:
        yield from _around(limit, limit.low, step, ("lowest", "below", "on_low"))
    if limit.high:
        yield from _around(limit, limit.high, -step, ("highest", "above", "on_high"))


def step_of(limit: Limit) -> Decimal:
    """The smallest change that counts, which is never coarser than the limit's own figures."""
    fractions = [b.value.normalize() for b in (limit.low, limit.high) if b and b.value % 1]
    steps = [Decimal(1).scaleb(int(value.as_tuple().exponent)) for value in fractions]
    return min([limit.step if limit.step > 0 else Decimal(1), *steps])


def typical(limits: Sequence[Limit]) -> Decimal:
    """An everyday value that meets all of these limits, away from their edges if there is room."""
    step = min(map(step_of, limits))
    ends = [edge for limit in limits for edge in edges(limit)]
    low = max((edge.value for edge in ends if edge.name == "lowest"), default=None)
    high = min((edge.value for edge in ends if edge.name == "highest"), default=None)
    for usual in map(Decimal, _USUAL.get(limits[0].measure, _ROUND)):
        if (low is None or low < usual) and (high is None or usual < high) and not usual % step:
            return usual
    if high is None:
        return (low or Decimal(0)) + 5 * step
    if low is None:
        return high - step if high - step > 0 or high <= 0 else high
    return low + max(high - low, Decimal(0)) / 2 // step * step


def named_in(text: str, limit: Limit) -> bool:
    """Whether the text has one of the limit's figures."""
    figures = {abs(bound.value) for bound in (limit.low, limit.high) if bound}
    return any(
        Decimal(digits.replace(",", "")) * (10_000 if myriads else 1) in figures
        for digits, myriads in _FIGURE.findall(text)
    )


def plain(value: Decimal) -> int | float:
    """The number as JSON has it."""
    return int(value) if value == value.to_integral_value() else float(value)


def _around(limit: Limit, bound: Bound, inward: Decimal, names: Sequence[str]) -> Iterator[Edge]:
    within, beyond, on = names
    if limit.unclear_at(bound.value):
        yield Edge(within, bound.value + inward)
        yield Edge(on, bound.value)
        yield Edge(beyond, bound.value - inward)
    else:
        last = bound.value if bound.inclusive else bound.value + inward
        yield Edge(within, last)
        yield Edge(beyond, last - inward)
