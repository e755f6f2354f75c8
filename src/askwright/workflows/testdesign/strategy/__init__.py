"""The test strategy, computed from the analysis."""

from collections.abc import Sequence

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import Words
from askwright.workflows.testdesign.plan import AcceptedRisk, Case, Coverage, Edits, Strategy
from askwright.workflows.testdesign.strategy import approach
from askwright.workflows.testdesign.strategy.risks import Assessment


def ranked(basis: Basis, edits: Edits) -> Strategy:
    """The part that the cases follow: risks, priorities and time, with the user's changes."""
    assessment = Assessment(basis, edits, Words(basis.words.language, "strategy"))
    risks, hours = assessment.risks(), basis.analysis.intake.hours
    return Strategy(
        risks=risks,
        priorities=assessment.priorities(risks),
        minutes_available=round(hours * 60) if hours else None,
    )


def completed(
    strategy: Strategy, basis: Basis, cases: Sequence[Case], coverage: Sequence[Coverage]
) -> Strategy:
    """With the part that follows from the cases: techniques, exclusions, criteria and order."""
    words = Words(basis.words.language, "strategy")
    return Strategy(
        risks=strategy.risks,
        priorities=strategy.priorities,
        techniques=approach.techniques(cases, words),
        accepted_risks=[
            AcceptedRisk(question=question.id, text=question.text, quote=question.quote)
            for question in basis.questions
            if question.status == "accepted"
        ],
        not_tested=approach.not_tested(basis, coverage, words),
        entry_criteria=approach.entry_criteria(basis, cases, words),
        exit_criteria=approach.exit_criteria(basis, cases, words),
        minutes_available=strategy.minutes_available,
        run_order=approach.run_order(cases, strategy.minutes_available, words),
    )
