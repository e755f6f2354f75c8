"""What the model may say that a line states, and what code can check of each such claim."""

from abc import abstractmethod
from decimal import Decimal
from typing import ClassVar, Literal

from pydantic import BaseModel

from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.llm_analysis.passages import Finding, Passage, bare
from askwright.workflows.testdesign.model import (
    Analysis,
    Bound,
    Condition,
    Field,
    FieldType,
    Flow,
    FlowStep,
    Item,
    Limit,
    Permission,
    Transition,
)

_LONGEST_NAME = 60
_MOST_STEPS = 20


class Claim(BaseModel):
    """One entry of the model's output."""

    sort: ClassVar[str]
    """The list of the output that it is in, which is also that of the analysis."""
    explanation: ClassVar[str]

    quote: str

    def finding(self, passage: Passage) -> Finding | None:
        """None unless the quote is in the passage, on a line that has no such item yet."""
        line = passage.find(self.quote)
        if line is None or not self.may_come_from(line) or self.sort in passage.known_of(line):
            return None
        return self.ground(line, passage)

    def may_come_from(self, line: Line) -> bool:
        return bool(line.source.requirement)

    @abstractmethod
    def ground(self, line: Line, passage: Passage) -> Finding | None:
        """The finding, if the line's words allow it."""


class SystemClaim(Claim):
    sort = "systems"
    explanation = "the name of the system that the document specifies"

    name: str

    def may_come_from(self, line: Line) -> bool:
        return True

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        if passage.analysis.sut or not _is_name(self.name, line):
            return None
        named = Analysis(sut=self.name, sut_source=passage.source(line))
        return Finding(named, [line], f"The system being specified is called {self.name!r}.")


class FlowClaim(Claim):
    sort = "flows"
    explanation = "steps that follow one another: quote is the first, next_steps quotes the rest"

    next_steps: list[str]
    actor: str

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        found = [passage.find(step) for step in self.next_steps[:_MOST_STEPS]]
        lines = [line, *filter(None, found)]
        if not found or len(set(lines)) != len(found) + 1:
            return None
        if any(self.sort in passage.known_of(each) for each in lines):
            return None
        actor = self.actor if any(_is_name(self.actor, each) for each in lines) else ""
        flow = Flow(
            name=line.feature or str(line),
            steps=tuple(FlowStep(text=str(each), source=passage.source(each)) for each in lines),
            actor=actor,
        )
        steps = " -> ".join(repr(each.text) for each in lines)
        return _found(flow, line, passage, f"These are the steps of one flow, in order: {steps}")


class FieldClaim(Claim):
    sort = "fields"
    explanation = "something that a user enters"

    name: str
    type: FieldType

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        known = {bare(field.name) for field in passage.analysis.fields}
        if not _is_name(self.name, line) or bare(self.name) in known:
            return None
        statement = f"A user enters {self.name!r}, whose type is {self.type}."
        return _found(Field(name=self.name, type=self.type), line, passage, statement)


class LimitClaim(Claim):
    sort = "limits"
    explanation = "a figure that bounds what is accepted, and how accepted values compare with it"

    subject: str
    accepted: Literal["<", "<=", ">=", ">"]
    figure: float

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        value = Decimal(str(self.figure))
        stated = [each for each in quantities_in(line) if each.value == value and each.measure]
        if len(stated) != 1 or not _is_name(self.subject, line):
            return None
        figure = stated[0]
        bound = Bound(value=figure.value, inclusive="=" in self.accepted)
        limit = Limit(
            subject=self.subject,
            low=bound if ">" in self.accepted else None,
            high=bound if "<" in self.accepted else None,
            measure=figure.measure or "value",
            unit=figure.unit,
            step=Decimal(1).scaleb(min(0, int(figure.value.as_tuple().exponent))),
        )
        rule = f"{self.accepted} {figure.value} {figure.unit}"
        return _found(limit, line, passage, f"{self.subject!r} is accepted only if {rule}.")


class ConditionClaim(Claim):
    sort = "conditions"
    explanation = "a test and its outcome; otherwise is empty unless the line states it"

    test: str
    outcome: str
    otherwise: str

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        parts = [self.test, self.outcome, *filter(None, [self.otherwise])]
        overlap = bare(self.test) in bare(self.outcome) or bare(self.outcome) in bare(self.test)
        if overlap or not all(_is_said(part, line) for part in parts):
            return None
        condition = Condition(tests=(self.test,), outcome=self.outcome, otherwise=self.otherwise)
        otherwise = f"; otherwise {self.otherwise!r}" if self.otherwise else ""
        return _found(condition, line, passage, f"If {self.test!r}, {self.outcome!r}{otherwise}.")


class TransitionClaim(Claim):
    sort = "transitions"
    explanation = "a change from one named status to another; start is empty if it is not named"

    start: str
    end: str
    trigger: str

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        states = [self.end, *filter(None, [self.start])]
        if bare(self.start) == bare(self.end) or not all(_is_name(each, line) for each in states):
            return None
        trigger = self.trigger if _is_said(self.trigger, line) else ""
        transition = Transition(start=self.start, end=self.end, trigger=trigger)
        start = f" from {self.start!r}" if self.start else ""
        return _found(transition, line, passage, f"A status changes{start} to {self.end!r}.")


class PermissionClaim(Claim):
    sort = "permissions"
    explanation = "a role that may, or may not, do something"

    role: str
    action: str
    allowed: bool

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        if not _is_name(self.role, line) or not _is_said(self.action, line):
            return None
        permission = Permission(role=self.role, action=self.action, allowed=self.allowed)
        may = "is allowed" if self.allowed else "is forbidden"
        return _found(permission, line, passage, f"{self.role!r} {may} to {self.action!r}.")


def _found(item: Item, line: Line, passage: Passage, statement: str) -> Finding:
    placed = item.model_copy(update={"feature": line.feature, "source": passage.source(line)})
    return Finding(placed, [line], statement)


def _is_said(words: str, line: Line) -> bool:
    return bool(bare(words)) and bare(words) in bare(line.text)


def _is_name(words: str, line: Line) -> bool:
    return len(words) <= _LONGEST_NAME and _is_said(words, line)
