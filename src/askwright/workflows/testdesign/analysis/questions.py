"""Turns gaps into a list of questions that a tester will get through."""

from collections import Counter
from collections.abc import Iterable

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.detectors import DETECTORS
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import LEVELS, Analysis, Question

_MOST_BLOCKING = 15
_MOST_ON_A_LINE = 2
_MOST_IN_A_SHORT_DOCUMENT = 22
_REQUIREMENTS_A_QUESTION = 4
_MOST_REPEATS_LISTED = 10


def questions_on(corpus: Corpus, analysis: Analysis) -> list[Question]:
    """The questions by level, and within a level in the order of the material."""
    gaps = [gap for detector in DETECTORS for gap in detector(corpus, analysis)]
    gaps.sort(key=lambda gap: LEVELS.index(gap.level))
    room = max(_MOST_IN_A_SHORT_DOCUMENT, len(corpus.rules) // _REQUIREMENTS_A_QUESTION)
    placed = []
    for rank, (question, gap) in enumerate(_merged(gaps, analysis.language)):
        if question.level != "blocking" and rank >= room:
            break
        if question.level == "blocking" and rank >= _MOST_BLOCKING:
            question = question.model_copy(update={"level": "suggested"})
        position = gap.line.position if gap.line else len(corpus.lines)
        placed.append((LEVELS.index(question.level), position, rank, question))
    return [question for *_, question in sorted(placed)]


def _merged(gaps: Iterable[Gap], language: str) -> list[tuple[Question, Gap]]:
    """One question for each thing in doubt, listing the other lines that raise it."""
    merged: dict[str, tuple[Question, Gap]] = {}
    on_line: Counter[object] = Counter()
    for gap in gaps:
        question = gap.question(language)
        if question.key in merged:
            first, origin = merged[question.key]
            if gap.line is not origin.line and len(first.also) < _MOST_REPEATS_LISTED:
                also = (*first.also, question.source)
                merged[question.key] = first.model_copy(update={"also": also}), origin
        elif not on_line[gap.line, question.kind] or question.kind in ("vague", "input"):
            if on_line[gap.line] < _MOST_ON_A_LINE:
                on_line.update([gap.line, (gap.line, question.kind)])
                merged[question.key] = question, gap
    return list(merged.values())
