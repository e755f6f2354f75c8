"""How far a sentence reads like one that leaves something open, whatever it is about."""

from collections import Counter
from functools import cache
from math import log, sqrt

from askwright.reading.meaning.wording import grams
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries

# What each sign in `shapes.toml` adds. A settled line names its figures, its result or its limits.
_SIGNS = {
    "degree": 0.9,
    "enumeration": -0.2,
    "figure": -0.4,
    "other_side": -0.4,
    "observable": -0.5,
    "denial": -1.0,
}
_FEWEST_TERMS = 3
_MESSAGE = -0.9
_WORDING = 0.8
_UNSEEN = 0.5  # the count that a word is given on the side where no example has it


def is_statement(line: Line) -> bool:
    """Whether it lays something down, unlike a story, a caption or small talk."""
    told = line.zone == "rules" and not line.story
    return told and len(line.terms) >= _FEWEST_TERMS and not line.find("shapes.aside")


def openness(sentence: Text) -> float:
    """Above 0 where it is more like the open examples than the settled ones; seldom beyond ±4."""
    odds = _odds(sentence.language)
    known = [odds[gram] for gram in sorted(grams(sentence.text)) if gram in odds]
    wording = _WORDING * sum(known) / sqrt(len(known) or 1)
    signs = sum(say for sign, say in _SIGNS.items() if sentence.unquoted.find(f"shapes.{sign}"))
    return wording + signs + (_MESSAGE if sentence.quotations else 0)


@cache
def _odds(language: str) -> dict[str, float]:
    """For each word and pair of words, the log odds that a sentence with it is open."""
    opened: Counter[str] = Counter()
    settled: Counter[str] = Counter()
    for label, examples in entries(language, "examples").items():
        for example in examples:
            (settled if label == "settled" else opened).update(grams(example))
    scale = opened.total() / settled.total()
    return {
        gram: log((opened[gram] + _UNSEEN) / (settled[gram] * scale + _UNSEEN))
        for gram in opened + settled
    }
