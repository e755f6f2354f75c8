"""Compares texts by their words alone."""

from itertools import pairwise

import regex

from askwright.language import fold

_TOKEN = regex.compile(r"\p{Han}|[^\W\p{Han}]+")
_SAMPLE = 2_000


def grams(text: str) -> frozenset[str]:
    """The words (in Chinese, the characters) of a text, and each pair of neighbours."""
    words = _TOKEN.findall(fold(text[:_SAMPLE]).replace("'", ""))
    return frozenset([*words, *map(" ".join, pairwise(words))])


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """From 0, for texts that share no word, to 1, for the same wording."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0.0
