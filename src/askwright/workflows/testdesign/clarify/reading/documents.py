"""Replies with the shape of a document: a pasted text, or a numbered list."""

import regex

from askwright.reading.reply import Reply
from askwright.workflows.testdesign.clarify.moves import Doubt, Move, Resolve, Supply
from askwright.workflows.testdesign.clarify.reading.numbered import listed_answers
from askwright.workflows.testdesign.clarify.wording import REPLIES
from askwright.workflows.testdesign.model import Analysis

_MARKUP = regex.compile(r"(?m)^(?:#{1,6} \S|\|.*\|[ \t]*$)")
_LONG = 700
_OPENING = 120
_TERSE = 25


def is_document(reply: Reply) -> bool:
    """Whether it is too long, or too formal, to be a remark."""
    return len(reply.text) > _LONG or bool(_MARKUP.search(reply.text))


def read_document(reply: Reply, analysis: Analysis) -> Move | None:
    """The move of such a reply. None for other replies, and for answers by id."""
    text = reply.text.strip()
    if is_document(reply):
        has_answers = REPLIES["labelled_answer"].search(reply.folded, 0, _OPENING)
        return None if has_answers else Supply(quote=text)
    answers = listed_answers(reply, analysis.questions)
    if not answers or REPLIES["question_id"].search(reply.folded):
        return None
    if all(len(each.quote) <= _TERSE for each in answers) and not _may_be_steps(reply):
        return None
    flows = [q.id for q in analysis.questions if (q.kind, q.status) == ("flow", "open")]
    if flows and _may_be_steps(reply):
        return Resolve(question=flows[0], quote=text, confidence=0.8)
    return Doubt(meanings=[answers, [Supply(quote=text)]], confidence=0.5)


def _may_be_steps(reply: Reply) -> bool:
    return len(REPLIES["step"].findall(reply.folded)) > 1
