"""Reads the words around figures as the edges of ranges."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from askwright.workflows.testdesign.analysis.extraction.quantities import Quantity, quantities_in
from askwright.workflows.testdesign.analysis.text import Match, Text
from askwright.workflows.testdesign.model import Bound

Cue = Literal["at_most", "at_least", "less", "more", "reaches"]

_CUES: tuple[Cue, ...] = ("at_most", "at_least", "less", "more", "reaches")
_NEGATED: dict[Cue, Cue] = {"more": "at_most", "less": "at_least", "reaches": "less"}
_WINDOW = 70


@dataclass(frozen=True)
class Range:
    """The values that a phrase describes."""

    low: Bound | None
    high: Bound | None
    quantity: Quantity
    start: int
    end: int
    compares: bool = False
    """True for "over 5", which describes a case; false for "at most 5", which sets a rule."""
    unclear: bool = False


def ranges_in(words: Text) -> tuple[Range, ...]:
    """The ranges in order. "At least 5 and at most 9" is one."""
    return _ranges(words.text, words.language)


@lru_cache(maxsize=20_000)
def _ranges(text: str, language: str) -> tuple[Range, ...]:
    words = Text(text, language)
    found: list[Range] = []
    figures = list(quantities_in(words))
    while figures:
        first = figures.pop(0)
        if figures and (span := _span(words, first, figures[0])):
            found.append(span)
            figures.pop(0)
        elif edge := _edge(words, first):
            joined = _joined(words, found[-1], edge) if found else None
            found[len(found) - bool(joined) :] = [joined or edge]
    # Several exact lengths describe the parts of a format, not a limit.
    exact = [each for each in found if each.low == each.high]
    return tuple(each for each in found if len(exact) < 2 or each not in exact)


def _span(words: Text, first: Quantity, last: Quantity) -> Range | None:
    link, before = words[first.end : last.start], words[: first.start][-_WINDOW:]
    between = before.find("limits.between") or words[last.end :].opens("limits.between_after")
    linked = link.opens("limits.link") or (between and link.opens("limits.between_link"))
    if not linked or first.amount >= last.amount or before.find("limits.changes"):
        return None
    after = words[last.end :][:_WINDOW]
    neither = after.opens("limits.exclusive") and not link.opens("limits.inclusive")
    low = Bound(value=first.value, inclusive=not neither and not link.find("limits.exclusive"))
    top_out = neither or link.find("limits.short_of") or after.opens("limits.top_exclusive")
    high = Bound(value=last.value, inclusive=not top_out)
    if first.scale == last.scale and first.factor != last.factor:
        high = high.model_copy(update={"value": last.amount / first.factor})
        last = replace(first, end=last.end)
    quantity = last if last.unit else first
    # "Between 1 and 15 items" is read as including both ends.
    unclear = bool(between) and quantity.measure not in ("count", "length")
    unclear = unclear and not words.find("limits.edge_word")
    return Range(low, high, quantity, first.start, last.end, unclear=unclear)


def _edge(words: Text, figure: Quantity) -> Range | None:
    start = max(words.clause_span(figure.start)[0], figure.start - _WINDOW)
    before, after = words[start : figure.start], words[figure.end :][:_WINDOW]
    cue, opening, end = _cue(before, after)
    if cue is None:
        if figure.measure == "length" and not before.find("limits.not_exact"):
            exact = Bound(value=figure.value)
            return Range(exact, exact, figure, figure.start, figure.end)
        return None
    compares = cue in _NEGATED or bool(end and after.opens("limits.compares_after"))
    if cue in _NEGATED and (negation := _negation(before[:opening])):
        cue, compares = _NEGATED[cue], False
        opening = negation.start() if negation.end() >= opening - 1 else opening
    inclusive = cue not in ("less", "more") or bool(after.opens("limits.inclusive"))
    if after.opens("limits.exclusive") or after[end:].opens("limits.exclusive"):
        inclusive = False
    bound = Bound(value=figure.value, inclusive=inclusive)
    low, high = (None, bound) if cue in ("at_most", "less") else (bound, None)
    unclear = bool(after.opens("limits.unclear_after")) and not words.find("limits.edge_word")
    return Range(low, high, figure, start + opening, figure.end + end, compares, unclear)


def _negation(before: Text) -> Match | None:
    """The "cannot" of "cannot be used if it is under $5" is no part of the comparison."""
    found = before.find_all("limits.negation")
    return next((each for each in found if not before[each.end() :].find("sentences.if")), None)


def _cue(before: Text, after: Text) -> tuple[Cue | None, int, int]:
    """The kind of edge, where its words start before the figure, and where they end after it."""
    leading = before.find("limits.cue_before")
    opening = leading.start() if leading else len(before.text)
    for match in (after.opens("limits.cue_after"), leading):
        for cue in _CUES if match else ():
            if match and match.groupdict().get(cue) is not None:
                return cue, opening, 0 if match is leading else match.end()
    return None, 0, 0


def _joined(words: Text, one: Range, other: Range) -> Range | None:
    low, high = (one, other) if one.low else (other, one)
    if not (low.low and high.high) or low.high or high.low:
        return None
    first, last = low.quantity, high.quantity
    alike = first.scale == last.scale or not (first.unit and last.unit)
    if not alike or not words[one.end : other.start].opens("limits.joins"):
        return None
    quantity = first if first.unit else last
    top = last.amount / quantity.factor if last.unit else last.value
    if low.low.value >= top:
        return None
    upper = Bound(value=top, inclusive=high.high.inclusive)
    return Range(low.low, upper, quantity, one.start, other.end, one.compares and other.compares)
