"""From the analysis to numbered cases, with the user's changes laid over them."""

from collections.abc import Iterable

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.drafting import draft_cases
from askwright.workflows.testdesign.cases.ranking import first_run, priority_of
from askwright.workflows.testdesign.model import Analysis
from askwright.workflows.testdesign.plan import CASE_PREFIX, Case, Edits, Strategy, numbered


class Drafts:
    """The cases that follow from the analysis alone: the costly part, which outlives edits."""

    def __init__(self, analysis: Analysis, language: str) -> None:
        self.basis = Basis(analysis, language)
        self._cases = draft_cases(self.basis)

    def numbered(self, edits: Edits) -> list[Case]:
        """The computed and the added cases with their ids, the dropped ones too."""
        numbers = numbered(edits.case_numbers, [case.key for case in self._cases])
        cases = [c.model_copy(update={"id": f"{CASE_PREFIX}{numbers[c.key]}"}) for c in self._cases]
        for case in edits.added:
            current = [id for id in case.requirements if id in self.basis.requirements]
            if current or case.origin == "user":
                feature = self.basis.place(case.feature)
                cases.append(case.model_copy(update={"requirements": current, "feature": feature}))
        order = {feature: n for n, feature in enumerate(dict.fromkeys(c.feature for c in cases))}
        return sorted(cases, key=lambda case: order[case.feature])


def as_edited(cases: Iterable[Case], strategy: Strategy, edits: Edits) -> list[Case]:
    """The cases with their priorities and the user's words, less those that were dropped."""
    dropped = set(edits.dropped)
    kept = [
        _edited(case, edits).model_copy(update={"priority": priority_of(case, strategy, edits)})
        for case in cases
        if case.id not in dropped
    ]
    first = first_run(kept, strategy.minutes_available)
    return [c.model_copy(update={"run_first": True}) if c.id in first else c for c in kept]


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
