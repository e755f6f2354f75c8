"""Reads a reply to the welcome: facts, something to analyse, or neither."""

from askwright.reading.reply import Reply
from askwright.workflows.testdesign.clarify.gate import plain_agreement
from askwright.workflows.testdesign.clarify.moves import Aside, Explain, Move, Proceed, Supply
from askwright.workflows.testdesign.clarify.reading.directives import read_facts
from askwright.workflows.testdesign.clarify.reading.documents import is_document
from askwright.workflows.testdesign.clarify.reading.intents import rank_intents
from askwright.workflows.testdesign.clarify.terms import terms
from askwright.workflows.testdesign.clarify.wording import REPLIES

_REMARK = 120
_HEAD = 600
_ENOUGH_TERMS = 2
_CLEAR = 0.6
_NO_MATERIAL: dict[str, type[Move]] = {
    "off_topic": Aside,
    "need_more_clarify": Explain,
    "confirm_proceed": Proceed,
    "accept_risk": Proceed,
}


def read_opening(reply: Reply) -> list[Move]:
    """At least one move."""
    if is_document(reply):
        # The facts stay in the text, so that its lines keep their numbers.
        facts, _ = read_facts(Reply(reply.text[:_HEAD].rpartition("\n")[0]))
        return [Supply(quote=reply.text), *facts]
    facts, rest = read_facts(reply)
    move = _move(rest)
    return [move, *facts] if isinstance(move, Supply) else facts or [move]


def _move(reply: Reply) -> Move:
    text = reply.text.strip(" \n,;.，；。" if reply.text[:1] in ",;.，；。" else " \n")
    if len(text) > _REMARK or REPLIES["requirement"].search(reply.folded):
        return Supply(quote=text)
    if plain_agreement(text):
        return Proceed()
    if text.endswith(("?", "？")):
        return Explain(confidence=_CLEAR)
    for intent, confidence in rank_intents(reply)[:1]:
        if intent in _NO_MATERIAL and confidence >= _CLEAR:
            return _NO_MATERIAL[intent](confidence=confidence)
    is_enough = len(terms(text)) >= _ENOUGH_TERMS
    return Supply(quote=text, confidence=0.8) if is_enough else Aside(confidence=_CLEAR)
