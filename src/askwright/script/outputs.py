"""The variables that an action fills, and the rules that their values must meet."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from askwright.language import detect
from askwright.script.parts import (
    Audience,
    Name,
    Part,
    Pattern,
    Scope,
    Wording,
    in_all_languages,
    in_language,
    mistake,
    snake_case,
)
from askwright.script.yamlfile import Map

ValueType = Literal[
    "text", "phrase", "integer", "number", "boolean", "email",
    "choice", "list", "date", "time", "duration",
]  # fmt: skip
Mode = Literal["overwrite", "append", "merge"]


class Choice(Part):
    """One of the values that a `choice` output can take."""

    value: bool | int | float | str
    """What is stored."""
    label: Wording | None = None
    """What is shown, if not the value."""
    synonyms: list[str] = []
    """Other words for it, in any language."""

    def shown(self, language: str) -> str:
        return in_language(self.label, language) or str(self.value)

    @property
    def spellings(self) -> list[str]:
        """Every way that the script gives of naming this choice."""
        return [*in_all_languages(self.label), str(self.value), *self.synonyms]


def _choice(written: Any) -> Any:
    return written if isinstance(written, dict | Choice) else {"value": written}


class Rules(Part):
    """What a value must meet to be stored."""

    min_length: int | None = Field(default=None, ge=0)
    """The fewest characters, or the fewest items of a list."""
    max_length: int | None = Field(default=None, ge=1)
    """The most characters, or the most items of a list."""
    pattern: Pattern | None = None
    """A regular expression to be found in the value. Anchor it with ^ and $ to match all of it."""
    min: int | float | None = None
    """The lowest number allowed; seconds for a duration."""
    max: int | float | None = None
    """The highest number allowed; seconds for a duration."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        for low, high in (("min", "max"), ("min_length", "max_length")):
            bounds = getattr(self, low), getattr(self, high)
            if None not in bounds and bounds[0] > bounds[1]:
                raise mistake(f"{low} is greater than {high}, so no answer can pass", "Swap them.")
        return self


class Output(Rules):
    """A variable to `get` from a reply, a model or a technique, or to `set` to a value."""

    get: Name | None = None
    """The variable to fill."""
    set: Name | None = None
    """The variable to give `value` when the action finishes."""
    value: JsonValue = None
    """What `set` stores. Text may use variables."""
    define: Wording | None = None
    """What the variable means. Readers use it to tell outputs apart."""
    label: Wording | None = None
    """What to call the variable in messages and documents."""
    ask: Wording | None = None
    """The question for this output alone, for when a reply left it out."""
    type: ValueType = "text"
    choices: list[
        Annotated[Choice, BeforeValidator(_choice, json_schema_input_type=Choice | str | float)]
    ] = []
    prefer: Literal["past", "future"] | None = None
    """Where a date such as "Friday" lies. By default the wording of question and reply decides."""
    required: bool | None = None
    """Overrides the question's `required` for this output."""
    fallback: Wording | None = None
    """For `ai_think`: the template that gives the value when there is no LLM."""
    scope: Scope | None = None
    """How long the variable lives: as declared, or else for the session."""
    mode: Mode = "overwrite"
    """What a new value does to the one before it."""
    audience: Audience = "respondent"
    """`operator` keeps the variable, and all that is made from it, from the respondent."""

    @classmethod
    def respell(cls, written: Map) -> None:
        written.lift("validation")
        snake_case(written)
        written.choose("mode", "mode", "update_mode")
        written.choose("choices", "choices", "options")
        if "choices" in written:
            written.setdefault("type", "choice")
        if isinstance(written.get("fallback"), bool):
            written["fallback"] = str(written["fallback"]).lower()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.get is None) == (self.set is None):
            raise mistake('an output needs either "get" or "set"', "Write: - get: some_name")
        if self.set and self.value is None:
            raise mistake(f'"set: {self.set}" has no value', 'Add "value: ...".')
        if self.type == "choice" and not self.choices:
            raise mistake(f'the choice "{self.name}" has no choices', 'Add "choices: [a, b]".')
        return self

    @property
    def name(self) -> str:
        return self.get or self.set or ""

    def called(self, language: str) -> str:
        """What to call the variable when speaking to a person."""
        if self.label:
            return in_language(self.label, language)
        name, define = self.name.replace("_", " "), in_language(self.define, language)
        return define if define and detect(name, language) != language else name

    def labelled(self, value: Any, language: str) -> Any:
        """The value with each of its choices as it is shown."""
        if isinstance(value, list):
            return [self.labelled(item, language) for item in value]
        labels = (
            each.shown(language) for each in self.choices if each.value == value and each.label
        )
        return next(labels, value)
