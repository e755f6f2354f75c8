"""Which cases cover each requirement, and why one has none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.statements import why_untestable
from askwright.workflows.testdesign.model import Requirement
from askwright.workflows.testdesign.plan import Case, Coverage


def trace(basis: Basis, cases: Sequence[Case], every: Sequence[Case]) -> list[Coverage]:
    """Each requirement with its cases, or with why it has none. `every` has the dropped too."""
    covering, dropped = _by_requirement(cases), _by_requirement(every)
    return [
        Coverage(
            requirement=each.id,
            text=each.text,
            feature=basis.place(each.feature),
            cases=covering[each.id],
            reason="" if covering[each.id] else _reason(basis, each, dropped[each.id]),
        )
        for each in basis.analysis.requirements
    ]


def _by_requirement(cases: Iterable[Case]) -> dict[str, list[str]]:
    ids = defaultdict(list)
    for case in cases:
        for requirement in case.requirements:
            ids[requirement].append(case.id)
    return ids


def _reason(basis: Basis, requirement: Requirement, dropped: list[str]) -> str:
    words = basis.words
    if not requirement.in_scope:
        return words("uncovered.out_of_scope")
    if dropped:
        return words("uncovered.dropped", cases=words.listed(dropped))
    return why_untestable(basis, requirement) or words("uncovered.no_case")
