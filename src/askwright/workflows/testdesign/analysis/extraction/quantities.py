"""Finds the figures in a sentence, with their units."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from askwright.reading.values.numerals import readings
from askwright.reading.values.vocabulary import vocabulary
from askwright.workflows.testdesign.analysis.text import Match, Text, entries
from askwright.workflows.testdesign.model import Measure

_MEASURES: tuple[Measure, ...] = ("money", "size", "length", "duration", "value")
_LONGEST_NUMERAL = 18
_MOST_IN_A_LINE = 24


@dataclass(frozen=True)
class Quantity:
    """A number, and what it counts."""

    value: Decimal
    unit: str
    measure: Measure | None
    """None for a bare number."""
    start: int
    end: int
    scale: str = ""
    """The same for units that can be compared, such as hours and days."""
    factor: int = 1

    @property
    def amount(self) -> Decimal:
        """The value in the smallest unit of its scale."""
        return self.value * self.factor


def quantities_in(words: Text) -> tuple[Quantity, ...]:
    """The figures outside quotation marks, less times of day, dates and codes."""
    return _quantities(words.unquoted.text, words.language)


@lru_cache(maxsize=20_000)
def _quantities(text: str, language: str) -> tuple[Quantity, ...]:
    words = Text(text, language)
    figures = list(islice(words.find_all("limits.quantity"), _MOST_IN_A_LINE))
    if not figures:
        return ()
    codes = {at for code in words.find_all("limits.code") for at in range(*code.span())}
    found = (_quantity(words, each) for each in figures if each.start("number") not in codes)
    return tuple(each for each in found if each)


def _quantity(words: Text, match: Match) -> Quantity | None:
    value = _value(match["number"], words.language)
    if value is None:
        return None
    unit = words.part(match, "currency") or words.part(match, "unit")
    measure = next((each for each in _MEASURES if unit.is_only(f"limits.{each}_unit")), None)
    scale, factor = _scale(unit, measure)
    return Quantity(
        value, unit.text, measure or ("count" if unit else None), *match.span(), scale, factor
    )


def _value(numeral: str, language: str) -> Decimal | None:
    if len(numeral) > _LONGEST_NUMERAL:
        return None
    plain = numeral.replace(",", "")
    if plain.lstrip("-").replace(".", "", 1).isdecimal():
        return Decimal(plain)
    if numeral in (adverbs := entries(language, "limits").get("adverbs", {})):
        return Decimal(adverbs[numeral])
    values = readings(numeral, vocabulary(language))
    return Decimal(values[0].numerator) / values[0].denominator if len(values) == 1 else None


def _scale(unit: Text, measure: Measure | None) -> tuple[str, int]:
    factors: dict[str, int] = entries(unit.language, "limits")["factors"]
    if measure in ("duration", "size"):
        rule = next((name for name in factors if unit.is_only(f"limits.{name}")), None)
        return measure, factors[rule] if rule else 1
    if measure in ("money", "length"):
        return measure, 1
    return " ".join(sorted(unit.terms)) if len(unit.terms) == 1 else unit.folded, 1
