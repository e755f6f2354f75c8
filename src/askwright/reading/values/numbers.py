"""Finds numbers, with what they count."""

from dataclasses import replace
from fractions import Fraction

from askwright.reading.reply import Reply
from askwright.reading.values.found import Found, longest
from askwright.reading.values.numerals import amounts, readings, stored, whole
from askwright.reading.values.vocabulary import Match, Vocabulary, captured, has


def find_numbers(reply: Reply, words: Vocabulary) -> list[Found]:
    """The numbers of a reply. A range is one number with two values."""
    text = reply.folded
    matches = words.matches("number", words.without("not_a_number", text))
    numbers = longest(_number(match, text, words) for match in matches)
    scaled = [_scaled(number, reply.text, words) for number in numbers if number.values]
    return _with_ranges(longest(scaled), text, words)


def _scaled(number: Found, written: str, words: Vocabulary) -> Found:
    """The number with the capital letter that multiplies it, as in "10M"."""
    if not (suffix := words.after("capital_multiple", written, number.end)):
        return number
    values = tuple(stored(Fraction(str(value)) * suffix[0]) for value in number.values)
    return replace(number, end=suffix[1], values=values)


def _number(match: Match, text: str, words: Vocabulary) -> Found:
    values = tuple(map(stored, quantities(match, words)))
    sure = not (has(match, "doubt") or has(match, "vague"))
    return Found("number", *match.span(), values, sure, _unit(match, text, words))


def quantities(match: Match, words: Vocabulary) -> list[Fraction]:
    """The readings of the number in a match, whether it stands alone or counts a unit."""
    if ordinal := captured(match, "ordinal"):
        return readings(ordinal, words)
    if century := captured(match, "century"):
        return [100 * whole(century, words) + year for year in amounts(match, words)]
    factor = (words.of(match, "multiple") or 1) * (-1 if has(match, "minus") else 1)
    factor *= Fraction(10) ** int(captured(match, "exponent") or 0)
    extra = Fraction(words.of(match, "extra", "portion") or 0)
    return [(count + extra) * factor for count in _counts(match, words)]


def _counts(match: Match, words: Vocabulary) -> list[Fraction]:
    for rule in ("idiom", "portion", "vague"):
        if has(match, rule):
            return [Fraction(words.of(match, rule))]
    if has(match, "denominator"):
        return _fraction(match, words)
    if has(match, "amount"):
        return amounts(match, words)
    return [Fraction(3, 2) if has(match, "and_a_half") else Fraction(1)]  # "an hour"


def _fraction(match: Match, words: Vocabulary) -> list[Fraction]:
    above = _signed(match, "numerator", words) or [Fraction(1)]
    named = words.of(match, "denominator", "fraction_word")
    below = [Fraction(named)] if named else _signed(match, "denominator", words)
    units = sum(amounts(match, words)[:1])
    return [units + above[0] / each for each in below if each]


def _signed(match: Match, group: str, words: Vocabulary) -> list[Fraction]:
    numeral = captured(match, group) or ""
    sign = -1 if words.after("minus", numeral, 0) else 1
    return [sign * value for value in readings(numeral, words)]


def _unit(match: Match, text: str, words: Vocabulary) -> str:
    for unit in ("percent", "money"):
        if has(match, unit):
            return unit
    start = match.start("amount") if has(match, "amount") else match.start()
    if tag := words.after("unit_after", text, match.end()):
        return str(tag[0])
    if has(match, "ordinal"):
        return "ordinal"
    if period := words.after("unit", text, match.end()):
        count, unit = period[0]
        return unit if count == 1 else ""
    tag = words.before("unit_before", text, start)
    return tag[0] if tag else ""


def _with_ranges(numbers: list[Found], text: str, words: Vocabulary) -> list[Found]:
    joined: list[Found] = []
    for high in numbers:
        if joined and _is_range(low := joined[-1], high, text, words):
            values = low.values + high.values
            joined[-1] = replace(high, start=low.start, values=values, unit=high.unit or low.unit)
        else:
            joined.append(high)
    return joined


def _is_range(low: Found, high: Found, text: str, words: Vocabulary) -> bool:
    return (
        len(low.values) == 1
        and low.values[0] < high.values[0]
        and "ordinal" not in (low.unit, high.unit)
        and words.meaning("range_link", text[low.end : high.start].strip()) is not None
    )
