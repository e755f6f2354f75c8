"""Candidates for a weight or a length that is asked for in one unit."""

from collections.abc import Iterator

from askwright.reading.answers.candidates import NAMED, Candidate
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage
from askwright.reading.expectation import Slot

_GRAMS = {"kg": 1_000, "gram": 1, "jin": 500, "lb": 453.592, "ounce": 28.35, "stone": 6_350.29}
_METRES = {"km": 1_000, "metre": 1, "cm": 0.01, "mile": 1_609.34, "foot": 0.3048, "inch": 0.0254}


def unit_asked_for(slot: Slot, *, alone: bool) -> str:
    """The unit of a slot's number, or "". The question tells it only if the slot is `alone`."""
    is_number = slot.output.type in ("integer", "number")
    return Need(slot, slot.question, alone).measure if is_number else ""


def unit_at(passage: Passage, position: int) -> tuple[str, int] | None:
    """The unit that comes next after the position, and where it ends."""
    start = position + passage.folded.startswith(" ", position)
    units = passage.reply.grammar("subjects")
    matches = ((unit, units[unit].match(passage.folded, start)) for unit in _GRAMS | _METRES)
    return next(((unit, match.end()) for unit, match in matches if match), None)


def measured(passage: Passage, need: Need, amount: Candidate) -> Candidate | None:
    """An amount with a unit, in the slot's own unit. One that was converted is to be confirmed."""
    unit, end = unit_at(passage, amount.end) or ("", amount.end)
    sizes = _GRAMS if need.measure in _GRAMS else _METRES
    if unit not in sizes:
        return None
    half = passage.precedes(passage.cues["and_a_half"], end) / 2
    values = tuple(value + half for value in amount.values)
    if unit != need.measure:
        places = 0 if need.output.type == "integer" else 2
        values = tuple(round(each * sizes[unit] / sizes[need.measure], places) for each in values)
    return Candidate(*amount.span, values, NAMED + 1, amount.sure and unit == need.measure)


def unnumbered(passage: Passage, need: Need) -> Iterator[Candidate]:
    """Amounts without a numeral: "half a kilo", "a mile"."""
    for amount, rule in ((0.5, "half_of"), (1, "one_of")):
        for span in passage.matches(passage.cues[rule], 0, len(passage.text)):
            if found := measured(passage, need, Candidate(*span, (amount,))):
                yield found.weighed(-2)  # only where no numeral was found
                return
