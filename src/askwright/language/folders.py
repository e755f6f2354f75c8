"""Finds a language's files, and the language of a text."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import regex

_ROOT = Path(__file__).parent
_SAMPLE = 20_000

LANGUAGES = tuple(sorted(path.parent.name for path in _ROOT.glob("*/language.toml")))


@cache
def table(language: str, name: str, folder: Path | None = None) -> dict[str, Any]:
    """The content of `<language>/<name>.toml`. It is shared: do not change it."""
    path = (folder or _ROOT) / language / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def say(language: str, key: str, /, **values: object) -> str:
    """One of the engine's own sentences, from `wording.toml`."""
    sentence: str = table(language, "wording")[key]
    return sentence.format(**values)


def languages_in(text: str, preferred: str, among: Sequence[str] = LANGUAGES) -> list[str]:
    """The languages whose letters occur in the text, the best represented first.

    A text without letters, such as "28", is in the preferred language.
    """
    weights = {language: _weight(text[:_SAMPLE], language) for language in among}
    found = [language for language in among if weights[language]]
    return sorted(found, key=lambda each: (-weights[each], each != preferred)) or [preferred]


def detect(text: str, preferred: str, among: Sequence[str] = LANGUAGES) -> str:
    """The language that most of the text is in."""
    return languages_in(text, preferred, among)[0]


def _weight(text: str, language: str) -> float:
    letters = sum(map(len, _letters(language).findall(text)))
    return letters / float(table(language, "language")["letters_per_word"])


@cache
def _letters(language: str) -> regex.Pattern[str]:
    return regex.compile(f"(?:{table(language, 'language')['letter']})+")
