"""What the server and its page say."""

from pathlib import Path
from typing import Any

from askwright.language import table

_LANGUAGE_FILES = Path(__file__).with_name("language")


def words(language: str) -> dict[str, Any]:
    return table(language, "page", _LANGUAGE_FILES)
