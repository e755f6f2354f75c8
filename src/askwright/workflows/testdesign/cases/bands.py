"""Limits that are bands of a threshold, though they read like limits on input."""

from collections.abc import Callable, Iterator, Sequence

from askwright.workflows.testdesign.cases.edges import named_in
from askwright.workflows.testdesign.cases.words import clauses_of
from askwright.workflows.testdesign.model import Limit, Source


def with_bands(limits: Sequence[Limit], sentence: Callable[[Source], str]) -> Iterator[Limit]:
    """A limit refuses nothing if it only describes, or ends where a band of its sentence begins."""
    starts = {
        (each.source.requirement, each.unit, each.low.value)
        for each in limits
        if each.role == "threshold" and each.low and each.source.requirement
    }
    for limit in limits:
        end = (limit.source.requirement, limit.unit, limit.high and limit.high.value)
        if limit.role == "input" and not limit.outside and (limit.describes or end in starts):
            clauses = (c for c in clauses_of(sentence(limit.source)) if named_in(c, limit))
            inside = limit.inside or next(clauses, "")
            yield limit.model_copy(update={"role": "threshold", "inside": inside})
        else:
            yield limit
