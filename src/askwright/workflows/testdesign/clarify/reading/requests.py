"""Replies that ask for something, and so answer nothing: a list, or a question by its subject."""

from collections.abc import Sequence

from askwright.reading.phrasing import respelled
from askwright.reading.reply import Reply
from askwright.workflows.testdesign.clarify.moves import AnyMove, Doubt, Explain, Move, Reopen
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
    revisit = REPLIES["revisiting"].fullmatch(said)
    if not revisit or REPLIES["number"].fullmatch(revisit["subject"]):
        return None
    found = _about(revisit["subject"], questions)
    meanings = [[_revisit(each)] for each in found[:_MOST_MEANINGS]]
    if len(meanings) > 1:
        return Doubt(meanings=meanings, quote=reply.text.strip(), confidence=0.5)
    return meanings[0][0] if meanings else Explain()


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
