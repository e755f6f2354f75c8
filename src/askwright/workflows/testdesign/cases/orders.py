"""Boundary values between two fields: the later one just after, at and just before the earlier."""

from collections.abc import Iterator
from typing import Any

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.successions import Gap, Succession
from askwright.workflows.testdesign.cases.words import CUES
from askwright.workflows.testdesign.plan import Case, Step


def orders(basis: Basis, forms: Forms) -> Iterator[Case]:
    for rule in forms.successions:
        if not rule.may_coincide:
            yield _case(basis, forms, rule, "after", is_valid=True)
        yield _case(basis, forms, rule, "same", is_valid=rule.may_coincide)
        yield _case(basis, forms, rule, "before", is_valid=False)


def _case(basis: Basis, forms: Forms, rule: Succession, gap: Gap, *, is_valid: bool) -> Case:
    words, requirement = basis.words, rule.requirement
    datum, verdict = rule.datum(gap, words), "accepted" if is_valid else "rejected"
    expected = words("form.accepted") if is_valid else _refusal(basis, rule)
    details: dict[str, Any] = {
        "key": f"{fold(rule.later)}:{fold(rule.earlier)}:{gap}",
        "title": words(f"succession.title_{verdict}", field=rule.later, value=datum.shown),
        "field": rule.later,
        "verdict": verdict,
    }
    form = forms.of_feature.get(requirement.feature)
    if form and rule in form.successions:
        values = {rule.earlier: form.valid[rule.earlier], rule.later: datum}
        return form.case("boundary", requirement, values=values, expected=expected, **details)
    values = {rule.earlier: rule.usual(words)[0], rule.later: datum}
    entries = (words("entry", field=name, value=each.shown) for name, each in values.items())
    step = Step(
        action=words("succession.submit", place=basis.place(requirement.feature)),
        data=words("between_entries").join(entries),
        expected=expected,
    )
    inputs = {name: each.value for name, each in values.items()}
    return basis.case("boundary", requirement, steps=[step], inputs=inputs, **details)


def _refusal(basis: Basis, rule: Succession) -> str:
    words, text = basis.words, rule.requirement.text
    key = "succession.not_before" if rule.may_coincide else "succession.after"
    broken = words(key, other=rule.earlier)
    turn = CUES["otherwise"].search(fold(text))
    stated = text[turn.end() :].lstrip(",， ") if turn else ""
    return words.sentences(words("form.refused", field=rule.later, rule=broken), stated)
