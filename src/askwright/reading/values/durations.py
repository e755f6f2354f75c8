"""Finds lengths of time."""

from dataclasses import replace
from fractions import Fraction

from askwright.reading.values.found import Found, longest
from askwright.reading.values.numerals import amounts, readings, stored, whole
from askwright.reading.values.vocabulary import Match, Vocabulary, captured, has

DAY = 86_400
SECONDS = {
    "second": 1, "minute": 60, "hour": 3_600,
    "day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY,
}  # fmt: skip

Stretch = dict[str, Fraction]
"""How many of each unit. Units are kept apart because calendar months differ in length."""


def find_durations(text: str, words: Vocabulary) -> list[Found]:
    """The durations of a folded text, in seconds."""
    return [
        replace(found, values=tuple(stored(seconds(each)) for each in found.values))
        for found in find_stretches(text, words)
    ]


def seconds(stretch: Stretch) -> Fraction:
    """The length of a stretch, with months of 30 days and years of 365."""
    return sum((count * SECONDS[unit] for unit, count in stretch.items()), Fraction(0))


def find_stretches(text: str, words: Vocabulary) -> list[Found]:
    """The durations of a folded text, each value being a Stretch."""
    matches = words.matches("stretch", words.without("not_a_duration", text))
    joined: list[Found] = []
    for part in longest(_part(match, words) for match in matches):
        if joined and _continues(last := joined[-1], part, text, words):
            values = tuple(last.values[0] | each for each in part.values)
            joined[-1] = replace(last, end=part.end, values=values, sure=last.sure and part.sure)
        elif part.values:
            joined.append(part)
    return joined


def _part(match: Match, words: Vocabulary) -> Found:
    size, unit = words.of(match, "unit") or words.of(match, "unit", "unit_letter")
    if has(match, "amount"):
        counts = readings(captured(match, "low") or "", words) + amounts(match, words)
    else:
        count = Fraction(words.of(match, "portion") or words.of(match, "vague") or 1)
        counts = [count + Fraction(1, 2) if has(match, "and_a_half") else count]
    extra = Fraction(words.of(match, "extra", "portion") or 0)
    if minutes := captured(match, "minutes"):
        extra += Fraction(whole(minutes, words), 60)
    values = tuple({unit: (count + extra) * size} for count in counts)
    sure = not (has(match, "vague") or has(match, "doubt"))
    return Found("duration", *match.span(), values, sure, unit)


def _continues(last: Found, part: Found, text: str, words: Vocabulary) -> bool:
    """Whether the part adds to the last one, as in "an hour and ten minutes"."""
    return (
        len(last.values) == 1
        and bool(part.values)
        and part.unit not in last.values[0]
        and words.meaning("joiner", text[last.end : part.start].strip()) is not None
    )
