"""Words that speak of questions without their ids: "what's left?", "skip the deposit one"."""

from collections.abc import Sequence
from dataclasses import replace

from askwright.reading.meaning.stance import clauses
from askwright.reading.phrasing import respelled
from askwright.reading.reply import Reply
from askwright.workflows.testdesign.clarify.moves import (
    AnyMove,
    Defer,
    Dismiss,
    Doubt,
    Explain,
    Hold,
    Move,
    Reopen,
)
from askwright.workflows.testdesign.clarify.reading.numbered import remark_on
from askwright.workflows.testdesign.clarify.terms import terms
from askwright.workflows.testdesign.clarify.wording import REPLIES
from askwright.workflows.testdesign.model import Question

_LONGEST = 120
_MOST_MEANINGS = 4


def read_request(reply: Reply, questions: Sequence[Question]) -> Move | None:
    """The move of a reply that is wholly such a request."""
    if len(reply.text) > _LONGEST or REPLIES["question_id"].search(reply.folded):
        return None
    said = respelled(reply).text.strip(" \n?.!。")
    if REPLIES["what_is_left"].fullmatch(said):
        return Explain(with_help=False)
    if REPLIES["busy"].match(said) and len(clauses(reply)) == 1:
        return Hold()
    if choosing := REPLIES["choosing"].fullmatch(said):
        found = _about(choosing["subject"], [each for each in questions if each.options])
        if len(found) == 1 and not REPLIES["not_a_subject"].search(choosing["subject"]):
            return remark_on(found[0].id, found[0], choosing["option"])
    revisit = REPLIES["revisiting"].fullmatch(said)
    if not revisit or REPLIES["number"].fullmatch(revisit["subject"]):
        return None
    found = _about(revisit["subject"], questions)
    meanings = [[_revisit(each)] for each in found[:_MOST_MEANINGS]]
    if len(meanings) > 1:
        return Doubt(meanings=meanings, quote=reply.text.strip(), confidence=0.5)
    return meanings[0][0] if meanings else Explain()


def read_remarks(reply: Reply, questions: Sequence[Question]) -> tuple[list[Move], Reply]:
    """The clauses that put off or dismiss a question by its subject, and the reply without them."""
    spans = [
        (start, end)
        for start, end in clauses(reply)
        if not REPLIES["preamble"].fullmatch(reply.folded, start, end)
    ]
    remarks = {span: _remark(reply.folded[slice(*span)], questions) for span in spans}
    named = {span: move for span, move in remarks.items() if move and move.question}
    if remarks and all(remarks.values()):
        return [*named.values()] or [Defer(confidence=0.9)], replace(reply, text="")
    # Beside other words, "the deposit one" only leads up to them.
    named = {span: move for span, move in named.items() if not isinstance(move, Explain)}
    rest = reply.text
    for start, end in reversed(named):
        rest = rest[:start] + rest[end:]
    return [*named.values()], replace(reply, text=rest)


def pointed_at(reply: Reply, questions: Sequence[Question]) -> str:
    """The one of these questions that the reply does no more than name: "I meant the fine"."""
    picking = len(reply.text) <= _LONGEST and REPLIES["picking"].fullmatch(reply.folded.strip())
    if not picking or REPLIES["not_a_subject"].search(picking["subject"]):
        return ""
    wanted = terms(picking["subject"])
    found = [each.id for each in questions if wanted <= terms(f"{each.text} {each.about}")]
    is_bare = not REPLIES["number"].search(picking["subject"])
    return found[0] if wanted and is_bare and len(found) == 1 else ""


def _remark(clause: str, questions: Sequence[Question]) -> Defer | Dismiss | Explain | None:
    if len(clause) > _LONGEST:
        return None
    pointer = REPLIES["pointer"].search(clause)
    if pointer and len(found := _about(pointer["subject"], questions)) == 1:
        move = remark_on(found[0].id, found[0], clause.replace(pointer[0], ""))
        if isinstance(move, Defer | Dismiss | Explain):
            return move
    if not REPLIES["no_answer_on"].match(clause):
        return None
    unanswered = [each for each in questions if each.status == "open"]
    found = _about(REPLIES["no_answer"].sub(" ", clause), unanswered)
    return Defer(question=found[0].id if len(found) == 1 else "", confidence=0.9)


def _about(subject: str, questions: Sequence[Question]) -> list[Question]:
    """Those that share most with the words. An answered one is the likelier to be gone back to."""
    wanted = terms(subject)
    scores = {
        each.id: (len(wanted & terms(f"{each.text} {each.about}")), each.status != "open")
        for each in questions
        if each.in_scope and wanted & terms(f"{each.text} {each.about} {each.quote}")
    }
    best = max(scores.values(), default=None)
    return [each for each in questions if each.id in scores and scores[each.id] == best]


def _revisit(question: Question) -> AnyMove:
    is_open = question.status == "open"
    return Explain(question=question.id) if is_open else Reopen(question=question.id)
