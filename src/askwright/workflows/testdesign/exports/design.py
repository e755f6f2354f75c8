"""Everything that the documents are written from."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from askwright.language.display import sentences
from askwright.workflows.testdesign.model import Analysis
from askwright.workflows.testdesign.plan import PRIORITIES, Case, Coverage, Edits, Strategy
from askwright.workflows.testdesign.wording import Phrasebook

if TYPE_CHECKING:
    from askwright.workflows.testdesign.cases import Drafts


@dataclass(frozen=True)
class Design:
    """The analysis, the strategy and the cases, in one language."""

    analysis: Analysis
    strategy: Strategy
    cases: list[Case]
    coverage: list[Coverage]
    edits: Edits
    language: str
    drafts: "Drafts"
    is_draft: bool = False
    """Whether it passed its gates unattended."""

    @cached_property
    def say(self) -> Phrasebook:
        return Phrasebook(self.language, "exports")

    @property
    def words(self) -> dict[str, Any]:
        return self.say.table

    def edited(self, edits: Edits) -> "Design":
        return _planned(self.drafts, edits, self.is_draft)

    @cached_property
    def by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    @cached_property
    def by_feature(self) -> dict[str, list[Case]]:
        features: dict[str, list[Case]] = {}
        for case in self.cases:
            features.setdefault(self.feature_of(case), []).append(case)
        return features

    @cached_property
    def uncovered(self) -> list[Coverage]:
        return [row for row in self.coverage if not row.cases]

    @cached_property
    def figures(self) -> dict[str, int]:
        """The counts that every summary gives."""
        return {
            "cases": len(self.cases),
            "requirements": len(self.coverage),
            "covered": len(self.coverage) - len(self.uncovered),
            "unconfirmed": sum(bool(case.open_points) for case in self.cases),
            "accepted_risks": len(self.strategy.accepted_risks),
        } | {each: sum(case.priority == each for case in self.cases) for each in PRIORITIES}

    @property
    def draft_notice(self) -> str:
        """What a draft says at the top of each document."""
        analysis = self.analysis
        assumed = self.say("name_assumed", sut=analysis.sut) if analysis.sut_source.assumed else ""
        return sentences(self.language, self.say("draft_notice"), assumed)

    @cached_property
    def is_pressed(self) -> bool:
        """Whether some cases do not fit into the time available."""
        return not all(case.run_first for case in self.cases)

    def feature_of(self, case: Case) -> str:
        return case.feature or self.say("general")

    def technique_of(self, case: Case) -> str:
        return next(use.name for use in self.strategy.techniques if use.technique == case.technique)

    def credit(self, case: Case) -> str:
        """Who had a part in a case, beyond the rules; empty if nobody had."""
        credits = self.words["credits"]
        added = credits.get(f"added_by_{case.origin}")
        return str(added or credits.get(f"reworded_by_{case.reworded_by}", ""))


def design_of(analysis: Analysis, edits: Edits, language: str, is_draft: bool = False) -> Design:
    """Compute the plan. Its `edits` remember the ids that were given out."""
    from askwright.workflows.testdesign.cases import Drafts

    return _planned(Drafts(analysis, language), edits, is_draft)


def _planned(drafts: "Drafts", edits: Edits, is_draft: bool) -> Design:
    from askwright.workflows.testdesign.cases import as_edited, trace
    from askwright.workflows.testdesign.strategy import completed, ranked

    basis, every = drafts.basis, drafts.numbered(edits)
    ranking = ranked(basis, edits)
    cases = as_edited(every, ranking, edits)
    coverage = trace(basis, cases, every)
    strategy = completed(ranking, basis, cases, coverage)
    edits, language = edits.remembering(strategy, cases), basis.words.language
    return Design(basis.analysis, strategy, cases, coverage, edits, language, drafts, is_draft)
