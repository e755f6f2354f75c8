"""Boundary values: both sides of each edge of a limit on input, and of a threshold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.edges import Edge, edges, plain
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.samples import NUMERIC, amount, measuring
from askwright.workflows.testdesign.cases.words import bare, clipped, says, terms
from askwright.workflows.testdesign.model import Field, Limit, Source
from askwright.workflows.testdesign.plan import Boundary, Case, Step, Verdict

_MOST_NEIGHBOURS = 12


@dataclass(frozen=True)
class _Result:
    """What the material says of one value."""

    verdict: Verdict
    outcome: str = ""
    message: str = ""
    open_point: str = ""
    sources: list[Source] = field(default_factory=list)


def boundaries(basis: Basis, forms: Forms) -> Iterator[Case]:
    for group in grouped(_limits(basis, forms), _quantity).values():
        for place, limit in enumerate(group):
            near = group[max(0, place - _MOST_NEIGHBOURS) : place + _MOST_NEIGHBOURS]
            others = [other for other in near if other is not limit]
            for edge in edges(limit):
                if _can_be_made(limit, edge.value, forms.field_of(limit)):
                    yield _case(basis, forms, limit, edge, _result(basis, limit, edge, others))


def rule_in_words(basis: Basis, limit: Limit) -> str:
    """The limit as its figures give it: "at least 15 minutes and at most 240 minutes"."""
    if limit.low and limit.low == limit.high:
        return basis.words("range.exactly", amount=amount(limit, limit.low.value, basis.words))
    ends = []
    for side, bound in (("low", limit.low), ("high", limit.high)):
        if bound:
            key = "date" if limit.measure == "date" else "range"
            key += f".{side}" if bound.inclusive else f".{side}_open"
            ends.append(basis.words(key, amount=amount(limit, bound.value, basis.words)))
    return basis.words("range.both").join(ends)


def _limits(basis: Basis, forms: Forms) -> Iterator[Limit]:
    """The thresholds of one sentence in one unit are bands of the same thing, however worded."""
    subjects: dict[tuple[str, str], str] = {}
    for limit in basis.limits:
        banded = limit.role == "threshold" and limit.source.requirement and limit.unit
        if banded and not forms.field_of(limit):
            subject = subjects.setdefault((limit.source.requirement, limit.unit), limit.subject)
            yield limit.model_copy(update={"subject": subject})
        elif limit.role != "target":
            yield limit


def _quantity(limit: Limit) -> tuple[str, ...]:
    return limit.feature, fold(limit.subject), limit.measure, limit.role, fold(limit.unit)


def _can_be_made(limit: Limit, value: Decimal, field: Field | None) -> bool:
    """A negative number can be typed, but nothing has a negative length, size or count."""
    if value >= 0 or limit.measure in ("value", "money", "date"):
        return True
    typed = (field and field.type in NUMERIC) or says("typed_number", limit.source.quote)
    return bool(typed) and limit.measure in ("count", "duration")


def _result(basis: Basis, limit: Limit, edge: Edge, others: list[Limit]) -> _Result:
    words, inside = basis.words, limit.admits(edge.value)
    value = {"subject": limit.subject, "amount": amount(limit, edge.value, words)}

    def unknown(key: str, *kinds: str) -> _Result:
        point = basis.open_point(limit.source, words(key, **value), *kinds)
        return _Result("unknown", open_point=point)

    if edge.unclear:
        return unknown("boundary.unclear", "edge")
    agreed = all(other.admits(edge.value) == inside for other in others)
    if not agreed and basis.open_on(limit.source.requirement, "conflict"):
        return unknown("boundary.disputed", "conflict")
    if limit.role == "input" and inside:
        return _Result("accepted", limit.inside)
    if limit.role == "input":
        return _Result("rejected", limit.outside, limit.message)
    bands = [each for each in (limit, *others) if each.admits(edge.value) and each.inside]
    if inside and len(bands) > 1 and basis.open_on(limit.source.requirement, "edge"):
        return unknown("boundary.disputed", "edge")
    if inside and limit.inside:
        return _Result("accepted", limit.inside)
    if not inside and limit.outside:
        return _Result("accepted", limit.outside, limit.message)
    if bands:
        return _Result("accepted", bands[0].inside, sources=[bands[0].source])
    if inside:
        return _Result("accepted", basis.sentence(limit.source))
    return unknown("boundary.unsaid", "edge", "otherwise")


def _case(basis: Basis, forms: Forms, limit: Limit, edge: Edge, result: _Result) -> Case:
    words, field = basis.words, forms.field_of(limit)
    subject = field.name if field else limit.subject
    size = amount(limit, edge.value, words)
    key = ":".join([*_quantity(limit)[1:4], edge.name])
    # "Rows: 5 rows" would say nothing, so the feature stands in for such a subject.
    about = basis.place(limit.feature) if fold(subject) == fold(limit.unit) else subject
    title = _title(basis, limit, edge, result, subject=clipped(about, 50), amount=size)
    details: dict[str, Any] = {
        "field": subject,
        "boundary": Boundary(
            field=subject, value=_measured(limit, edge.value), inside=limit.admits(edge.value)
        ),
        "verdict": result.verdict,
        "outcome": result.outcome,
        "open_points": [result.open_point] if result.open_point else [],
        "also": result.sources,
    }
    stated = [result.outcome, words("message", text=result.message) if result.message else ""]
    if result.message in result.outcome:
        stated.pop()
    datum = measuring(field or Field(name=subject, source=limit.source), limit, edge.value, words)
    given = _circumstances(basis, limit)
    if field:
        form = forms.of_feature[field.feature]
        if result.verdict == "rejected":
            message = words("message", text=field.message) if field.message else ""
            stated = stated if any(stated) else [message]
            expected = form.refused(field, rule_in_words(basis, limit), *stated)
        else:
            expected = words.sentences(form.accepted(), *stated)
        expected = basis.to_confirm(result.open_point) if result.open_point else expected
        values, details["role"] = {field.name: datum}, basis.role(field)
        return form.case("boundary", limit, key, title, values, expected, given=given, **details)
    verdict = words(f"boundary.{result.verdict}", rule=rule_in_words(basis, limit))
    expected = words.sentences(verdict if limit.role == "input" else "", *stated)
    step = Step(
        action=words(f"boundary.try_{limit.role}", subject=subject, amount=size),
        data=words("entry", field=subject, value=datum.shown),
        expected=basis.to_confirm(result.open_point) if result.open_point else expected,
    )
    given.append(words("boundary.rule", rule=clipped(basis.sentence(limit.source), 300)))
    inputs = {subject: datum.value}
    return basis.case("boundary", limit, key, title, [step], given=given, inputs=inputs, **details)


def _title(basis: Basis, limit: Limit, edge: Edge, result: _Result, **value: str) -> str:
    words = basis.words
    if result.verdict == "unknown":
        return words("boundary.title_unknown", **value)
    if limit.role == "threshold":
        return words("boundary.title_threshold", outcome=bare(result.outcome), **value)
    place = words(f"{'date' if limit.measure == 'date' else 'range'}.{edge.name}")
    if limit.low == limit.high and result.verdict == "accepted":
        place = words("range.only")
    return words(f"boundary.title_{result.verdict}", edge=place, **value)


def _measured(limit: Limit, value: Decimal) -> int | float:
    """The model counts days in the past as negative, where the material says "90 days ago"."""
    past = limit.measure == "date" and all(b.value <= 0 for b in (limit.low, limit.high) if b)
    return plain(-value if past else value)


def _circumstances(basis: Basis, limit: Limit) -> list[str]:
    """How the other tests of the same rule must stand, for this threshold alone to decide."""
    if limit.role != "threshold":
        return []
    figures = {str(plain(bound.value)) for bound in (limit.low, limit.high) if bound}
    return [
        basis.words("holds" if condition.joined == "all" else "fails", test=bare(test))
        for condition in basis.conditions_of[limit.source.requirement]
        if any(figures & terms(test) for test in condition.tests)
        for test in condition.tests
        if not figures & terms(test)
    ]
