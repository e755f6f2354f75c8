"""The wording by which a skill's prose is recognised, in every language at once."""

from functools import cache

import regex

from askwright.language import LANGUAGES, Grammar, table
from askwright.workflows.skilltuning import LANGUAGE_FOLDER

_CLAUSE_END = regex.compile(r"[.!?;](?:\s|$)|[。;]")
_REACH = 80


@cache
def cue(rule: str) -> regex.Pattern[str]:
    """A rule of `cues.toml`, for folded text."""
    return Grammar("cues", LANGUAGES, LANGUAGE_FOLDER)[rule]


@cache
def anchors(rule: str) -> tuple[str, ...]:
    """Strings of which each match of the rule holds one. Finding them is far faster."""
    tables = (table(language, "cues", LANGUAGE_FOLDER)["anchors"] for language in LANGUAGES)
    return tuple(word for each in tables for word in each[rule])


def is_denied(text: str, position: int) -> bool:
    """Whether the words at this position follow a "never" or the like in their sentence."""
    before = _CLAUSE_END.split(text[max(0, position - _REACH) : position])[-1]
    return cue("denial").search(before) is not None
