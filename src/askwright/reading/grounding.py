"""Keeps of an LLM's claims only what the words of the reply bear out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from askwright.language import fold
from askwright.reading.answers import read_value
from askwright.reading.commands import (
    Answer,
    Command,
    Correct,
    Fired,
    Incomplete,
    Reading,
    Request,
    Unsure,
    Wish,
)
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.reply import Reply
from askwright.reading.situations import is_conceivable
from askwright.script.forms import stored_form

_LONGEST_PHRASE = 40
_LONGEST_WISH = 120
"""In bytes of UTF-8. A longer reply to an open question is an answer, whatever a model says."""


class Claim(BaseModel):
    """A value that the LLM finds in the reply."""

    name: str
    value: Any = None
    quote: str = ""


class Claims(BaseModel):
    """The LLM's whole output."""

    intent: Literal["answer", "correct"] | Wish
    values: list[Claim] = []
    complete: bool = True
    situation: str | None = None


def ground(
    claims: Claims,
    reply: Reply,
    expectation: Expectation,
    earlier: Sequence[Slot],
    built_in: Reading,
) -> list[Command]:
    """The commands that follow from the claims, set against the built-in reading."""
    fired: list[Command] = [
        Fired(watch=watch.watch_id, quote=reply.text.strip())
        for watch in expectation.watches
        if watch.watch_id == claims.situation and is_conceivable(reply, watch)
    ]
    if expectation.waiting_for != "answer" or built_in.of(Correct):
        return fired + built_in.commands
    if claims.intent == "correct" and (corrections := _corrections(claims, reply, earlier)):
        return fired + corrections
    answers = _answers(claims, reply, expectation, built_in)
    if claims.intent != "answer" and claims.intent != "correct":
        return fired + _wish(claims.intent, reply, expectation, built_in)
    if not answers:
        return fired + built_in.commands
    return fired + answers + ([Incomplete()] if expectation.exit and not claims.complete else [])


def _wish(wish: Wish, reply: Reply, expectation: Expectation, built_in: Reading) -> list[Command]:
    """Nothing is dropped, skipped or stopped on a model's word alone."""
    request = Request(wish=wish, quote=reply.text.strip())
    answers = built_in.of(Answer)
    if built_in.wish:
        return built_in.commands
    if not answers:
        is_harmless = wish not in ("stop", "pause", "back", "skip")
        doubts = [option for unsure in built_in.of(Unsure) for option in unsure.options]
        if is_harmless and Request(wish="aside", quote=request.quote) in doubts:
            return [request]
        return built_in.commands or [request if is_harmless else Unsure(options=[request])]
    if _is_open(expectation) and len(reply.text.encode()) <= _LONGEST_WISH:
        if wish in ("aside", "why", "privacy", "repeat", "help") and reply.folded.rstrip().endswith(
            "?"
        ):
            return [request]
        if wish in ("stop", "pause", "back", "skip"):
            return [Unsure(options=[request, answers[0]])]
    return built_in.commands


def _answers(
    claims: Claims, reply: Reply, expectation: Expectation, built_in: Reading
) -> list[Command]:
    recognised = {answer.name: answer for answer in built_in.of(Answer)}
    if _is_open(expectation):
        return built_in.commands if recognised else []  # an open answer is kept whole
    slots = {slot.name: slot for slot in expectation.slots}
    found: dict[str, Answer | Unsure] = {}
    for claim in claims.values:
        if slot := slots.pop(claim.name, None):
            claimed, rival = _backed(claim, reply, slot), recognised.get(claim.name)
            if rival is None:
                claimed = _alone(claimed, reply, slot, built_in)
            if settled := _settle(claimed, rival, slot):
                found[claim.name] = settled
    sure = [each for each in (recognised | found).values() if isinstance(each, Answer)]
    unsure = [each for each in found.values() if isinstance(each, Unsure)]
    return [*_one_piece_each(sure), *unsure[:1]]


def _alone(
    claimed: Answer | Unsure | None, reply: Reply, slot: Slot, built_in: Reading
) -> Answer | Unsure | None:
    """What becomes of a claim where the built-in reader has no answer."""
    if built_in.wish or not isinstance(claimed, Answer):
        return None if built_in.wish else claimed
    for doubt in built_in.of(Unsure):
        guesses = [
            each.value
            for each in doubt.options
            if isinstance(each, Answer) and each.name == slot.name
        ]
        if guesses:
            return claimed if guesses == [claimed.value] else doubt
    if slot.output.type == "phrase" and len(claimed.value) > 0.8 * len(reply.text.strip()):
        is_brief = len(reply.text.encode()) <= _LONGEST_PHRASE
        return Unsure(options=[claimed]) if is_brief else None  # it has extracted nothing
    is_inferred = slot.output.type in ("boolean", "choice")
    return Unsure(options=[claimed]) if is_inferred else claimed


def _is_open(expectation: Expectation) -> bool:
    return [slot.output.type for slot in expectation.slots] == ["text"]


def _backed(claim: Claim, reply: Reply, slot: Slot) -> Answer | Unsure | None:
    """The claim as an answer, if the reply has its words. A recogniser has the last word."""
    type = slot.output.type
    quote = _as_written(claim.quote, reply) or _as_written(str(claim.value), reply)
    if not quote:
        return None
    answer = Answer(name=slot.name, at=slot.at, value=quote, quote=quote)
    if type == "text":
        return answer
    value = None
    with suppress(ValueError):
        value = stored_form(slot.output, claim.value)
    if type in ("phrase", "list"):
        items = [_as_written(item, reply) for item in (value if type == "list" else [value]) or []]
        value = None if not items or not all(items) else items if type == "list" else items[0]
        return None if value is None else answer.model_copy(update={"value": value})
    if recognised := read_value(replace(reply, text=quote), slot):
        return recognised
    if value is None:
        return None
    answer = answer.model_copy(update={"value": value})
    # A model may tell a yes or a choice from indirect words, but its arithmetic is not trusted.
    return answer if type in ("boolean", "choice") else Unsure(options=[answer])


def _settle(
    claimed: Answer | Unsure | None, rival: Answer | None, slot: Slot
) -> Answer | Unsure | None:
    """Where the LLM and the built-in reader differ: the recogniser's value, or else a question."""
    if not isinstance(claimed, Answer) or rival is None:
        return rival or claimed
    if claimed.value == rival.value or slot.output.type == "text":
        return claimed
    if _overlap(claimed, rival):
        return rival
    return Unsure(options=[rival, claimed])


def _corrections(claims: Claims, reply: Reply, earlier: Sequence[Slot]) -> list[Command]:
    slots = {slot.name: slot for slot in earlier}
    for claim in claims.values:
        slot = slots.get(claim.name)
        backed = _backed(claim, reply, slot) if slot else None
        answer = backed.options[0] if isinstance(backed, Unsure) else backed
        if slot and isinstance(answer, Answer) and answer.value != slot.value:
            correct = Correct(name=slot.name, at=slot.at, value=answer.value, quote=answer.quote)
            is_checked = answer is backed and slot.output.type not in ("text", "phrase", "list")
            return [correct if is_checked else Unsure(options=[correct])]
    return []


def _one_piece_each(answers: list[Answer]) -> list[Answer]:
    """Of two answers that are the same value from the same words, keep the first."""
    kept: list[Answer] = []
    for answer in answers:
        if not any(answer.value == other.value and _overlap(answer, other) for other in kept):
            kept.append(answer)
    return kept


def _overlap(one: Answer, other: Answer) -> bool:
    return one.quote in other.quote or other.quote in one.quote


def _as_written(words: str | None, reply: Reply) -> str | None:
    """These words as the reply spells them, if it has them."""
    needle = fold(words or "").strip()
    start = reply.folded.find(needle) if needle else -1
    return reply.text[start : start + len(needle)] if start >= 0 else None
