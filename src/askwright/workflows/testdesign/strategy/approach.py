"""How the testing goes: techniques, what is left out, criteria, and the order of running."""

from collections.abc import Sequence
from typing import get_args

from askwright.workflows.testdesign.cases.basis import Basis, grouped, unsettled
from askwright.workflows.testdesign.cases.ranking import MINUTES_A_CASE, MINUTES_A_STEP, minutes
from askwright.workflows.testdesign.cases.words import Words, clipped, says
from askwright.workflows.testdesign.plan import Case, Coverage, Exclusion, Technique, TechniqueUse

_MOST_NAMED = 12


def techniques(cases: Sequence[Case], words: Words) -> list[TechniqueUse]:
    """Counted from the cases themselves, so that the strategy promises nothing that is missing."""
    used = grouped(cases, lambda case: case.technique)
    return [
        TechniqueUse(
            technique=technique,
            name=words(f"technique.{technique}"),
            features=list(dict.fromkeys(case.feature for case in used[technique])),
            why=words(f"why.{technique}"),
            cases=len(used[technique]),
        )
        for technique in get_args(Technique)
        if used[technique]
    ]


def not_tested(basis: Basis, coverage: Sequence[Coverage], words: Words) -> list[Exclusion]:
    outside = basis.analysis.out_of_scope
    left_out = [Exclusion(what=what, reason=words("out_of_scope")) for what in outside]
    left_out += [
        Exclusion(what=f"{row.requirement} {clipped(row.text)}", reason=row.reason)
        for row in coverage
        if not row.cases
    ]
    if not any(r.kind == "quality" or says("speed", r.text) for r in basis.requirements.values()):
        left_out.append(Exclusion(what=words("qualities"), reason=words("no_qualities")))
    return left_out


def entry_criteria(basis: Basis, cases: Sequence[Case], words: Words) -> list[str]:
    nobody = (basis.words("some_user"), basis.words("role.anyone"))
    roles = {
        case.role.lower(): case.role for case in cases if case.role and case.role not in nobody
    }
    states = list(dict.fromkeys(each.start for each in basis.transitions if each.start))
    criteria = [words("entry.build", system=basis.analysis.sut or words("the_system"))]
    if roles:
        criteria.append(words("entry.accounts", roles=_some(list(roles.values()), words)))
    if states:
        criteria.append(words("entry.states", states=_some(states, words)))
    if any(question.kind == "failure" for question in basis.questions):
        criteria.append(words("entry.failures"))
    return criteria


def exit_criteria(basis: Basis, cases: Sequence[Case], words: Words) -> list[str]:
    criteria = [words("exit.top"), words("exit.rest"), words("exit.defects")]
    if waiting := sum(bool(case.open_points) for case in cases):
        criteria.append(words("exit.unconfirmed", count=waiting))
    if ids := [q.id for q in basis.questions if unsettled(q) and q.level == "blocking"]:
        criteria.append(words("exit.questions", ids=_some(ids, words)))
    return criteria


def run_order(cases: Sequence[Case], available: int | None, words: Words) -> str:
    """What the time allows, in a few sentences."""
    if not cases:
        return words("order.nothing")
    first = [case for case in cases if case.run_first]
    ranks = grouped(sorted(cases, key=lambda case: case.priority), lambda case: case.priority)
    fitting = grouped(first, lambda case: case.priority)
    shares = words.listed(
        words("order.share", priority=priority, some=len(fitting[priority]), all=len(same))
        for priority, same in ranks.items()
        if fitting[priority]
    )
    if available is None:
        plan = words("order.no_time", priority=next(iter(ranks)))
    elif len(first) == len(cases):
        plan = words("order.all_fit", time=_hours(available, words))
    else:
        key = "order.some_fit" if first else "order.none_fit"
        plan = words(
            key, time=_hours(available, words), shares=shares, rest=len(cases) - len(first)
        )
    need = _hours(minutes(cases), words)
    estimate = words(
        "order.estimate", count=len(cases), time=need, case=MINUTES_A_CASE, step=MINUTES_A_STEP
    )
    return words.sentences(estimate, plan)


def _hours(minutes: int, words: Words) -> str:
    if minutes < 120:
        return words("minutes", count=minutes)
    return words("hours", count=f"{round(minutes / 30) / 2:g}")


def _some(names: list[str], words: Words) -> str:
    more = len(names) - _MOST_NAMED
    if more <= 0:
        return words.listed(names)
    return words("and_more", ids=words("comma").join(names[:_MOST_NAMED]), more=more)
