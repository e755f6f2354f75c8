"""Replaces an earlier answer that a remark points to, by its old value or by its name."""

from askwright.reading.corrections.amending import amended
from askwright.reading.corrections.lists import swapped
from askwright.reading.corrections.new_values import (
    KINDS,
    WORDS,
    Proposal,
    asks,
    counted,
    doubted,
    exactly,
    holds,
    is_brief,
    is_open,
    is_short_name,
    loosely,
    made,
)
from askwright.reading.corrections.remarks import Remark
from askwright.reading.corrections.targets import mentioned, named
from askwright.reading.expectation import Expectation, Slot


def by_old_value(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "29, not 28": the slots that hold 28, or else those whose answer has a 28 in it."""
    old, new = remark.part(remark.old), remark.part(remark.new)
    slots = named(remark.target, expectation.earlier()) or expectation.earlier()
    if proposals := made(_replaced(remark, slot, expectation) for slot in slots):
        return proposals
    proposals = made(amended(old, new, slot) for slot in slots)
    return doubted(proposals) if remark.force == "none" else proposals


def _replaced(remark: Remark, slot: Slot, expectation: Expectation) -> Proposal | None:
    old, new = remark.part(remark.old), remark.part(remark.new)
    if isinstance(slot.value, list):
        return swapped(remark, slot)
    if not holds(slot, old) or (slot.output.type in WORDS and not is_short_name(new)):
        return None
    # "I only sleep 5, not 8" answers an open question, even if some answer was 8.
    may_be_answer = slot.output.type in KINDS and remark.force == "none" and is_open(expectation)
    if may_be_answer or slot.output.type == "boolean":
        return exactly(new, slot) or counted(new, slot)
    return loosely(new, slot)


def by_name(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "change my age to 29" and "sorry, my name is Sam": the slots so named."""
    is_invited = asks(expectation, "asks_for_corrections")
    if remark.form != "change" and named(remark.target, expectation.slots):
        return []
    new = remark.part(remark.new)
    slots = named(remark.target, expectation.earlier())
    if remark.force == "plain":
        proposals = made(loosely(new, slot) for slot in slots)
        is_safe = remark.form == "change" or all(map(is_brief, slots))
        return proposals if is_safe else doubted(proposals)
    # "Actually the problem is that I can't sleep" goes on with the story, and replaces nothing.
    texts = [
        slot
        for slot in mentioned(remark.target, slots)
        if slot.output.type == "text" and (is_invited or (is_short_name(new) and is_brief(slot)))
    ]
    others = [slot for slot in slots if slot.output.type != "text" and is_short_name(new)]
    proposals = made(loosely(new, slot) for slot in others or texts)
    return proposals if others else doubted(proposals)
