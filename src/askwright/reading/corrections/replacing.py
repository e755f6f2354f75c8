"""Replaces an earlier answer, which is found by its old value, by its name or by its type."""

from collections.abc import Iterable
from dataclasses import replace

from askwright.language import LANGUAGES, Grammar, fold
from askwright.reading.corrections.lists import swapped
from askwright.reading.corrections.new_values import (
    KINDS,
    Proposal,
    exactly,
    holds,
    is_open,
    is_short_name,
    loosely,
)
from askwright.reading.corrections.remarks import Remark
from askwright.reading.corrections.targets import implied, mentioned, named
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.meaning.stance import is_negative
from askwright.reading.values import find_values

_WORDS = ("text", "phrase")
_BRIEF_CHARACTERS = 20


def by_old_value(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "29, not 28": the slots that hold 28."""
    old, new = remark.part(remark.old), remark.part(remark.new)
    earlier = expectation.earlier()
    proposals: list[Proposal | None] = []
    for slot in named(remark.target, earlier) or earlier:
        if isinstance(slot.value, list):
            proposals.append(swapped(remark, slot))
        elif holds(slot, old) and (slot.output.type not in _WORDS or is_short_name(new)):
            read = exactly if slot.output.type == "boolean" else loosely
            proposals.append(read(new, slot))
    return _made(proposals)


def by_name(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "change my age to 29" and "sorry, my name is Sam": the slots so named."""
    if remark.form != "change" and named(remark.target, expectation.slots):
        return []
    new = remark.part(remark.new)
    slots = named(remark.target, expectation.earlier())
    if remark.force == "plain":
        proposals = _made(loosely(new, slot) for slot in slots)
        is_safe = remark.form == "change" or all(map(_is_brief, slots))
        return proposals if is_safe else _doubted(proposals)
    # "Actually the problem is that I can't sleep" goes on with the story, and replaces nothing.
    return _made(loosely(new, slot) for slot in slots if is_short_name(new) and _is_brief(slot))


def by_type(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "I meant Friday" and "actually I'm 29": the slots that could take the value."""
    if _repairs_itself(remark) or (remark.force != "plain" and _answers(remark, expectation)):
        return []
    earlier, new = expectation.earlier(), remark.part(remark.new)
    subject = implied(remark.quote)
    if about := named(subject, earlier):
        if named(subject, expectation.slots):
            return []
        return _made(_told(remark, slot) for slot in about)
    if remark.force != "plain" and is_open(expectation) and _asks_for_value(expectation):
        return []
    proposals = _made(exactly(new, slot) for slot in earlier)
    # The 3 of "3 days" belongs to a duration, if there is one.
    proposals = [each for each in proposals if each.slot.output.type == "duration"] or proposals
    latest = [each for each in proposals if each.slot.at == earlier[0].at]
    if proposals:
        return _weighed(latest or proposals, remark, expectation, is_latest=bool(latest))
    return _flipped(remark, expectation) or _reworded(remark, expectation)


def _weighed(
    proposals: list[Proposal], remark: Remark, expectation: Expectation, *, is_latest: bool
) -> list[Proposal]:
    """A bare "actually" does not settle a yes or a no, nor reach far back from an open question."""
    if remark.force == "plain":
        return proposals
    if proposals[0].slot.output.type == "boolean":
        return _doubted(proposals) if is_latest and not is_open(expectation) else []
    return _doubted(proposals) if is_open(expectation) and not is_latest else proposals


def _told(remark: Remark, slot: Slot) -> Proposal | None:
    new = remark.part(remark.new)
    if slot.output.type not in _WORDS:
        return exactly(new, slot)
    return loosely(new, slot) if is_short_name(new) and _is_brief(slot) else None


def _flipped(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "actually I do smoke": the yes-or-no answers that the sentence contradicts."""
    said = remark.part(remark.new)
    if not said.grammar("corrections")["short_claim"].fullmatch(said.folded):
        return []
    if mentioned(remark.new, expectation.slots):
        return []
    value = not is_negative(said)
    slots = mentioned(remark.new, expectation.earlier())
    return [
        Proposal(slot, (value,), sure=remark.force == "plain")
        for slot in slots
        if slot.output.type == "boolean" and slot.value != value
    ]


def _reworded(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "I meant Leeds": the last answer, if it was of that sort."""
    earlier, new = expectation.earlier(), remark.part(remark.new)
    is_name = remark.new[0].isupper()
    if not is_short_name(new) or (
        remark.force != "plain" and (not is_name or is_open(expectation))
    ):
        return []
    if any(find_values(new, kind) for kind in set(KINDS.values())):
        return []
    latest = [slot for slot in earlier if slot.at == earlier[0].at]
    slots = [slot for slot in latest if slot.output.type in (*_WORDS, "choice") and _is_brief(slot)]
    proposals = _made(loosely(new, slot) for slot in slots)
    said = remark.part(remark.quote)
    is_introduced = said.grammar("corrections")["introduction"].search(said.folded)
    is_sure = remark.force == "plain" and (is_name or is_introduced)
    return proposals if is_sure else _doubted(proposals)


def _repairs_itself(remark: Remark) -> bool:
    """Whether the remark mends this same reply, as in "28, sorry, 29"."""
    before, new = remark.part(remark.reply.text[: remark.start]), remark.part(remark.new)
    if not any(map(str.isalnum, before.text)):
        return False
    kinds = [kind for kind in set(KINDS.values()) if find_values(new, kind)]
    return not kinds or any(find_values(before, kind) for kind in kinds)


def _answers(remark: Remark, expectation: Expectation) -> bool:
    """Whether the waiting question could take the value, unless the wording is about another."""
    if named(implied(remark.quote), expectation.earlier()):
        return False
    return any(exactly(remark.part(remark.new), slot) for slot in expectation.slots)


def _asks_for_value(expectation: Expectation) -> bool:
    asking = Grammar("corrections", LANGUAGES)["asks_for_value"]
    return bool(asking.search(fold(expectation.question)))


def _is_brief(slot: Slot) -> bool:
    """Whether little is lost by replacing the answer."""
    return slot.output.type != "text" or len(str(slot.value)) <= _BRIEF_CHARACTERS


def _made(proposals: Iterable[Proposal | None]) -> list[Proposal]:
    return [proposal for proposal in proposals if proposal]


def _doubted(proposals: list[Proposal]) -> list[Proposal]:
    return [replace(proposal, sure=False) for proposal in proposals]
