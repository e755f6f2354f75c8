"""Finds lengths of time."""

from dataclasses import replace
from fractions import Fraction

from askwright.reading.values.found import Found, longest
from askwright.reading.values.numbers import quantities
from askwright.reading.values.numerals import readings, stored, whole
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
        if joined and (sign := _joining(last := joined[-1], part, text, words)):
            values = tuple(
                last.values[0] | {part.unit: sign * each[part.unit]} for each in part.values
            )
            joined[-1] = replace(last, end=part.end, values=values, sure=last.sure and part.sure)
        elif part.values:
            joined.append(part)
    return joined


def _part(match: Match, words: Vocabulary) -> Found:
    size, unit = words.of(match, "unit") or words.of(match, "unit", "unit_letter")
    counts = readings(captured(match, "low") or "", words) + quantities(match, words)
    sixtieths = enumerate(match.capturesdict().get("sixtieths", ()), 1)
    extra = sum(Fraction(whole(numeral, words), 60**place) for place, numeral in sixtieths)
    values = tuple({unit: (count + extra) * size} for count in counts)
    sure = not (has(match, "vague") or has(match, "doubt"))
    return Found("duration", *match.span(), values, sure, unit)


def _joining(last: Found, part: Found, text: str, words: Vocabulary) -> int:
    """1 for "an hour and ten minutes", -1 for "an hour less ten minutes", and otherwise 0."""
    if len(last.values) != 1 or not part.values or part.unit in last.values[0]:
        return 0
    sign = words.meaning("joiner", text[last.end : part.start].strip()) or 0
    return sign if seconds(last.values[0]) + sign * seconds(part.values[0]) > 0 else 0
