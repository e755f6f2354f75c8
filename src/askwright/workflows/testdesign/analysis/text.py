"""A stretch of the material's words, and the grammar that reads it."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import regex

from askwright.language import Grammar, fold, table

Match = regex.Match[str]

_FOLDER = Path(__file__).parent.parent / "language"
_WORD = regex.compile(r"\p{Latin}{2,}|\p{Han}+")
_UNSPACED = regex.compile(r"\p{Han}")
_QUOTED = regex.compile(r"\"([^\"]{1,200})\"|「([^」]{1,200})」|(?<!\w)'([^']{1,200})'(?!\w)")
_PUNCTUATION = " \t,.;:!?|-–—，。；：！？、"
_CLAUSE_END = regex.compile(r"[;。|]|(?<!\d),|,(?!\d{3}(?!\d))|\s[-–—]\s(?!\d)")


def entries(language: str, file: str) -> dict[str, Any]:
    """One of the analysis's language files."""
    return table(language, f"analysis/{file}", _FOLDER)


@cache
def pattern(language: str, rule: str) -> regex.Pattern[str]:
    """The rule named `file.rule`."""
    file, name = rule.split(".")
    return Grammar(f"analysis/{file}", language, _FOLDER)[name]


class Text:
    """Words as they were written. Rules match their folded form, position for position."""

    def __init__(self, text: str, language: str, folded: str | None = None) -> None:
        self.text = text
        self.language = language
        self.folded = fold(text) if folded is None else folded

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text.strip(_PUNCTUATION)

    def __getitem__(self, span: slice) -> "Text":
        return Text(self.text[span], self.language, self.folded[span])

    def find(self, rule: str) -> Match | None:
        """The rule's first match."""
        return pattern(self.language, rule).search(self.folded)

    def find_all(self, rule: str) -> Iterator[Match]:
        """Each of the rule's matches."""
        return pattern(self.language, rule).finditer(self.folded)

    def opens(self, rule: str) -> Match | None:
        """The rule's match at the very start."""
        return pattern(self.language, rule).match(self.folded)

    def is_only(self, rule: str) -> Match | None:
        """The rule's match of the whole text, less the punctuation around it."""
        return pattern(self.language, rule).fullmatch(self.folded.strip(_PUNCTUATION))

    def part(self, match: Match | None, group: str | int = 0) -> "Text":
        """The written words of a match, or of one of its groups; empty if there are none."""
        known = match and (group == 0 or group in match.re.groupindex)
        if not match or not known or match[group] is None:
            return self[0:0]
        return self[match.start(group) : match.end(group)].trimmed()

    def said(self, rule: str, group: str | int = 0) -> str:
        """The written words of the rule's first match."""
        return self.part(self.find(rule), group).text

    def trimmed(self) -> "Text":
        """Without the punctuation around it."""
        if len(self.text.strip(_PUNCTUATION)) == len(self.text):
            return self
        start = len(self.text) - len(self.text.lstrip(_PUNCTUATION))
        return self[start : len(self.text.rstrip(_PUNCTUATION))]

    def without(self, rule: str) -> "Text":
        """With the rule's matches cut out."""
        if not self.find(rule):
            return self.trimmed()
        parts = list(self._between(rule))
        text, folded = "".join(p.text for p in parts), "".join(p.folded for p in parts)
        return Text(text, self.language, folded).trimmed()

    def split(self, rule: str) -> list["Text"]:
        """The parts between the rule's matches."""
        return [part for each in self._between(rule) if (part := each.trimmed())]

    def clause_span(self, position: int) -> tuple[int, int]:
        """Where the clause around a position starts and ends."""
        start = max((at for at in self._breaks if at < position), default=-1) + 1
        return start, next((at for at in self._breaks if at >= position), len(self.text))

    def clause_at(self, position: int) -> "Text":
        """The clause around a position."""
        return self[slice(*self.clause_span(position))].trimmed()

    @cached_property
    def clauses(self) -> list["Text"]:
        parts = (self.clause_at(at) for at in (*self._breaks, len(self.text)))
        return [part for part in parts if part]

    @cached_property
    def quotations(self) -> list[str]:
        return [self.text[slice(*each.span(each.lastindex or 0))] for each in self._quoted]

    @cached_property
    def unquoted(self) -> "Text":
        """With what stands in quotation marks blanked: a message is no rule of its own."""
        text = self.text
        for each in self._quoted:
            text = text[: each.start() + 1] + "_" * (len(each[0]) - 2) + text[each.end() - 1 :]
        return Text(text, self.language) if self._quoted else self

    @cached_property
    def terms(self) -> frozenset[str]:
        """The stems of its content words; in a script without spaces, its pairs of characters."""
        return _terms_of(self.folded, self.language)

    @cached_property
    def _quoted(self) -> list[Match]:
        return list(_QUOTED.finditer(self.folded))

    @cached_property
    def _breaks(self) -> list[int]:
        return [each.start() for each in _CLAUSE_END.finditer(self.unquoted.folded)]

    def _between(self, rule: str) -> Iterator["Text"]:
        start = 0
        for match in self.find_all(rule):
            yield self[start : match.start()]
            start = match.end()
        yield self[start:]


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of the smaller set of terms that the other has too."""
    return len(one & other) / (min(len(one), len(other)) or 1)


@lru_cache(maxsize=20_000)
def _terms_of(folded: str, language: str) -> frozenset[str]:
    return frozenset(term for word in _WORD.findall(folded) for term in _terms(word, language))


@lru_cache(maxsize=50_000)
def _terms(word: str, language: str) -> tuple[str, ...]:
    empty = pattern(language, "sentences.empty_word")
    if _UNSPACED.match(word):
        runs = empty.sub(" ", word).split()
        return tuple(run[at : at + 2] for run in runs for at in range(len(run) - 1))
    if empty.fullmatch(word):
        return ()
    for ending in entries(language, "sentences").get("endings", ()):
        word = regex.sub(ending, "", word)
    return (word,)
