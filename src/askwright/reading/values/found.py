"""A value as it was found in a reply."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["number", "date", "time", "duration", "email"]
Direction = Literal["past", "future"]


@dataclass(frozen=True)
class Found:
    """The span `reply.text[start:end]`, and what it stands for in its stored form."""

    type: Kind
    start: int
    end: int
    values: tuple[Any, ...]
    """More than one where the words are ambiguous, the likeliest first."""
    sure: bool = True
    """False for a single value that is only a guess, such as that of "a few weeks"."""
    unit: str = ""
    """What a number counts: `age`, `money`, `percent`, `ordinal`, or a unit of time.

    It is `day` for a date of which only the day of the month was said.
    """


def longest(candidates: Iterable[Found]) -> list[Found]:
    """The candidates in order of position; of two that overlap, the longer or else the first."""
    kept: list[Found] = []
    taken: set[int] = set()
    for found in sorted(candidates, key=lambda each: each.start - each.end):
        span = range(found.start, found.end)
        if taken.isdisjoint(span):
            taken.update(span)
            kept.append(found)
    return sorted(kept, key=lambda each: each.start)
