"""The stored form of each type, for values that come from a model, a fallback or `--set`."""

import json
import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, time
from typing import Any

from pydantic import TypeAdapter

from askwright.script.outputs import Output

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")
_SCHEMAS: dict[str, dict[str, Any]] = {
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
    "duration": {"type": "number"},
}
FORMATS = {"date": "YYYY-MM-DD", "time": "HH:MM", "duration": "seconds"}


def stored_form(output: Output, value: Any) -> Any:
    """The value as this output stores it. Raises ValueError if it is not of the output's type."""
    with suppress(ValueError, TypeError, OverflowError):
        if output.type == "choice":
            return _choice(output, value)
        return _FORMS[output.type](value.strip() if isinstance(value, str) else value)
    raise ValueError(f'"{output.name}" must be {description(output, "en")}, not {value!r:.80}')


def description(output: Output, language: str) -> str:
    """The type in a few words: `date (YYYY-MM-DD)`."""
    if output.type == "choice":
        return "one of " + " | ".join(choice.shown(language) for choice in output.choices)
    return f"{output.type} ({FORMATS[output.type]})" if output.type in FORMATS else output.type


def json_schema(output: Output, language: str) -> dict[str, Any]:
    if output.type == "choice":
        return {"type": "string", "enum": [choice.shown(language) for choice in output.choices]}
    return _SCHEMAS.get(output.type, {"type": "string"})


def _choice(output: Output, value: Any) -> Any:
    for choice in output.choices:
        if str(value).strip().casefold() in map(str.casefold, choice.spellings):
            return choice.value
    raise ValueError


def _text(value: Any) -> str:
    if isinstance(value, list | dict) or value is None or value == "":
        raise ValueError
    return str(value)


def _number(value: Any) -> int | float:
    if isinstance(value, bool) or not math.isfinite(number := float(value)):
        raise ValueError
    if number.is_integer():
        return int(value) if str(value).lstrip("-").isdecimal() else int(number)
    return number


def _integer(value: Any) -> int:
    if not isinstance(number := _number(value), int):
        raise ValueError
    return number


def _email(value: Any) -> str:
    if not _EMAIL.fullmatch(value):
        raise ValueError
    return str(value)


def _list(value: Any) -> list[str]:
    if isinstance(value, str):
        value = json.loads(value) if value.startswith("[") else re.split("[,，、]", value)
    if not isinstance(value, list):
        raise ValueError
    return [_text(item).strip() for item in value if str(item).strip()]


_FORMS: dict[str, Callable[[Any], Any]] = {
    "text": _text,
    "phrase": _text,
    "integer": _integer,
    "number": _number,
    "duration": _number,
    "boolean": lambda value: TypeAdapter(bool).validate_python(value),
    "email": _email,
    "list": _list,
    "date": lambda value: date.fromisoformat(value).isoformat(),
    "time": lambda value: time.fromisoformat(value.zfill(5)).strftime("%H:%M"),
}
