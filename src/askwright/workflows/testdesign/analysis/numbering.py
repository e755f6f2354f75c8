"""Gives ids that stay the same when material is added or revised."""

from collections import defaultdict, deque
from collections.abc import Sequence

from askwright.language import detect
from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Question, Requirement

_REWORDED = 0.6


def number_requirements(corpus: Corpus, previous: Analysis) -> int:
    """Puts an id in the source of each rule, and gives the highest number used."""
    waiting: defaultdict[str, deque[Requirement]] = defaultdict(deque)
    for old in previous.requirements:
        waiting[old.source.quote].append(old)
    for line in corpus.rules:
        if waiting[line.text]:
            _name(line, waiting[line.text].popleft().id)
    for old in (each for olds in waiting.values() for each in olds):
        if line_now := _reworded(old, corpus, previous.language):
            _name(line_now, old.id)
    last = max([previous.last_requirement, *(_number(each.id) for each in previous.requirements)])
    for line in corpus.rules:
        if not line.source.requirement:
            last += 1
            _name(line, f"R{last}")
    return last


def number_questions(found: Sequence[Question], previous: Analysis, now: Analysis) -> Analysis:
    """The analysis with these questions. Those asked before keep their id, level and answer."""
    earlier = {each.key: each for each in previous.questions if each.key}
    last = last_question(previous.questions, previous)
    questions = []
    for question in found:
        if old := earlier.pop(question.key, None):
            kept = old.model_dump(include={"id", "status", "answer", "level", "original_level"})
            questions.append(question.model_copy(update=kept))
        else:
            last += 1
            questions.append(question.model_copy(update={"id": f"Q{last}"}))
    asked = {each.id for each in questions}
    standing = {"", *(each.id for each in now.requirements)}
    for old in previous.questions:
        stands = old.source.requirement in standing
        own = not old.key or old.follows or old.source.made_by
        if old.id not in asked and (old.answer or (own and stands)):
            questions.append(old if stands else old.model_copy(update={"in_scope": False}))
    questions.sort(key=lambda each: _number(each.id))
    return now.model_copy(update={"questions": tuple(questions), "last_question": last})


def last_question(questions: Sequence[Question], analysis: Analysis) -> int:
    """The highest number that a question has had."""
    return max([analysis.last_question, *(_number(each.id) for each in questions)])


def _reworded(old: Requirement, corpus: Corpus, language: str) -> Line | None:
    terms = Text(old.source.quote, detect(old.source.quote, language)).terms
    if not corpus.rules:
        return None
    near = corpus.rules[min(_number(old.id), len(corpus.rules)) - 1]
    free = [
        (len(line.terms & terms) / (len(line.terms | terms) or 1), line)
        for line in (near, *corpus.sharing(terms, near, _REWORDED))
        if line.zone == "rules" and not line.source.requirement
    ]
    overlap, line = max(free, key=lambda each: each[0], default=(0, None))
    return line if overlap >= _REWORDED else None


def _name(line: Line, id: str) -> None:
    line.source = line.source.model_copy(update={"requirement": id})


def _number(id: str) -> int:
    return int(id[1:]) if id[1:].isdecimal() else 0
