"""The Definition of Ready."""

from dataclasses import dataclass
from typing import Self

from askwright.workflows.testdesign.model import Analysis, Flow, Question


@dataclass(frozen=True)
class Readiness:
    """Its three items. Accepting a risk can waive only the last."""

    system: bool = False
    flow: bool = False
    no_blocker: bool = False

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        has_scope = any(each.in_scope for each in analysis.requirements)
        has_scope = has_scope or (not analysis.requirements and bool(analysis.flows))
        return cls(
            system=bool(analysis.sut) and has_scope,
            flow=bool(main_flows(analysis)),
            no_blocker=not blockers(analysis),
        )

    @property
    def has_foundation(self) -> bool:
        return self.system and self.flow

    @property
    def is_met(self) -> bool:
        return self.has_foundation and self.no_blocker


def main_flows(analysis: Analysis) -> list[Flow]:
    """Those that can be drawn, and are not wholly out of scope."""
    outside = {each.id for each in analysis.requirements if not each.in_scope}

    def is_in_scope(flow: Flow) -> bool:
        ids = (step.source.requirement or flow.source.requirement for step in flow.steps)
        return any(id not in outside for id in ids)

    return [flow for flow in analysis.flows if flow.kind == "main" and is_in_scope(flow)]


def blockers(analysis: Analysis) -> list[Question]:
    """The blocking questions that are open."""
    return [each for each in open_questions(analysis) if each.level == "blocking"]


def open_questions(analysis: Analysis) -> list[Question]:
    return [each for each in analysis.questions if each.status == "open"]


def waved_through(analysis: Analysis) -> list[Question]:
    """The blocking questions that got no answer, because they were dismissed or graded down."""
    return [
        each
        for each in analysis.questions
        if (each.original_level or each.level) == "blocking"
        and each.status != "resolved"
        and (each.status == "dismissed" or each.level != "blocking")
    ]


def is_foundation(question: Question) -> bool:
    """Whether it asks for the system or for a main flow, which nothing can waive."""
    return question.kind in ("system", "flow")
