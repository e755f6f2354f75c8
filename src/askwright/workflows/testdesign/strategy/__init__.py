"""The test strategy, computed from the analysis."""

from askwright.workflows.testdesign.cases import design_cases, trace
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import Words
from askwright.workflows.testdesign.model import Analysis
from askwright.workflows.testdesign.plan import AcceptedRisk, Edits, Strategy
from askwright.workflows.testdesign.strategy import approach
from askwright.workflows.testdesign.strategy.risks import Assessment


def plan_strategy(analysis: Analysis, edits: Edits, language: str) -> Strategy:
    """Risks, priorities, techniques and criteria, with the user's changes."""
    basis, words = Basis(analysis, language), Words(language, "strategy")
    assessment = Assessment(basis, edits, words)
    risks, hours = assessment.risks(), analysis.intake.hours
    ranked = Strategy(
        risks=risks,
        priorities=assessment.priorities(risks),
        minutes_available=round(hours * 60) if hours else None,
    )
    cases = design_cases(analysis, ranked, edits, language)
    return Strategy(
        risks=risks,
        priorities=ranked.priorities,
        techniques=approach.techniques(cases, words),
        accepted_risks=[
            AcceptedRisk(question=question.id, text=question.text, quote=question.quote)
            for question in basis.questions
            if question.status == "accepted"
        ],
        not_tested=approach.not_tested(basis, trace(analysis, cases, edits, language), words),
        entry_criteria=approach.entry_criteria(basis, cases, words),
        exit_criteria=approach.exit_criteria(basis, cases, words),
        minutes_available=ranked.minutes_available,
        run_order=approach.run_order(cases, ranked.minutes_available, words),
    )
