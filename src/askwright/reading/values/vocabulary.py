"""The forms that values take in one language, from the files in `<language>/values/`.

A rule is a list of short regular expressions for folded text, or a table of them with what each
means. In an expression, `<rule>` stands for another rule, `{rule}` also captures it under its
name, and a space allows a little white space or none. The forms of a list are tried in order.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

from askwright.language import table
from askwright.reading.spans import blanked

Match = regex.Match[str]

_FILES = ("numerals", "numbers", "durations", "dates", "times")
_REFERENCE = regex.compile(r"(?<!\?P)<([a-z_]+)>|\{([a-z_]+)\}")
_SPACE = r"\s{0,4}"
_EDGE = "(?:(?<![a-z])|(?![a-z]))"


class Vocabulary:
    """One language's rules, each compiled when it is first used."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.rules: dict[str, Any] = {}
        for name in _FILES:
            self.rules |= table(language, f"values/{name}")
        self._compiled: dict[tuple[str, str], regex.Pattern[str]] = {}

    def matches(self, rule: str, text: str) -> Iterator[Match]:
        """The matches of every form of the rule. Those of different forms may overlap."""
        for form in self.rules.get(rule, ()):
            yield from self._pattern(form).finditer(text)

    def without(self, rule: str, text: str) -> str:
        """The text with the rule's matches blanked out, and all else in its place."""
        return blanked(text, (match.span() for match in self.matches(rule, text)))

    def meaning(self, rule: str, text: str, start: int = 0, end: int | None = None) -> Any:
        """What the span means under the rule, or None if it is not one of its forms."""
        words = text[start:end]
        for form, meaning in self._meanings(rule):
            # A form may look behind its words, or ahead of them.
            found = self._pattern(form, "{}").match(text, start)
            if (found and found[0] == words) or self._pattern(form, "{}").fullmatch(words):
                return meaning
        return None

    def of(self, match: Match, group: str, rule: str = "") -> Any:
        """What a captured group means, by default under the rule of the same name."""
        if captured(match, group) is None:
            return None
        return self.meaning(rule or group, match.string, *match.span(group))

    def after(self, rule: str, text: str, position: int) -> tuple[Any, int] | None:
        """The meaning and the end of a form that comes next after the position."""
        for form, meaning in self._meanings(rule):
            if match := self._pattern(form, _SPACE + "{}" + _EDGE).match(text, position):
                return meaning, match.end()
        return None

    def before(self, rule: str, text: str, position: int) -> tuple[Any, int] | None:
        """The meaning and the start of a form that comes just before the position."""
        for form, meaning in self._meanings(rule):
            backwards = self._pattern(form, "(?r)" + _EDGE + "{}" + _SPACE)
            if match := backwards.match(text, 0, position):
                return meaning, match.start()
        return None

    def _meanings(self, rule: str) -> Iterator[tuple[str, Any]]:
        """Each form with its meaning. In a list, that is its position from 1."""
        forms = self.rules.get(rule, ())
        for position, form in enumerate(forms, 1):
            yield form, forms[form] if isinstance(forms, dict) else position

    def _pattern(self, form: str, frame: str = _EDGE + "{}" + _EDGE) -> regex.Pattern[str]:
        if (form, frame) not in self._compiled:
            source = frame.replace("{}", f"(?:{self._expanded(form)})")
            self._compiled[form, frame] = regex.compile(source)
        return self._compiled[form, frame]

    def _expanded(self, form: str) -> str:
        return _REFERENCE.sub(self._referred, form.replace(" ", _SPACE))

    def _referred(self, reference: Match) -> str:
        forms = self.rules[reference[1] or reference[2]]
        if isinstance(forms, dict):
            forms = sorted(forms, key=len, reverse=True)
        if all(len(form) == 1 for form in forms):
            either = f"[{''.join(forms)}]"
        else:
            either = "|".join(map(self._expanded, forms))
        return f"(?P<{reference[2]}>{either})" if reference[2] else f"(?:{either})"


@cache
def vocabulary(language: str) -> Vocabulary:
    """The shared vocabulary of a language."""
    return Vocabulary(language)


def captured(match: Match, *groups: str) -> str | None:
    """The text of the first of these groups that took part in the match."""
    taken = (match[group] for group in groups if group in match.re.groupindex)
    return next((text for text in taken if text is not None), None)


def has(match: Match, group: str) -> bool:
    """Whether the group took part in the match, even if it holds no text."""
    return captured(match, group) is not None
