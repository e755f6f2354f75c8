"""Fills a document's Jinja2 template."""

import re
from collections.abc import Container, Mapping
from typing import Any

from jinja2 import TemplateError as JinjaError
from jinja2 import Undefined

from askwright import limits
from askwright.documents.escaping import escape_for, markdown_lines
from askwright.errors import TemplateError
from askwright.language import say
from askwright.language.display import in_words
from askwright.script.placeholders import substitute
from askwright.script.sandbox import Sandbox


class _Escaped(str):
    """Text that is ready for the file."""


def worded(value: Any, words: str) -> Any:
    """A value that compares as it is stored, and prints as people read it."""
    if isinstance(value, bool) or not isinstance(value, str | int | float | list):
        return value
    return _WORDED[type(value)](value, words)


def _worded_type(base: type) -> Any:
    subclass = type(f"Worded{base.__name__}", (base,), {})

    def make(value: Any, words: str) -> Any:
        made = subclass(value)
        made.words = words
        return made

    return make


_WORDED = {base: _worded_type(base) for base in (str, int, float, list)}


def as_jinja(template: str, known: Container[str]) -> str:
    """Respell `${name}` and `{name}` as `{{ name }}`, outside Jinja2's own tags."""
    pieces = re.split(r"(?s)(\{\{.*?\}\}|\{%.*?%\})", template)
    pieces[::2] = [
        substitute(text, known, lambda name: f"{{{{ {name} }}}}") for text in pieces[::2]
    ]
    return "".join(pieces)


def fill(
    name: str, template: str, values: Mapping[str, Any], language: str, gaps: Mapping[str, str]
) -> str:
    """The document's text. `gaps` has the words for variables that have no value."""
    escape = escape_for(name)

    def words(value: Any) -> str:
        if isinstance(value, Undefined) or value is None:
            missing = getattr(value, "_undefined_name", None)
            return gaps.get(missing or "", say(language, "not_given"))
        return getattr(value, "words", None) or in_words(value, None, language)

    def finalize(value: Any) -> str:
        is_ready = isinstance(value, _Escaped) or hasattr(value, "__html__")
        return str(value) if is_ready and not isinstance(value, Undefined) else escape(words(value))

    sandbox = Sandbox(finalize)
    sandbox.filters["quote"] = lambda value: _Escaped(
        "> " + "  \n> ".join(markdown_lines(words(value)))
    )
    text, length = [], 0
    try:
        for piece in sandbox.from_string(template).generate(values):
            text.append(piece)
            if (length := length + len(piece)) > 10 * limits.TEXT_CHARACTERS:
                raise ValueError(
                    f"it is over the limit of {10 * limits.TEXT_CHARACTERS:,} characters"
                )
    except (JinjaError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
        raise TemplateError(f"cannot write {name}: {error}") from None
    return "".join(text).rstrip() + "\n"
