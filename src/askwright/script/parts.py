"""What all parts of a script share: their base class, and wording in several languages."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import PydanticCustomError

from askwright.errors import did_you_mean
from askwright.language import LANGUAGES

Audience = Literal["respondent", "operator"]
Scope = Literal["topic", "phase", "session"]


class Part(BaseModel):
    """A piece of a script. Its fields are the keys that authors write."""

    model_config = ConfigDict(
        frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True, defer_build=True
    )


def mistake(cause: str, suggestion: str = "") -> PydanticCustomError:
    """The error for a validator to raise; the loader adds the file and the line."""
    return PydanticCustomError("script", "{cause}", {"cause": cause, "suggestion": suggestion})


def _wording(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, Mapping) and (unknown := [key for key in value if key not in LANGUAGES]):
        hint = f"Use {' or '.join(LANGUAGES)}, or put quotes around wording that starts with {{."
        raise mistake(f'unknown language "{unknown[0]}"', did_you_mean(unknown[0], LANGUAGES, hint))
    texts = value.values() if isinstance(value, Mapping) and value else [value]
    if not all(type(text) in (str, int, float) for text in texts):
        raise mistake("wording must be text", "Write one text, or one each: {en: ..., zh: ...}.")
    return handler(value)


def _pattern(value: str) -> str:
    try:
        regex.compile(value)
    except regex.error as error:
        hint = "Put a backslash before a literal ( [ * + or ?, and the pattern in single quotes."
        raise mistake(f'the pattern "{value}" is not valid: {error}', hint) from None
    return value


def _name(value: str) -> str:
    if not value.isidentifier():
        hint = "Use letters, digits and _, and begin with a letter."
        raise mistake(f'"{value}" cannot be the name of a variable', hint)
    return value


Wording = Annotated[str | dict[str, str], WrapValidator(_wording)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Name = Annotated[str, AfterValidator(_name)]
Count = Annotated[int, Field(ge=1)]


def in_language(wording: str | Mapping[str, str] | None, language: str) -> str:
    """The wording in this language, or else in the first one that the author gave."""
    if isinstance(wording, Mapping):
        return wording.get(language) or next(iter(wording.values()))
    return wording or ""


def in_all_languages(wording: str | Mapping[str, str] | None) -> list[str]:
    """Every version of the wording."""
    if isinstance(wording, Mapping):
        return list(wording.values())
    return [wording] if wording else []
