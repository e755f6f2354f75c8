"""Boundary values: both sides of each edge of a limit on input, and of a threshold."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.edges import Edge, edges, named_in, plain, step_of
from askwright.workflows.testdesign.cases.forms import Form, Forms
from askwright.workflows.testdesign.cases.samples import NUMERIC, amount, measuring, quantity
from askwright.workflows.testdesign.cases.verdicts import (
    Result,
    circumstances,
    in_full,
    result_at,
    rule_in_words,
)
from askwright.workflows.testdesign.cases.words import (
    CUES,
    clauses_of,
    clipped,
    inline,
    says,
    terms,
)
from askwright.workflows.testdesign.model import Field, Limit, Question
from askwright.workflows.testdesign.plan import Boundary, Case, Step

_MOST_NEIGHBOURS = 12


def boundaries(basis: Basis, forms: Forms) -> Iterator[Case]:
    for same in grouped(_limits(basis, forms), _quantity).values():
        group = _counted_from(basis, same)
        for place, limit in enumerate(group):
            near = group[max(0, place - _MOST_NEIGHBOURS) : place + _MOST_NEIGHBOURS]
            others = [other for other in near if other is not limit]
            for edge in edges(limit):
                result, field = result_at(basis, limit, edge, others), forms.field_of(limit)
                if not _can_be_made(limit, edge.value, field) or _is_an_instant(limit, edge):
                    continue
                if field is None:
                    yield _alone(basis, limit, edge, result)
                elif _reaches(forms.of_field[field].limits[field], limit, edge.value):
                    yield _in_form(forms.of_field[field], field, limit, edge, result)


def _limits(basis: Basis, forms: Forms) -> Iterator[Limit]:
    """The thresholds of one sentence in one unit are bands of the same thing, however worded."""
    subjects: dict[tuple[str, str], str] = {}
    for limit in basis.limits:
        field = forms.field_of(limit)
        if field:
            limit = _as_fine_as(forms.of_field[field].limits[field], limit)
        else:
            limit = _named(basis, limit)
        banded = limit.role == "threshold" and limit.source.requirement and limit.unit
        if banded and not field:
            subject = subjects.setdefault((limit.source.requirement, limit.unit), limit.subject)
            yield limit.model_copy(update={"subject": subject})
        else:
            yield limit


def _as_fine_as(on_input: list[Limit], limit: Limit) -> Limit:
    """Where a field takes 25.1 kg, that and not 26 is the first value over 25."""
    steps = [step_of(x) for x in on_input if (x.measure, x.unit) == (limit.measure, limit.unit)]
    return limit.model_copy(update={"step": min([limit.step, *steps])})


def _named(basis: Basis, limit: Limit) -> Limit:
    """A person, or a whole sentence, is no name for a length of time."""
    requirement = basis.requirements.get(limit.source.requirement)
    if requirement is None or limit.measure not in ("duration", "date"):
        return limit
    if terms(limit.subject) not in (terms(requirement.text), terms(requirement.actor)):
        return limit
    return limit.model_copy(update={"subject": basis.words("boundary.span", id=requirement.id)})


def _quantity(limit: Limit) -> tuple[str, ...]:
    unit = fold(limit.unit).removesuffix("s")
    return limit.feature, fold(limit.subject), limit.measure, limit.role, unit


def _counted_from(basis: Basis, tiers: list[Limit]) -> list[Limit]:
    """One tier's "before the start" says what the hours of them all are."""
    texts = (fold(basis.sentence(each.source)) for each in tiers if each.role == "threshold")
    found = next(filter(None, map(CUES["counted_from"].search, texts)), None)
    if not found or tiers[0].measure != "duration":
        return tiers
    subject = basis.words("boundary.counted_from", subject=tiers[0].subject, anchor=found[0])
    return [each.model_copy(update={"subject": subject}) for each in tiers]


def _is_an_instant(limit: Limit, edge: Edge) -> bool:
    """Nobody can look at the very moment at which an answered period ends."""
    is_period = limit.measure == "duration" and limit.source.answer and limit.outside
    return bool(is_period) and edge.unclear and not limit.low


def _can_be_made(limit: Limit, value: Decimal, field: Field | None) -> bool:
    """A negative number can be typed, but nothing has a negative length, size or count."""
    if value >= 0 or limit.measure in ("value", "money", "date"):
        return True
    typed = (field and field.type in NUMERIC) or says("typed_number", limit.source.quote)
    return bool(typed) and limit.measure in ("count", "duration")


def _reaches(on_input: list[Limit], limit: Limit, value: Decimal) -> bool:
    """A threshold never sees a value that the form refuses."""
    alike = (each for each in on_input if each.measure == limit.measure)
    return limit.role == "input" or all(each.admits(value) for each in alike)


def _in_form(form: Form, field: Field, limit: Limit, edge: Edge, result: Result) -> Case:
    basis, words = form.basis, form.basis.words
    if result.open_point:
        expected = basis.to_confirm(result.open_point)
    elif result.verdict == "rejected":
        stated = _stated(basis, limit, result, field.message)
        expected = form.refused(field, rule_in_words(basis, limit), *stated)
    else:
        expected = words.sentences(form.accepted(), *_stated(basis, limit, result))
    elsewhere = limit.source.requirement != field.source.requirement
    rule = words("boundary.rule", rule=basis.sentence(limit.source)) if elsewhere else ""
    chosen = form.chosen_in(basis.sentence(limit.source)) if elsewhere else {}
    return form.case(
        "boundary",
        limit,
        values=chosen | {field.name: measuring(field, limit, edge.value, words)},
        expected=expected,
        given=[*circumstances(basis, limit), rule],
        role=basis.role(field),
        **_details(basis, field.name, limit, edge, result),
    )


def _alone(basis: Basis, limit: Limit, edge: Edge, result: Result) -> Case:
    """The case for a limit that is on no field, where the sentence has to set the scene."""
    words = basis.words
    if result.open_point:
        expected = basis.to_confirm(result.open_point)
    else:
        verdict = words(f"boundary.{result.verdict}", rule=rule_in_words(basis, limit))
        stated = _stated(basis, limit, result)
        details = [basis.as_answered(question) for question in _explaining(basis, limit, edge)]
        expected = words.sentences(verdict if limit.role == "input" else "", *stated, *details)
    datum = measuring(Field(name=limit.subject, source=limit.source), limit, edge.value, words)
    step = Step(
        action=words(f"boundary.try_{limit.role}", quantity=quantity(limit, edge.value, words)),
        data=words("entry", field=limit.subject, value=datum.shown),
        expected=expected,
    )
    rule = words("boundary.rule", rule=basis.sentence(limit.source))
    return basis.case(
        "boundary",
        limit,
        steps=[step],
        given=[*circumstances(basis, limit), rule],
        inputs={limit.subject: datum.value},
        **_details(basis, limit.subject, limit, edge, result),
    )


def _explaining(basis: Basis, limit: Limit, edge: Edge) -> list[Question]:
    """The other answers on a threshold's sentence, which make its vague outcome exact."""
    applies = limit.role == "threshold" and limit.admits(edge.value)
    answered = basis.answered_on(limit.source.requirement) if applies else []
    return [each for each in answered if each.kind == "vague" and each.id != limit.source.answer]


def _stated(basis: Basis, limit: Limit, result: Result, usual_message: str = "") -> list[str]:
    outcome = in_full(basis, [*result.sources, limit.source][0], result.outcome)
    message = result.message or usual_message
    return [outcome, "" if message in outcome else basis.words("message", text=message)]


def _details(basis: Basis, name: str, limit: Limit, edge: Edge, result: Result) -> dict[str, Any]:
    # "Rows: 5 rows" would say nothing, so the feature stands in for such a name.
    subject = clipped(basis.place(limit.feature) if fold(name) == fold(limit.unit) else name, 50)
    size, inside = amount(limit, edge.value, basis.words), limit.admits(edge.value)
    return {
        "key": f"{fold(limit.subject)}:{limit.measure}:{limit.role}:{edge.name}",
        "title": _title(basis, limit, edge, result, subject=subject, amount=size),
        "field": name,
        "boundary": Boundary(field=name, value=_measured(limit, edge.value), inside=inside),
        "verdict": result.verdict,
        "outcome": result.outcome,
        "open_points": [result.open_point] if result.open_point else [],
        "also": result.sources,
    }


def _title(basis: Basis, limit: Limit, edge: Edge, result: Result, **value: str) -> str:
    words = basis.words
    has_outcome = limit.role == "threshold" and result.verdict != "unknown"
    if not has_outcome and (rule := _rule_for_a_name(basis, limit)):
        return words(f"boundary.unnamed_{result.verdict}", rule=rule, **value)
    if result.verdict == "unknown":
        return words("boundary.title_unknown", **value)
    if limit.role == "threshold":
        key = _outcome_shape(limit, result.outcome, value["subject"])
        return words(f"boundary.title_{key}", outcome=inline(result.outcome), **value)
    place = words(f"{'date' if limit.measure == 'date' else 'range'}.{edge.name}")
    if limit.low == limit.high:
        place = words(f"exact.{edge.name}")
    return words(f"boundary.title_{result.verdict}", edge=place, **value)


def _rule_for_a_name(basis: Basis, limit: Limit) -> str:
    """The limit's own clause, where its subject is a person or a mere "value" and tells nothing."""
    is_person = fold(limit.subject).removesuffix("s") in map(fold, basis.actors)
    if limit.source.answer or not (is_person or says("no_name", limit.subject)):
        return ""
    if any(field.name == limit.subject for field in basis.fields):
        return ""
    clauses = clauses_of(basis.sentence(limit.source))
    return clipped(next((each for each in clauses if named_in(each, limit)), ""), 70)


def _outcome_shape(limit: Limit, outcome: str, subject: str) -> str:
    """How an outcome fits into a title: as a whole rule, as a verb without subject, or as it is."""
    if named_in(outcome, limit) and fold(outcome).startswith(fold(subject)):
        return "rule"
    if not says("lacks_subject", outcome):
        return "threshold"
    if fold(subject) != fold(limit.subject):
        return "units"
    if says("age", subject):
        return "aged"
    return "predicate" if limit.unit or says("singular_verb", outcome) else "counted"


def _measured(limit: Limit, value: Decimal) -> int | float:
    """The model counts days in the past as negative, where the material says "90 days ago"."""
    past = limit.measure == "date" and all(b.value <= 0 for b in (limit.low, limit.high) if b)
    return plain(-value if past else value)
