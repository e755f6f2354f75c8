"""Concrete data: a value of a given measure, and an everyday one."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import cycle, islice
from typing import Any

import regex

from askwright.language import LANGUAGES, any_of, fold, table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.cases.edges import plain, step_of, typical
from askwright.workflows.testdesign.cases.words import CUES, Words, says
from askwright.workflows.testdesign.model import Field, Limit
from askwright.workflows.testdesign.plan import Value

NUMERIC = ("integer", "decimal", "money")
_FILE_TYPES = (("picture", "jpg"), ("video", "mp4"))
_LONGEST_WRITTEN_OUT = 10_000  # a spreadsheet cell holds 32,767 characters


@dataclass(frozen=True)
class Datum:
    """One value, for a program and for a tester."""

    value: Value
    shown: str

    @classmethod
    def of(cls, text: str) -> "Datum":
        return cls(text, text)


def amount(limit: Limit, number: Decimal, words: Words) -> str:
    """The number with its unit: "21 characters", "499.99 EUR", "90 days before today"."""
    unit = limit.unit or (words("characters") if limit.measure == "length" else "")
    if limit.measure == "date":
        when = "today" if not number else "before_today" if number < 0 else "after_today"
        return words(when, span=_with_unit(abs(number), 0, unit or words("days"), words))
    places = max(0, -int(step_of(limit).normalize().as_tuple().exponent))
    return _with_unit(number, places, unit, words)


def quantity(limit: Limit, number: Decimal, words: Words) -> str:
    """The amount with what it is an amount of, unless the unit says that already."""
    size = amount(limit, number, words)
    plain_enough = fold(limit.subject) == fold(limit.unit)
    return size if plain_enough else words("quantity", subject=limit.subject, amount=size)


def measuring(field: Field, limit: Limit, number: Decimal, words: Words) -> Datum:
    """A value of the field that measures exactly this number."""
    if limit.measure == "length":
        return _text_of(field, limit, int(number), words)
    shown = amount(limit, number, words)
    if field.type == "file":
        shown = words("measured", value=file_named(field, words), amount=shown)
    return Datum(plain(number), shown)


def everyday(field: Field, limits: Sequence[Limit], words: Words) -> Datum:
    """A valid value of the field."""
    if field.type == "choice" and field.options:
        return Datum.of(field.default if field.default in field.options else field.options[0])
    sample = _sample(field, words)
    if not limits:
        return sample
    alike = [limit for limit in limits if limit.measure == limits[0].measure]
    if alike[0].measure == "length" and not says("word_unit", alike[0].unit):
        length = Decimal(len(sample.shown))
        if all(limit.admits(length) for limit in alike) and not _digits_only(field, alike[0]):
            return sample
    return measuring(field, alike[0], typical(alike), words)


def file_named(field: Field, words: Words, type: str = "") -> str:
    usual = next((type for cue, type in _FILE_TYPES if says(cue, field.name)), "pdf")
    extension = (type or next(iter(field.options), usual)).lower().lstrip("*.")
    return words("file_name", extension=extension)


def rule_of(field: Field) -> str:
    """The words that may say which characters the field takes."""
    return f"{field.format} {field.source.quote}"


def _with_unit(number: Decimal, places: int, unit: str, words: Words) -> str:
    figure = f"{number:.{places}f}"
    if says("sign_before", unit):
        return unit + figure
    if number == 1:
        unit = words.table["singular"].get(unit) or CUES["plural_unit"].sub(
            lambda m: m[0][:-1], unit
        )
    elif unit in words.table["countable"]:
        unit = words("plural", unit=unit)
    return words("amount", number=figure, unit=unit).strip()


def _sample(field: Field, words: Words) -> Datum:
    if field.type == "file":
        return Datum.of(file_named(field, words))
    if field.type == "text":
        kind = _kind(field, words)
        return Datum.of(kind["value"] if kind else words("sample_text", field=field.name))
    value: Value = table(words.language, "case_data", LANGUAGE_FILES)["valid"][field.type]
    return Datum(value, words("ticked") if value is True else str(value))


def _kind(field: Field, words: Words) -> dict[str, Any]:
    """The entry of `case_data.toml` for what the field's name says that it holds."""
    kinds: dict[str, dict[str, Any]] = table(words.language, "case_data", LANGUAGE_FILES)["kinds"]
    name = fold(field.name)
    kind = next((kinds[key] for key in kinds if _names(key).search(name)), {})
    return kinds["strong_password"] if kind and says("needs_symbol", rule_of(field)) else kind


@cache
def _names(kind: str) -> regex.Pattern[str]:
    kinds = [table(language, "case_data", LANGUAGE_FILES)["kinds"][kind] for language in LANGUAGES]
    return any_of(name for each in kinds for name in each["names"])


def _digits_only(field: Field, limit: Limit) -> bool:
    if field.type in (*NUMERIC, "phone") or says("digit_unit", limit.unit):
        return True
    return says("digits_only", rule_of(field)) and not says("letters", rule_of(field))


def _text_of(field: Field, limit: Limit, length: int, words: Words) -> Datum:
    if length <= 0:
        return Datum("", words("empty"))
    size = amount(limit, Decimal(length), words)
    filler = _filler(field, limit, words)
    if length > _LONGEST_WRITTEN_OUT:
        return Datum.of(words("repeated", text=filler, amount=size))
    if says("word_unit", limit.unit):
        text = " ".join(islice(cycle(words.table["some_words"]), length))
    else:
        ending = words("mail_domain") if field.type == "email" else ""
        ending = ending if len(ending) < length else ""
        text = "".join(islice(cycle(filler), length - len(ending))) + ending
    return Datum(text, words("measured", value=text, amount=size))


def _filler(field: Field, limit: Limit, words: Words) -> str:
    """Characters that the field takes. None is a space, which trimming would not count."""
    fillers: dict[str, str] = table(words.language, "case_data", LANGUAGE_FILES)["fillers"]
    if _digits_only(field, limit):
        return fillers["digits"]
    if filler := _kind(field, words).get("filler"):
        return str(filler)
    if field.type == "email" or says("byte_unit", limit.unit) or says("letters", rule_of(field)):
        return fillers["letters"]
    return fillers["prose"]
