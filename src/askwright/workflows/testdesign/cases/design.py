"""From the analysis to numbered cases, with the user's changes laid over them."""

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.drafting import draft_cases
from askwright.workflows.testdesign.cases.ranking import first_run, priority_of
from askwright.workflows.testdesign.model import Analysis
from askwright.workflows.testdesign.plan import CASE_PREFIX, Case, Edits, Strategy, numbered


def design_cases(analysis: Analysis, strategy: Strategy, edits: Edits, language: str) -> list[Case]:
    """The cases with the user's changes, feature by feature, less those that were dropped."""
    dropped = set(edits.dropped)
    cases = [
        _edited(case, edits).model_copy(update={"priority": priority_of(case, strategy, edits)})
        for case in every_case(Basis(analysis, language), edits)
        if case.id not in dropped
    ]
    first = first_run(cases, strategy.minutes_available)
    return [case.model_copy(update={"run_first": case.id in first}) for case in cases]


def every_case(basis: Basis, edits: Edits) -> list[Case]:
    """The computed and the added cases with their ids, the dropped ones too."""
    drafts = draft_cases(basis)
    numbers = numbered(edits.case_numbers, [case.key for case in drafts])
    cases = [case.model_copy(update={"id": f"{CASE_PREFIX}{numbers[case.key]}"}) for case in drafts]
    for case in edits.added:
        current = [id for id in case.requirements if id in basis.requirements]
        if current or case.origin == "user":
            feature = basis.place(case.feature)
            cases.append(case.model_copy(update={"requirements": current, "feature": feature}))
    order = {feature: n for n, feature in enumerate(dict.fromkeys(c.feature for c in cases))}
    return sorted(cases, key=lambda case: order[case.feature])


def _edited(case: Case, edits: Edits) -> Case:
    if title := edits.llm_titles.get(case.title):
        case = case.model_copy(update={"title": title, "reworded_by": "llm"})
    words = edits.rewordings.get(case.id)
    if words is None:
        return case
    changes = words.model_dump(exclude={"expected"}, exclude_none=True) | {"reworded_by": "user"}
    if words.expected is not None and case.steps:
        *earlier, last = case.steps
        changes["steps"] = [*earlier, last.model_copy(update={"expected": words.expected})]
        told = " ".join(step.expected for step in earlier)
        changes["open_points"] = [point for point in case.open_points if point in told]
    return case.model_copy(update=changes)
