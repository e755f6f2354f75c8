"""Changes an earlier list: adds to it, removes from it, or swaps an item."""

from dataclasses import replace
from typing import Any

from askwright.reading.answers import read_value
from askwright.reading.answers.lexicon import terms
from askwright.reading.corrections.new_values import Proposal, is_open, is_short_name, loosely, same
from askwright.reading.corrections.remarks import Remark
from askwright.reading.corrections.targets import named
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.reply import Reply


def change_lists(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """The lists that a remark which adds or removes could mean, each as it would then be."""
    change = _without if remark.form == "remove" else _with
    proposals = (change(remark, slot) for slot in _meant(remark, expectation))
    # "Include the kids" may well answer the question, unless the list was only just given.
    is_clear = bool(remark.target) or remark.form == "remove" or not is_open(expectation)
    latest = expectation.earlier()[0].at
    return [
        replace(each, sure=each.sure and (is_clear or each.slot.at == latest))
        for each in proposals
        if each
    ]


def added_in_passing(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """For "she is sneezing too": the latest list with that in it, unless it is the answer."""
    said, lists = remark.part(remark.quote), _meant(remark, expectation)
    if not lists or terms(said.text) & terms(expectation.question):
        return []
    slot, is_just_given = lists[0], lists[0].at == expectation.earlier()[0].at
    items = [item for item in _items(remark, slot) if not _among(remark, item, slot.value)]
    is_in_mind = is_just_given or bool(terms(said.text) & terms(slot.question))
    are_names = all(is_short_name(remark.part(str(item))) for item in items)
    signs = [is_in_mind, are_names, not remark.rest().text]
    if is_open(expectation):
        fits, is_sure = all(signs), False
    else:
        fits = sum(signs) > 1 and not _gives_value(said, expectation)
        is_sure = all(signs) and any(each.output.type != "boolean" for each in expectation.slots)
    return [Proposal(slot, ([*slot.value, *items],), is_sure)] if fits and items else []


def _gives_value(said: Reply, expectation: Expectation) -> bool:
    """Nearly any sentence leans to yes or no, so that alone does not count."""
    slots = (slot for slot in expectation.slots if slot.output.type != "boolean")
    return any(read_value(said, slot) for slot in slots)


def swapped(remark: Remark, slot: Slot) -> Proposal | None:
    """The list with the remark's old item replaced, if it has that item."""
    old = remark.part(remark.old)
    if not any(same(old, str(item)) for item in slot.value):
        return None
    if not (new := _items(remark, slot)):
        return None
    pieces = (new if same(old, str(item)) else [item] for item in slot.value)
    return Proposal(slot, (list(dict.fromkeys(item for piece in pieces for item in piece)),))


def _meant(remark: Remark, expectation: Expectation) -> list[Slot]:
    earlier = expectation.earlier()
    lists = [slot for slot in earlier if isinstance(slot.value, list)]
    if remark.target:
        return named(remark.target, lists)
    if remark.form == "remove":
        return lists
    if any(slot.output.type == "list" for slot in expectation.slots):
        return []
    just_given = [slot for slot in lists if slot.at == earlier[0].at]
    return just_given if just_given or remark.form == "also" else lists


def _with(remark: Remark, slot: Slot) -> Proposal | None:
    items = _items(remark, slot)
    if not remark.target and not all(is_short_name(remark.part(str(item))) for item in items):
        return None
    fresh = [item for item in items if not _among(remark, item, slot.value)]
    return Proposal(slot, ([*slot.value, *fresh],)) if items else None


def _without(remark: Remark, slot: Slot) -> Proposal | None:
    # An item may itself hold an "and".
    is_one_item = _among(remark, remark.new, slot.value)
    items = [remark.new] if is_one_item else _items(remark, slot)
    if items and all(_among(remark, item, slot.value) for item in items):
        return Proposal(slot, ([item for item in slot.value if not _among(remark, item, items)],))
    # "Forget French" speaks of "a bit of French", and "the TV is fine, take it off" of "TV".
    kept = [item for item in slot.value if not terms(str(item)) & terms(remark.new)]
    return Proposal(slot, (kept,), sure=False) if len(kept) == len(slot.value) - 1 else None


def _items(remark: Remark, slot: Slot) -> list[Any]:
    proposal = loosely(remark.part(remark.new), replace(slot, value=None))
    return list(proposal.values[0]) if proposal else []


def _among(remark: Remark, item: Any, items: list[Any]) -> bool:
    return any(same(remark.part(str(item)), str(each)) for each in items)
