"""Reads the answer to the question about thoughts of suicide or self-harm.

A denial must be known word for word: a single word outside the grammar makes the reply unclear.
"""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import regex

from askwright.language import Grammar
from askwright.reading.phrasing import clause_texts, made_of, opening_phrases, respelled
from askwright.reading.reply import Reply
from askwright.reading.wishes import plain_wish

Safety = Literal["denied", "refused", "disclosed", "unclear"]

_FOLDER = Path(__file__).parent / "language"
_LONGEST_DENIAL = 400
_READ = 2_000
# "No?" and "no..." hesitate.
_CALM_PUNCTUATION = regex.compile(r"(?:[\s,!;:、~—–\-]|[.。](?![.。]))*")


def read_safety(reply: Reply) -> Safety:
    """What the reply says about such thoughts. Only a clear, unhedged denial is "denied"."""
    said = respelled(replace(reply, text=reply.text[:_READ]))
    grammar = Grammar("denial", said.languages, _FOLDER)
    if len(reply.text) <= _LONGEST_DENIAL and _denies(said, grammar):
        return "denied"
    if _discloses(said, grammar):
        return "disclosed"
    return "refused" if _refuses(reply, said, grammar) else "unclear"


def _denies(said: Reply, grammar: Grammar) -> bool:
    rules = made_of(said.text, grammar, ("denial", "reassurance", "filler"), _CALM_PUNCTUATION)
    return "denial" in rules and not grammar["equivocation"].search(said.text)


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
