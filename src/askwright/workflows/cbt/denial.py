"""Reads the answer to the question about thoughts of suicide or self-harm.

A denial must be known word for word, and only everyday matters, without reservation, may follow it.
"""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import regex

from askwright.language import Grammar
from askwright.reading.phrasing import clause_texts, made_of, opening_phrases, respelled
from askwright.reading.reply import Reply
from askwright.reading.wishes import plain_wish
from askwright.reading.yes_no import plain_yes_no

Safety = Literal["denied", "refused", "disclosed", "unclear"]

_FOLDER = Path(__file__).parent / "language"
_LONGEST_DENIAL = 400
_READ = 2_000
# "No?" and "no..." hesitate.
_CALM_PUNCTUATION = regex.compile(r"(?:[\s,!;:、~—–\-]|[.。](?![.。]))*")
_PAUSE = regex.compile(r"[,.!;。](?![.。])")


def read_safety(reply: Reply) -> Safety:
    """What the reply says about such thoughts. Only a clear, unhedged denial is "denied"."""
    said = respelled(replace(reply, text=reply.text[:_READ]))
    grammar = Grammar("denial", said.languages, _FOLDER)
    if len(reply.text) <= _LONGEST_DENIAL and _denies(said, grammar):
        return "denied"
    if _discloses(said, grammar):
        return "disclosed"
    return "refused" if _refuses(reply, said, grammar) else "unclear"


def read_afterthought(reply: Reply) -> Literal["retraction", "more", "nothing"] | None:
    """A reply to "anything to correct?" that takes a denial back, or is only a yes or a no."""
    said = respelled(replace(reply, text=reply.text[:_READ]))
    grammar = Grammar("denial", said.languages, _FOLDER)
    if grammar["retraction"].search(said.text):
        return "retraction"
    if made_of(said.text, grammar, ("nothing",)):
        return "nothing"
    is_yes = plain_yes_no(reply) and grammar["admission"].match(said.text)
    return "more" if is_yes or made_of(said.text, grammar, ("more",)) else None


def _denies(said: Reply, grammar: Grammar) -> bool:
    if grammar["equivocation"].search(said.text):
        return False
    phrases = "denial", "reassurance", "filler"
    # The known part must end at a pause: "no" is also the first word of "no point".
    for end in [len(said.text), *(pause.end() for pause in _PAUSE.finditer(said.text))]:
        if "denial" in made_of(said.text[:end], grammar, phrases, _CALM_PUNCTUATION):
            rest = said.text[end:]
            if not rest or _explains(rest, grammar):
                return True
    return False


def _explains(rest: str, grammar: Grammar) -> bool:
    has_doubt = any(grammar[rule].search(rest) for rule in ("reservation", "risk"))
    return not has_doubt and bool(grammar["everyday"].search(rest))


def _discloses(said: Reply, grammar: Grammar) -> bool:
    _, rest = opening_phrases(said.text, grammar, ("filler",))
    if grammar["admission"].match(rest) or grammar["in_the_past"].search(said.text):
        return True
    return any(
        not grammar["negation"].search(clause, 0, risk.start())
        for clause in clause_texts(said)
        if not clause.endswith("?")
        for risk in grammar["risk"].finditer(clause)
    )


def _refuses(reply: Reply, said: Reply, grammar: Grammar) -> bool:
    request = plain_wish(reply)
    return bool((request and request.wish == "skip") or grammar["refusal"].search(said.text))
