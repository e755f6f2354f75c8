"""Changes an earlier list: adds to it, removes from it, or swaps an item."""

from dataclasses import replace
from typing import Any

from askwright.reading.corrections.new_values import Proposal, is_open, is_short_name, loosely, same
from askwright.reading.corrections.remarks import Remark
from askwright.reading.corrections.targets import named
from askwright.reading.expectation import Expectation, Slot


def change_lists(remark: Remark, expectation: Expectation) -> list[Proposal]:
    """The lists that a remark which adds or removes could mean, each as it would then be."""
    change = _without if remark.form == "remove" else _with
    proposals = (change(remark, slot) for slot in _meant(remark, expectation))
    # "Include the kids" may well answer the question, unless the list was only just given.
    is_clear = bool(remark.target) or remark.form == "remove" or not is_open(expectation)
    latest = expectation.earlier()[0].at
    return [replace(each, sure=is_clear or each.slot.at == latest) for each in proposals if each]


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
    if not items or not all(_among(remark, item, slot.value) for item in items):
        return None
    return Proposal(slot, ([item for item in slot.value if not _among(remark, item, items)],))


def _items(remark: Remark, slot: Slot) -> list[Any]:
    proposal = loosely(remark.part(remark.new), replace(slot, value=None))
    return list(proposal.values[0]) if proposal else []


def _among(remark: Remark, item: Any, items: list[Any]) -> bool:
    return any(same(remark.part(str(item)), str(each)) for each in items)
