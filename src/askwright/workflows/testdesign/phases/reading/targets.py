"""Finds the features and cases that a reply speaks of without their ids."""

from collections.abc import Sequence

import regex

from askwright.language import any_of, fold
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.plan import Priority

_ENDING = regex.compile(r"(?<=[a-z]{4})(?:ing|ed|es|s|e)$")


def named(text: str, design: Design) -> str | None:
    """The feature whose name the text holds."""
    names = [*design.by_feature, *(risk.feature for risk in design.strategy.risks)]
    features = {fold(name): name for name in names if name and fold(name) in fold(text)}
    found = any_of(map(regex.escape, features)).search(fold(text))
    return features[found[0]] if found else None


def described(words: Sequence[str], priorities: Sequence[Priority], design: Design) -> list[str]:
    """The ids of the cases, of these priorities if any are given, that have all of the words."""
    patterns = [regex.compile(_pattern(word)) for word in words]
    return [
        case.id
        for case in design.cases
        if not priorities or case.priority in priorities
        if all(
            pattern.search(fold(f"{case.title} {case.feature} {design.technique_of(case)}"))
            for pattern in patterns
        )
    ]


def _pattern(word: str) -> str:
    return rf"(?<!\d){word}(?!\d)" if word.isdecimal() else regex.escape(_ENDING.sub("", word))
