"""Takes the corrections out of a reply, one at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from askwright.reading.commands import Command, Correct, Unsure
from askwright.reading.corrections.lists import added_in_passing, change_lists
from askwright.reading.corrections.new_values import Proposal, as_doubt, doubted
from askwright.reading.corrections.remarks import Remark, find_remarks
from askwright.reading.corrections.replacing import by_name, by_old_value
from askwright.reading.corrections.restating import by_count, by_objection, by_type
from askwright.reading.corrections.targets import named
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.reply import Reply

_LONGEST_REPLY = 2_000
_MOST_CORRECTIONS = 4
_MOST_REMARKS = 12


def read_corrections(reply: Reply, expectation: Expectation) -> tuple[list[Command], Reply]:
    """The corrections in a reply, and the rest of it. A very long reply corrects nothing."""
    commands: list[Command] = []
    if len(reply.text) > _LONGEST_REPLY:
        return commands, reply
    earlier = cache(expectation.earlier)
    while len(commands) < _MOST_CORRECTIONS:
        found = _first(reply, replace(expectation, earlier=earlier))
        if found is None:
            break
        command, reply = found
        commands.append(command)
        if isinstance(command, Unsure):
            break
        earlier = cache(partial(_corrected, earlier(), command))
    return commands, reply


def _corrected(slots: Sequence[Slot], change: Correct) -> list[Slot]:
    """The earlier answers as they now stand, so that two changes to one list add up."""
    changed = change.name, change.at
    return [replace(s, value=change.value) if (s.name, s.at) == changed else s for s in slots]


def _first(reply: Reply, expectation: Expectation) -> tuple[Correct | Unsure, Reply] | None:
    for remark in islice(find_remarks(reply), _MOST_REMARKS):
        if not remark.new or not expectation.earlier():
            continue
        if remark.form == "change" and _names_free_text(remark, expectation):
            remark = remark.to_the_end()
        if proposals := _proposals(remark, expectation):
            # An open question would store whatever is left, even "lol".
            takes_all = any(slot.output.type == "text" for slot in expectation.slots)
            said = remark.with_afterthought() if takes_all else remark
            return _command(proposals, remark.quote), said.rest()
    return None


def _names_free_text(remark: Remark, expectation: Expectation) -> bool:
    slots = named(remark.target, expectation.earlier())
    return any(slot.output.type in ("text", "list") for slot in slots[:1])


def _proposals(remark: Remark, expectation: Expectation) -> list[Proposal]:
    if remark.form in ("add", "also", "remove"):
        return change_lists(remark, expectation)
    if remark.form == "besides":
        return added_in_passing(remark, expectation)
    if remark.old and (proposals := by_old_value(remark, expectation)):
        return proposals
    if remark.form == "change" and remark.target:
        # In "change York to Leeds" the old value stands where a name would.
        as_old = replace(remark, old=remark.target, target="")
        return by_old_value(as_old, expectation) or by_name(remark, expectation)
    if remark.form == "objection":
        return by_objection(remark, expectation)
    if remark.form == "count":
        return by_count(remark, expectation)
    if remark.force == "none":
        return []
    if remark.target:
        return by_name(remark, expectation)
    proposals = by_type(remark, expectation)
    # An old value that no answer holds casts doubt on which answer is meant.
    return doubted(proposals) if remark.old else proposals


def _command(proposals: list[Proposal], quote: str) -> Correct | Unsure:
    doubt = as_doubt(proposals, quote)
    first, *others = doubt.options
    return first if isinstance(first, Correct) and proposals[0].sure and not others else doubt
