"""One reading a turn: exact forms, else the built-in reader, then the LLM if there is one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from askwright.llm import Consultation
from askwright.reading.commands import Chosen, Command, Fired, Reading, Request
from askwright.reading.exact import read_exact
from askwright.reading.expectation import Expectation
from askwright.reading.lane import in_lane
from askwright.reading.reply import Reply


async def read(
    reply: Reply,
    expectation: Expectation,
    llm: Consultation | None = None,
    offer: Sequence[tuple[str, dict[str, Any]]] = (),
) -> Reading:
    """Read a reply. `offer` holds the label and command of each meaning just put to the person."""
    exact = None
    if offer:
        from askwright.reading.offers import take_up

        exact = take_up(_without_encoder(reply), expectation, offer)
    if exact is None:
        exact = read_exact(reply, expectation)
    if exact is not None:
        return Reading(reader="exact", commands=_by_phrases(reply, expectation) + exact)

    # Exact replies, and so `--help` and the first question, never pay for these imports.
    from askwright.reading.built_in import read_built_in, read_interruption
    from askwright.reading.by_model import read_by_model

    earlier, later = cache(expectation.earlier), cache(expectation.later)
    expectation = replace(expectation, earlier=earlier, later=later)
    if expectation.reader:
        interruption = await in_lane(read_interruption, reply, expectation)
        return interruption or await expectation.reader(reply)
    reading = await in_lane(read_built_in, reply, expectation)
    has_work_for_llm = expectation.waiting_for == "answer" or expectation.watches
    # A watch that has fired must not wait for a model, nor depend on one.
    if llm and has_work_for_llm and reading.reader != "exact" and not reading.of(Fired):
        return await read_by_model(reply, expectation, reading, llm) or reading
    return reading


async def read_after_pause(
    reply: Reply, expectation: Expectation, llm: Consultation | None
) -> Reading:
    """No question is on show, so "I am back" or "OK" answers nothing and opens no gate."""
    from askwright.reading.wishes import is_return
    from askwright.reading.yes_no import plain_yes_no

    again = Request(wish="repeat", quote=reply.text.strip())
    if plain_yes_no(reply) or is_return(reply):
        return Reading(reader="exact", commands=[again])
    reading = await read(reply, expectation, llm)
    if reading.of(Chosen):
        return Reading(reader=reading.reader, commands=[*reading.of(Fired), again])
    return reading


def _by_phrases(reply: Reply, expectation: Expectation) -> list[Command]:
    if not expectation.watches:
        return []
    from askwright.reading.situations import find_situations

    return [*find_situations(_without_encoder(reply), expectation.watches)]


def _without_encoder(reply: Reply) -> Reply:
    return replace(reply, encoder=lambda: None)
