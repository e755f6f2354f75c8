"""The typed model of what the material says, and of what it leaves open.

Every value is immutable, and is stored as JSON: add fields with defaults, and rename none.
"""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

Level = Literal["blocking", "suggested", "optional"]
Status = Literal["open", "resolved", "accepted", "dismissed"]
Measure = Literal["length", "count", "value", "money", "date", "size", "duration"]
FieldType = Literal[
    "text", "integer", "decimal", "money", "date", "choice", "boolean", "file", "email", "phone"
]

LEVELS: tuple[Level, ...] = ("blocking", "suggested", "optional")


class Item(BaseModel):
    """A part of the model."""

    model_config = ConfigDict(frozen=True)


class Source(Item):
    """The words that an item came from."""

    material: str = ""
    place: str = ""
    """Where in the material, such as "line 12"."""
    quote: str = ""
    requirement: str = ""
    """The id of the requirement that holds the words, or that the answer is about."""
    answer: str = ""
    """The id of the question whose answer gave the item."""
    made_by: str = ""
    """The LLM that found the item; empty for plain analysis."""
    assumed: bool = False
    """True where no words of the material support the item."""


class Requirement(Item):
    """One testable sentence, list item or table row."""

    id: str
    text: str
    feature: str = ""
    source: Source = Source()
    kind: Literal["rule", "step", "story", "field", "quality"] = "rule"
    actor: str = ""
    action: str = ""
    """What is done, where the sentence shows it: "export a report"."""
    outcome: str = ""
    """The stated result, where the sentence shows it apart from the action."""
    message: str = ""
    """The exact text that is shown."""
    in_scope: bool = True
    introduces: bool = False
    """True for an opening sentence that only says what the product is for."""


class Bound(Item):
    """One edge of a limit. `inclusive` says whether the value itself meets the limit."""

    value: Decimal
    inclusive: bool = True


class Limit(Item):
    """The values that meet a stated range, in the unit that the material uses.

    An `input` limit refuses what is outside. A `threshold` takes both sides as valid, with an
    outcome for each. A `target` is a figure that the system must reach, such as a response time.
    A `date` limit counts units from today, negative in the past.
    """

    subject: str
    """What is limited; the name of the field where there is one."""
    low: Bound | None = None
    high: Bound | None = None
    measure: Measure = "value"
    unit: str = ""
    """As it is written: "characters", "EUR", "MB", "分钟"."""
    step: Decimal = Decimal(1)
    role: Literal["input", "threshold", "target"] = "input"
    inside: str = ""
    """The stated outcome for a value that meets the limit."""
    outside: str = ""
    """The stated outcome for one that does not."""
    message: str = ""
    """The exact text shown for a value outside."""
    describes: bool = False
    """True for an `input` limit whose words tell what holds inside it, and refuse nothing."""
    unclear_edge: bool = False
    """True where the words do not say on which side the edge itself falls."""
    settled: tuple[Decimal, ...] = ()
    """The unclear edges that an answer has since put on one side."""
    feature: str = ""
    source: Source = Source()

    def unclear_at(self, value: Decimal) -> bool:
        """Whether the value is an edge whose side nobody has stated."""
        on_edge = any(bound and bound.value == value for bound in (self.low, self.high))
        return self.unclear_edge and on_edge and value not in self.settled

    def admits(self, value: Decimal) -> bool:
        """Whether the value meets the limit."""
        low, high = self.low, self.high
        if low and (value < low.value or (value == low.value and not low.inclusive)):
            return False
        return not high or value < high.value or (value == high.value and high.inclusive)


class Field(Item):
    """Something that a user enters. Its limits are in `Analysis.limits`."""

    name: str
    type: FieldType = "text"
    required: bool | None = None
    """None where the material does not say, or says that it depends."""
    required_when: str = ""
    options: tuple[str, ...] = ()
    """The values of a choice, or the accepted types of a file."""
    default: str = ""
    format: str = ""
    """Any other rule, in the material's words."""
    unique: bool = False
    message: str = ""
    """The exact text shown for an invalid value."""
    feature: str = ""
    source: Source = Source()


class Condition(Item):
    """If all of the tests hold (or any, by `joined`), the outcome follows."""

    tests: tuple[str, ...]
    joined: Literal["all", "any"] = "all"
    outcome: str = ""
    otherwise: str = ""
    """Empty where the material does not say."""
    message: str = ""
    feature: str = ""
    source: Source = Source()


class FlowStep(Item):
    """One thing that an actor, or the system, does."""

    text: str
    actor: str = ""
    by_system: bool = False
    outcome: str = ""
    """The result, where the step itself states one."""
    source: Source = Source()


class Flow(Item):
    """Steps in order. An alternative or failure flow may branch from a step of a main one."""

    name: str
    kind: Literal["main", "alternative", "failure"] = "main"
    steps: tuple[FlowStep, ...] = ()
    actor: str = ""
    trigger: str = ""
    """The condition under which it is taken, or the precondition of a main flow."""
    outcome: str = ""
    parent: str = ""
    """The name of the flow that it branches from."""
    at_step: int = 0
    """The step of that flow, counted from 1; 0 where it is not known."""
    story: bool = False
    feature: str = ""
    source: Source = Source()


class State(Item):
    """A status that something can have."""

    name: str
    entity: str = ""
    initial: bool = False
    final: bool = False
    feature: str = ""
    source: Source = Source()


class Transition(Item):
    """A change of state. `start` is empty where the material names only where it ends."""

    start: str = ""
    end: str
    trigger: str = ""
    entity: str = ""
    actor: str = ""
    allowed: bool = True
    feature: str = ""
    source: Source = Source()


class Permission(Item):
    """Who may, or may not, do what. `exclusive` means that nobody else may."""

    role: str
    """Empty for a rule about everybody."""
    action: str
    allowed: bool = True
    exclusive: bool = False
    when: str = ""
    """The time or case to which it is confined, in the material's words."""
    refusal: str = ""
    """What is stated to happen on a forbidden attempt."""
    feature: str = ""
    source: Source = Source()


class Question(Item):
    """Something that a tester must know and the material does not say."""

    id: str = ""
    level: Level = "suggested"
    status: Status = "open"
    text: str
    quote: str = ""
    answer: str | None = None
    kind: str = ""
    """The sort of gap, such as `vague`; `system` and `flow` ask for what readiness needs."""
    about: str = ""
    """The word, field or state in question."""
    expects: Measure | None = None
    """What the figure measures, where the answer should be one."""
    trigger: str = ""
    """The event whose outcome is asked for, where that is what is missing."""
    untestable: str = ""
    """A sentence on what cannot be tested without the answer."""
    options: tuple[str, ...] = ()
    feature: str = ""
    source: Source = Source()
    also: tuple[Source, ...] = ()
    """Other lines that raise it, such as the second of two that disagree."""
    follows: str = ""
    """The id of the question whose answer raised this one."""
    key: str = ""
    """What identifies it from one analysis to the next; empty for a user's own question."""
    original_level: Level | None = None
    """Its level before the user changed that."""
    in_scope: bool = True


class Intake(Item):
    """What the user said about the job, in their own words."""

    origin: str = ""
    """Where the requirements come from."""
    background: str = ""
    time_available: str = ""
    hours: float | None = None
    """The time available in working hours, where it could be read."""


class Analysis(Item):
    """One model of all the material."""

    language: str = "en"
    materials: tuple[str, ...] = ()
    title: str = ""
    sut: str = ""
    """The system under test; empty where nothing names it."""
    sut_source: Source = Source()
    scope: tuple[str, ...] = ()
    out_of_scope: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    flows: tuple[Flow, ...] = ()
    fields: tuple[Field, ...] = ()
    limits: tuple[Limit, ...] = ()
    conditions: tuple[Condition, ...] = ()
    states: tuple[State, ...] = ()
    transitions: tuple[Transition, ...] = ()
    permissions: tuple[Permission, ...] = ()
    questions: tuple[Question, ...] = ()
    intake: Intake = Intake()
    last_requirement: int = 0
    last_question: int = 0
    """The highest numbers ever given, so that the id of a removed item is not used again."""
