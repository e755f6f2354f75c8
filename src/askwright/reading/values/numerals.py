"""Works out the value of a numeral, in digits, in words or in both."""

from fractions import Fraction
from functools import cache
from itertools import pairwise

import regex

from askwright.language import table
from askwright.reading.values.vocabulary import Match, Vocabulary, captured, has

_DOTTED = r"\d{1,3}(?:(?:\.\d{3})+,\d\d?|(?:\.\d{3}){2,})"  # 1.234,56
_DIGITS = _DOTTED + r"|\d{1,3}(?:,\d\d(?=,))*(?:[,'\s]\d{3})+(?:\.\d+)?|\d*[.,]?\d+"
_GROUPING = regex.compile(r"[,'\s]")
_DECIMAL_COMMA = regex.compile(r",(?=\d\d?$)")


def stored(number: Fraction) -> int | float:
    """A whole number as an int, any other as a float."""
    return int(number) if number.denominator == 1 else float(number)


def whole(numeral: str, words: Vocabulary) -> int:
    """The value of a day, an hour or the like; -1 if the numeral is malformed."""
    values = readings(numeral, words)
    return int(values[0]) if len(values) == 1 else -1


def amounts(match: Match, words: Vocabulary) -> list[Fraction]:
    """The readings of a form's `amount`, with its decimals and its half."""
    numeral = captured(match, "amount") or ""
    values = readings(numeral, words) if numeral or not has(match, "decimals") else [Fraction(0)]
    if decimals := captured(match, "decimals"):
        places = [_value(each, words) for each in _tokens(decimals, words)]
        figures = "".join(map(str, places)) if max(places, default=0) < 10 else sum(places)
        values = [value + Fraction(f"0.{figures}") for value in values]
    if has(match, "and_a_half"):  # "a million and a half" adds half a million
        scale = words.rules["scale"].get(numeral.rpartition(" ")[2], 1)
        values = [value + Fraction(scale if scale > 10 else 1, 2) for value in values]
    return values


def readings(numeral: str, words: Vocabulary) -> list[Fraction]:
    """The numeral's value: none if it is malformed, and two for the likes of 十七八."""
    tokens = _tokens(numeral, words)
    values = [_value(token, words) for token in tokens]
    is_digit = [token in words.rules["ones"] or token in words.rules["zero"] for token in tokens]
    spellings = [tokens]
    if len(tokens) > 1 and all(is_digit) and (len(tokens) > 2 or not _adjoin(*values)):
        return [Fraction("".join(map(str, values)))]
    for at, pair in enumerate(pairwise(values)):
        if is_digit[at] and is_digit[at + 1] and _adjoin(*pair):
            spellings = [tokens[: at + 1] + tokens[at + 2 :], tokens[:at] + tokens[at + 1 :]]
    totals = [_total(spelling, words) for spelling in spellings]
    return [total for total in totals if total is not None]


def _adjoin(low: Fraction, high: Fraction) -> bool:
    """Whether two digits side by side say "about this many", as 三四 and 三五 do."""
    return low > 0 and (high - low == 1 or (low == 3 and high == 5))


def _total(tokens: list[str], words: Vocabulary) -> Fraction | None:
    """Each scale multiplies the smaller terms before it, and the terms are then added."""
    scales = words.rules["scale"]
    terms: list[tuple[Fraction, Fraction]] = []  # each with the scale that made it
    for previous, token in pairwise(["", *tokens]):
        value = _value(token, words)
        if token not in scales:
            terms.append((value, Fraction(1)))
            continue
        count = Fraction(0)
        while terms and (terms[-1][1] < value or (token == previous and not count)):
            count += terms.pop()[0]
        if terms and terms[-1][1] == value:
            return None
        terms.append(((count or 1) * value, value**2 if token == previous else value))
    if words.rules.get("drops_last_scale") and len(tokens) > 1 and len(tokens[-1]) == 1:
        last, scale = terms[-1]
        if tokens[-2] in scales and scale == 1 and last < 10:
            terms[-1] = last * scales[tokens[-2]] / 10, scale
    return sum((value for value, _ in terms), Fraction(0)) if terms else None


def _tokens(numeral: str, words: Vocabulary) -> list[str]:
    return _token(words.language).findall(numeral)


def _value(token: str, words: Vocabulary) -> Fraction:
    if token in (numerals := _numerals(words.language)):
        return Fraction(numerals[token])
    if regex.fullmatch(_DOTTED, token):
        token = token.replace(".", "")
    return Fraction(_GROUPING.sub("", _DECIMAL_COMMA.sub(".", token)))


@cache
def _numerals(language: str) -> dict[str, int]:
    kinds = table(language, "values/numerals").values()
    return {word: value for kind in kinds for word, value in kind.items()}


@cache
def _token(language: str) -> regex.Pattern[str]:
    longest_first = sorted(_numerals(language), key=len, reverse=True)
    return regex.compile("|".join([_DIGITS, *longest_first]))
