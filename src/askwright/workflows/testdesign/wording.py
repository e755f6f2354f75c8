"""Looks up what the workflow says."""

from typing import Any

from askwright.language import table
from askwright.workflows.testdesign import LANGUAGE_FILES


class Phrasebook:
    """The sentences of one file in one language: `say("section.key", name=value)`."""

    def __init__(self, language: str, name: str) -> None:
        self.language = language
        self.table: dict[str, Any] = table(language, name, LANGUAGE_FILES)

    def __call__(self, key: str, /, **values: object) -> str:
        """A sentence with two forms takes the first when `count` is 1."""
        section, _, name = key.rpartition(".")
        forms = (self.table[section] if section else self.table)[name]
        sentence: str = forms if isinstance(forms, str) else forms[values["count"] != 1]
        return sentence.format(**values)
