"""Hides stretches of a text from a pattern, and leaves all else in its place."""

from collections.abc import Iterable


def blanked(text: str, spans: Iterable[tuple[int, int]], filler: str = "\ufffc") -> str:
    """The text with each character of these spans replaced by the filler."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = filler * (end - start)
    return "".join(characters)
