"""Finds e-mail addresses."""

import regex

from askwright.reading.values.found import Found

_LOCAL = r"(?<![a-z0-9_%+-])[a-z0-9_][a-z0-9._%+'-]{0,63}"
_DOMAIN = r"(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,24}(?![a-z0-9@-])"
# The look-behind keeps the tail of "josé.ruiz@..." from passing for a whole address.
_ADDRESS = regex.compile(rf"(?<![\p{{Latin}}\d@][.']?){_LOCAL}@{_DOMAIN}")


def find_emails(text: str) -> list[Found]:
    """The addresses of a folded text."""
    if "@" not in text:
        return []
    return [Found("email", *match.span(), (match[0],)) for match in _ADDRESS.finditer(text)]
