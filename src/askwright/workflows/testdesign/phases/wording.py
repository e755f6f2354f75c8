"""What the three phases say."""

from collections.abc import Sequence

from askwright.documents.diagrams.lettering import wrap
from askwright.language import say, table
from askwright.workflows.testdesign import LANGUAGE_FILES


class Wording:
    """The sentences of `phases.toml` in one language."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __call__(self, key: str, /, **values: object) -> str:
        """A sentence with two forms takes the first when `count` is 1."""
        section, _, name = key.partition(".")
        forms = table(self._language, "phases", LANGUAGE_FILES)[section][name]
        sentence = forms if isinstance(forms, str) else forms[values["count"] != 1]
        return str(sentence.format(**values))

    def some(self, items: Sequence[str], most: int = 8) -> str:
        """The first items in a row, and how many more there are."""
        first = say(self._language, "comma").join(items[:most])
        if len(items) <= most:
            return first or say(self._language, "none")
        return self("lists.and_more", first=first, count=len(items) - most)

    def lines(self, lines: Sequence[str], most: int | None = None) -> str:
        """The first items one below another, and how many more there are."""
        shown = list(lines[:most])
        if len(shown) < len(lines):
            shown.append(self("lists.more", count=len(lines) - len(shown)))
        return "\n".join(f"- {line}" for line in shown)


def short(text: str, columns: int = 84) -> str:
    """As much of the text as fits on a line."""
    first, *rest = wrap(text[: 2 * columns], columns)
    return f"{first}…" if rest else first
