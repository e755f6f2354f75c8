"""Situations that only a question raised: with its answer as the result, or to be confirmed."""

from collections.abc import Iterator, Set

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, unsettled
from askwright.workflows.testdesign.cases.words import CUES, Words, bare, clipped, terms
from askwright.workflows.testdesign.model import Question, Source
from askwright.workflows.testdesign.plan import Case, Step

_MOST_TERMS_IN_A_VALUE = 4
_SITUATIONS = ("failure", "repeat", "effect", "otherwise", "edge")
"""The kinds of question that can be tried out before they are answered."""


def answers(basis: Basis, used: Set[str]) -> Iterator[Case]:
    """`used` has the questions that other cases already rest on, or wait for."""
    for question in basis.questions:
        if question.id in used or question.kind in ("system", "flow"):
            continue
        answered = question.status == "resolved" and bool(question.answer)
        worth_trying = question.kind in _SITUATIONS and question.level != "optional"
        if answered or (unsettled(question) and worth_trying):
            yield _case(basis, question, answered)


def question_key(id: str) -> str:
    """The key of the case that tries a question's situation, before and after it is answered."""
    return f"question:{id}"


def _filled_in(question: Question, line: str, words: Words) -> str:
    """The line with the answer in place of its "TBD", or after its subject if it is no value."""
    answer, blank = bare(question.answer or ""), CUES["final_blank"].search(fold(line))
    if question.kind != "placeholder":
        return ""
    if blank and 0 < len(terms(answer)) <= _MOST_TERMS_IN_A_VALUE:
        return line[: blank.start()] + answer
    return words("answer.filled", about=question.about, answer=answer) if question.about else ""


def _case(basis: Basis, question: Question, answered: bool) -> Case:
    words, point = basis.words, basis.named(question)
    line = basis.sentence(question.source) or bare(question.quote)
    title, action = question.text, words("answer.action", question=question.text)
    if line and (wording := words.table["situation"].get(question.kind)):
        title, action = (text.format(line=line, short=clipped(line, 70)) for text in wording)
    elif answered and (filled := _filled_in(question, line, words)):
        title = filled
        action = words("statement.go_through", place=basis.place(question.feature), text=filled)
        line = ""
    elif answered and line:
        title = words("answer.title", rule=clipped(line, 56), answer=bare(question.answer or ""))
    expected = basis.as_answered(question) if answered else basis.to_confirm(point)
    case = basis.case(
        "scenario" if question.kind in _SITUATIONS else "statement",
        question,
        question.id,
        title,
        [Step(action=words.sentences(action), expected=words.sentences(expected))],
        given=[words("boundary.rule", rule=line)] if line not in action else [],
        also=[*question.also, Source(answer=question.id if answered else "")],
        outcome=question.answer if answered else "",
        open_points=[] if answered else [point],
    )
    return case.model_copy(update={"key": question_key(question.id)})
