"""Situations that only a question raised: with its answer as the result, or to be confirmed."""

from collections.abc import Iterator, Set

from askwright.workflows.testdesign.cases.basis import Basis, unsettled
from askwright.workflows.testdesign.cases.words import bare, clipped
from askwright.workflows.testdesign.model import Question
from askwright.workflows.testdesign.plan import Case, Step


def answers(basis: Basis, used: Set[str]) -> Iterator[Case]:
    """`used` has the questions that other cases already rest on, or wait for."""
    situations = basis.words.table["situation"]
    for question in basis.questions:
        if question.id in used or question.kind in ("system", "flow"):
            continue
        if question.status == "resolved" and question.answer:
            yield _case(basis, question, question.answer)
        elif unsettled(question) and question.kind in situations and question.level != "optional":
            yield _case(basis, question, "")


def _case(basis: Basis, question: Question, answer: str) -> Case:
    words = basis.words
    requirement = basis.requirements.get(question.source.requirement)
    line = bare(requirement.text if requirement else question.quote)
    if wording := words.table["situation"].get(question.kind):
        title, action = (text.format(line=line, short=clipped(line, 70)) for text in wording)
    else:
        title = words("answer.title", id=question.id, question=question.text)
        action = words("answer.action", question=question.text)
    point = basis.named(question)
    stated = words.sentences(words("answer.result", id=question.id, answer=answer))
    given = words("boundary.rule", rule=line) if line and not wording else ""
    return basis.case(
        "scenario" if wording else "statement",
        question,
        question.id,
        title,
        [Step(action=action, expected=stated if answer else basis.to_confirm(point))],
        given=[given],
        also=[
            *question.also,
            question.source.model_copy(update={"answer": answer and question.id}),
        ],
        outcome=answer,
        open_points=[] if answer else [point],
    )
