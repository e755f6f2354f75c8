"""Turns gaps into a list of questions that a tester will get through."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.detectors import DETECTORS
from askwright.workflows.testdesign.analysis.doubts import doubts_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import LEVELS, Analysis, Question

_MOST_BLOCKING = 15
_MOST_ON_A_LINE = 2
_MOST_IN_A_SHORT_DOCUMENT = 22
_REQUIREMENTS_A_QUESTION = 4
_MOST_REPEATS_LISTED = 10


def questions_on(corpus: Corpus, analysis: Analysis) -> list[Question]:
    """The questions by level, and within a level in the order of the material."""
    gaps = [_graded(gap) for detector in DETECTORS for gap in detector(corpus, analysis)]
    gaps = _without_echoes(gaps)
    gaps += doubts_in(corpus, analysis, {gap.line for gap in gaps})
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


def _without_echoes(gaps: list[Gap]) -> list[Gap]:
    """A suspected exception adds nothing where one of its lines is in a plain conflict."""
    plain = [gap for gap in gaps if gap.wording in ("conflict.rules", "conflict.figures")]
    disputed = {line for gap in plain for line in (gap.line, gap.other)}
    return [
        gap
        for gap in gaps
        if gap.wording != "conflict.exception" or not disputed & {gap.line, gap.other}
    ]


def _graded(gap: Gap) -> Gap:
    """A story is a promise to talk about the details, so it seldom blocks by leaving them out."""
    in_story = gap.line and gap.line.story
    stops = gap.wording.startswith(("placeholder", "conflict"))
    return (
        replace(gap, level="suggested")
        if in_story and gap.level == "blocking" and not stops
        else gap
    )


def _merged(gaps: Iterable[Gap], language: str) -> list[tuple[Question, Gap]]:
    """One question for each thing in doubt, listing the other lines that raise it."""
    merged: dict[str, tuple[Question, Gap]] = {}
    on_line: defaultdict[Line | None, list[Gap]] = defaultdict(list)
    latest: dict[tuple[str, str], str] = {}
    for gap in gaps:
        question = gap.question(language)
        twin = latest.get((gap.wording, str(gap.words.get("phrase", gap.about))), "")
        key = twin if twin and _same_matter(merged[twin][1], gap) else question.key
        if key in merged:
            first, origin = merged[key]
            if gap.line is not origin.line and len(first.also) < _MOST_REPEATS_LISTED:
                also = (*first.also, question.source)
                merged[key] = first.model_copy(update={"also": also}), origin
        elif _adds_to(gap, on_line[gap.line]):
            on_line[gap.line].append(gap)
            latest[gap.wording, str(gap.words.get("phrase", gap.about))] = key
            merged[question.key] = question, gap
    return list(merged.values())


def _same_matter(one: Gap, other: Gap) -> bool:
    language = other.line.language if other.line else "en"
    return likeness(Text(one.about, language).terms, Text(other.about, language).terms) == 1


def _adds_to(gap: Gap, asked: list[Gap]) -> bool:
    """Whether it is about other words than the questions that its line has already raised."""
    if gap.line is None:
        return True
    language = gap.line.language
    own, *others = (
        Text(str(g.words.get("phrase", g.about)), language).terms for g in (gap, *asked)
    )
    return len(asked) < _MOST_ON_A_LINE and not any(own & other for other in others)
