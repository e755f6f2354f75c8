"""Decision tables, collapsed: the column where the rule fires, and each test deciding alone."""

from collections.abc import Iterator

from askwright.workflows.testdesign.cases.basis import Basis, Caveats, grouped
from askwright.workflows.testdesign.cases.edges import edges, named_in
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.samples import amount
from askwright.workflows.testdesign.cases.words import bare, clipped, says, terms
from askwright.workflows.testdesign.model import Condition, Limit
from askwright.workflows.testdesign.plan import Case, Step

_MOST_TESTS = 12

Column = tuple[bool, ...]


def decisions(basis: Basis, forms: Forms) -> Iterator[Case]:
    limits = grouped(basis.limits, lambda limit: limit.source.requirement)
    elsewhere = _fired_elsewhere(basis, forms)
    for condition in basis.conditions:
        requirement = condition.source.requirement
        measured = [_limit_in(test, limits[requirement]) for test in condition.tests]
        alone = len(condition.tests) == 1
        if not condition.tests or (alone and measured[0]):
            continue  # its boundary cases are the two columns of the table
        for column in _columns(condition):
            if _fires(condition, column):
                wanted = not (alone and condition in elsewhere)
            else:
                wanted = bool(condition.otherwise) or _in_doubt(basis, condition, column)
            if wanted:
                yield _case(basis, condition, column, measured)


def _in_doubt(basis: Basis, condition: Condition, column: Column) -> bool:
    """Whether a column that has no stated result is worth a case. "When it is saved" has none."""
    failing = [test for test, holds in zip(condition.tests, column, strict=True) if not holds]
    if not all(len(terms(test)) > 1 for test in failing):
        return False
    return len(column) > 1 or bool(basis.open_on(condition.source.requirement, "otherwise"))


def _fired_elsewhere(basis: Basis, forms: Forms) -> set[Condition]:
    """The conditions that a flow, a transition or an invalid value already makes hold."""
    walked = {flow.source.requirement for flow in basis.flows if flow.kind != "main"}
    walked |= {form.refusal.id for form in forms.all if form.refusal}
    steps = {step.source.requirement for flow in basis.flows for step in flow.steps}
    changes = grouped(basis.transitions, lambda transition: transition.source.requirement)

    def fired(condition: Condition) -> bool:
        id = condition.source.requirement
        unique = any(field.unique for field in forms.named_in[id])
        return (
            id in walked
            or (id in steps and not says("only_if", basis.sentence(condition.source)))
            or any(transition.end in condition.outcome for transition in changes[id])
            or (unique and says("duplicate", " ".join(condition.tests)))
        )

    stated = (each for each in basis.conditions if each.source.requirement)
    return {each for each in stated if not each.source.answer and fired(each)}


def _columns(condition: Condition) -> list[Column]:
    count, usual = len(condition.tests), condition.joined == "all"
    flipped = range(min(count, _MOST_TESTS))
    columns = [(usual,) * count, *(tuple(usual != (n == m) for m in range(count)) for n in flipped)]
    return sorted(columns, key=lambda column: not _fires(condition, column))


def _fires(condition: Condition, column: Column) -> bool:
    return all(column) if condition.joined == "all" else any(column)


def _limit_in(test: str, limits: list[Limit]) -> Limit | None:
    return next((x for x in limits if named_in(test, x)), None)


def _case(basis: Basis, condition: Condition, column: Column, limits: list[Limit | None]) -> Case:
    words, fires = basis.words, _fires(condition, column)
    tests = list(zip(map(bare, condition.tests), column, strict=True))
    standing = [words("holds" if holds else "fails", test=test) for test, holds in tests]
    deciding = [each for each in tests if each[1] == fires]
    situation = words.listed(t if holds else words("decision.not", test=t) for t, holds in deciding)
    outcome = condition.outcome if fires else condition.otherwise
    told = fires and condition.message not in outcome
    caveats = basis.caveats(condition.source)
    if not fires:
        caveats = Caveats(answers=basis.answers(condition.source, "otherwise"))
    if not outcome:
        unsaid = words("decision.unsaid", situation=situation)
        point = basis.open_point(condition.source, unsaid, "otherwise")
        caveats = Caveats([basis.to_confirm(point)], open_points=[point])
    expected = words.sentences(
        outcome,
        words("message", text=condition.message) if told else "",
        *caveats.remarks,
    )
    data = [_value(basis, x, holds) for x, holds in zip(limits, column, strict=True) if x]
    step = Step(
        action=words.sentences(words("decision.bring_about", situation=situation)),
        data=words("between_entries").join(filter(None, data)),
        expected=expected,
    )
    rule = words("boundary.rule", rule=basis.sentence(condition.source))
    result = bare(outcome) or words("unconfirmed")
    return basis.case(
        "decision",
        condition,
        f"{condition.source.requirement}:{''.join('TF'[not holds] for holds in column)}",
        words("decision.title", situation=clipped(situation, 64), outcome=result),
        [step],
        given=[rule, *standing] if len(tests) > 1 else [rule],
        inputs=dict(tests),
        outcome=outcome,
        also=caveats.answers,
        open_points=caveats.open_points,
    )


def _value(basis: Basis, limit: Limit, holds: bool) -> str:
    """A value that makes a measured test hold or fail. A refusal's test is its limit's opposite."""
    if limit.role != "threshold":
        return ""
    values = (e.value for e in edges(limit) if not e.unclear and limit.admits(e.value) == holds)
    value = next(values, None)
    shown = "" if value is None else amount(limit, value, basis.words)
    return shown and basis.words("entry", field=limit.subject, value=shown)
