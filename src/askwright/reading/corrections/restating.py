"""Finds the earlier answer for a new value that comes without a name or an old value."""

from askwright.reading.corrections.amending import renumbered, restated
from askwright.reading.corrections.new_values import (
    KINDS,
    WORDS,
    Proposal,
    asks,
    counted,
    doubted,
    exactly,
    is_brief,
    is_open,
    is_short_name,
    loosely,
    made,
    to_confirm,
)
from askwright.reading.corrections.remarks import Remark
from askwright.reading.corrections.targets import implied, mentioned, named
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.meaning.stance import is_negative
from askwright.reading.values import find_values


def by_type(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "I meant Friday" and "actually I'm 29": the slots that could take the value."""
    if _repairs_itself(remark):
        return doubted(_flipped(remark, expectation))
    said, earlier = remark.part(remark.quote), expectation.earlier()
    if amended := to_confirm(made([renumbered(remark.part(remark.new), earlier[0])])):
        return amended
    if remark.force != "plain" and _answers(remark, expectation):
        return []
    if remark.force == "plain" and said.grammar("corrections")["last_answer"].search(said.folded):
        latest = (slot for slot in earlier if slot.at == earlier[0].at)
        return doubted(made(loosely(remark.part(remark.new), slot) for slot in latest))
    subject = implied(remark.quote)
    if about := named(subject, earlier):
        if named(subject, expectation.slots):
            return []
        return made(_told(remark, slot) for slot in about)
    if remark.force != "plain" and is_open(expectation) and asks(expectation, "asks_for_value"):
        return []
    return (
        _described(remark, expectation)
        or _fitting(remark, expectation)
        or _flipped(remark, expectation)
        or _reworded(remark, expectation)
        or _renamed(remark, expectation)
    )


def by_objection(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "no, 4pm". Where a question waits the "no" may answer it, so the person is asked."""
    if _answers(remark, expectation):
        return []
    proposals = _described(remark, expectation)
    if not expectation.slots:
        return proposals or _fitting(remark, expectation) or _flipped(remark, expectation)
    earlier, new = expectation.earlier(), remark.part(remark.new)
    # "No, 4 hours" goes on to answer a question more often than "No, Saturday" does.
    last = earlier[0].at if is_open(expectation) and new.text.isdecimal() else None
    slots = [slot for slot in earlier if slot.output.type in ("date", "time") and last is None]
    slots += [slot for slot in earlier if slot.at == last]
    return to_confirm(proposals or made(exactly(new, slot) for slot in slots))


def by_count(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For a bare "3 adults", where it cannot be the answer."""
    if is_open(expectation) or _answers(remark, expectation):
        return []
    proposals = made(counted(remark.part(remark.new), slot) for slot in expectation.earlier())
    return to_confirm(proposals) if expectation.slots else proposals


def _described(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "3 adults" and "we arrive on the 10th": the slots whose own words come with the value."""
    earlier, new = expectation.earlier(), remark.part(remark.new)
    proposals = made(counted(new, slot) for slot in earlier)
    if len(proposals) == 1 or mentioned(remark.new, expectation.slots):
        return proposals if len(proposals) == 1 else []
    slots = (slot for slot in mentioned(remark.new, earlier) if slot.output.type in KINDS)
    proposals = made(loosely(new, slot) for slot in slots)
    if is_open(expectation):  # a whole sentence is more likely its answer
        return to_confirm(proposals) if is_short_name(new) else []
    return proposals


def _fitting(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """The slots of which the words are a value, those just answered before any other."""
    earlier, new = expectation.earlier(), remark.part(remark.new)
    is_plain, last = remark.force == "plain", earlier[0].at
    proposals = made(exactly(new, slot) for slot in earlier)
    # The 3 of "3 days" belongs to a duration, if there is one.
    durations = [each for each in proposals if each.slot.output.type == "duration"]
    texts = made(restated(new, slot) for slot in earlier if is_plain or slot.at == last)
    proposals = durations + texts or proposals
    latest = [each for each in proposals if each.slot.at == last]
    if is_plain or not proposals:
        return latest or proposals
    # A bare "actually" does not settle a yes or a no, nor reach far back from an open question.
    if (latest or proposals)[0].slot.output.type == "boolean":
        return [] if is_open(expectation) else doubted(latest)
    return latest or (doubted(proposals) if is_open(expectation) else proposals)


def _told(remark: Remark, slot: Slot) -> Proposal | None:
    new = remark.part(remark.new)
    if slot.output.type not in WORDS:
        return exactly(new, slot)
    return loosely(new, slot) if is_short_name(new) and is_brief(slot) else None


def _flipped(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "actually I do smoke": the yes-or-no answers that the sentence contradicts."""
    said = remark.part(remark.new)
    whole = remark.part(remark.quote)
    is_claim = whole.grammar("corrections")["short_claim"].search(whole.folded)
    if not is_claim or mentioned(remark.new, expectation.slots):
        return []
    value = not is_negative(said)
    return [
        Proposal(slot, (value,), sure=remark.force == "plain" or not expectation.slots)
        for slot in mentioned(remark.new, expectation.earlier())
        if slot.output.type == "boolean" and slot.value != value
    ]


def _reworded(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "I meant Leeds": the last answer, if it was of that sort."""
    earlier, new = expectation.earlier(), remark.part(remark.new)
    is_name, is_plain = remark.new[0].isupper(), remark.force == "plain"
    if not is_short_name(new) or not (is_plain or (is_name and not is_open(expectation))):
        return []
    if any(find_values(new, kind) for kind in set(KINDS.values())):
        return []
    latest = [slot for slot in earlier if slot.at == earlier[0].at]
    types = ("phrase", "choice", "text") if is_plain else ("phrase", "choice")
    slots = [slot for slot in latest if slot.output.type in types and is_brief(slot)]
    proposals = made(loosely(new, slot) for slot in slots)
    said = remark.part(remark.quote)
    is_introduced = said.grammar("corrections")["introduction"].search(said.folded)
    # Any words fit an open answer, so nothing shows that they were meant for it.
    is_text = any(slot.output.type == "text" for slot in slots)
    is_sure = is_plain and (is_name or is_introduced) and not is_text
    return proposals if is_sure else doubted(proposals)


def _renamed(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "it's a Siemens actually", which an open question would store: the earlier names."""
    said, new = remark.part(remark.quote), remark.part(remark.new)
    is_named = is_short_name(new) and new.text.split()[-1].istitle()
    if not is_named or not said.grammar("corrections")["introduction"].search(said.folded):
        return []
    if any(slot.output.type != "text" for slot in expectation.slots):
        return []
    names = (slot for slot in expectation.earlier() if slot.output.type == "phrase")
    return to_confirm(made(loosely(new, slot) for slot in names))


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
    new = remark.part(remark.new)
    return any(exactly(new, slot) or counted(new, slot) for slot in expectation.slots)
