"""This phase's sentences and grammars."""

from collections.abc import Sequence

from askwright.language import LANGUAGES, Grammar, table
from askwright.workflows.testdesign import LANGUAGE_FILES

# Testers mix languages within one reply, so every rule holds in all of them.
REPLIES = Grammar("clarify_replies", LANGUAGES, LANGUAGE_FILES)


class Wording:
    """The sentences of one language: `say("key", name=value)`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._sentences = table(language, "clarify", LANGUAGE_FILES)

    def __call__(self, key: str, /, **values: object) -> str:
        sentence: str = self._sentences[key]
        return sentence.format(**values)

    def quotation(self, words: str, place: str = "") -> str:
        quote = self("quote", quote=words)
        return self("placed", quote=quote, place=place) if place else quote

    def series(self, items: Sequence[str], most: int | None = None) -> str:
        """The items with commas between them, and past `most` only their number."""
        shown = self("comma").join(items[:most])
        rest = len(items) - len(items[:most])
        return self("and_more", items=shown, count=rest) if rest else shown


def shortened(text: str, most: int) -> str:
    """The text on one line, cut with an ellipsis if it is longer."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
