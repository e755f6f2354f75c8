"""What a reply is read against."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from askwright.reading.commands import Command, Reading
from askwright.reading.reply import Reply
from askwright.script.outputs import Output
from askwright.script.watches import Watch


@dataclass(frozen=True)
class Slot:
    """One output of one question, which a reply may fill or correct."""

    output: Output
    question: str = ""
    at: tuple[int, ...] = ()
    """The question's position; a repeated topic has one slot of the same name for each lap."""
    value: Any = None
    """What an earlier answer stored."""
    quote: str = ""
    """The words that the value came from."""

    @property
    def name(self) -> str:
        return self.output.name


@dataclass(frozen=True)
class Expectation:
    """What the waiting action asks for, and what else the reply may speak of."""

    waiting_for: Literal["answer", "acknowledgment", "anything"] = "anything"
    question: str = ""
    slots: Sequence[Slot] = ()
    """What is still missing, in the script's order."""
    focused: bool = False
    """Whether the last message asked for the first slot by name."""
    exit: str = ""
    """The author's description of a complete answer."""
    why: str = ""
    """The author's answer to "why do you ask?"."""
    required: bool = False
    """Whether a wish to skip it is refused."""
    keep_on_watch: bool = False
    """Whether a reply that fires a watch still reaches the action."""
    choices: Sequence[str] = ()
    """For an action with no slots: what to offer. Picking one reads as `Chosen`."""
    first: Callable[[Reply], list[Command] | None] = lambda reply: None
    """The action's own forms. They come after watches, and before wishes and corrections."""
    reader: Callable[[Reply], Awaitable[Reading]] | None = None
    """An action's own reader, for every reply but exact forms, watches, stop, pause and repeat.

    Such an action also gets the wishes to skip, to go back and to know why.
    """
    watches: Sequence[Watch] = ()
    given: Sequence[Slot] = ()
    """What the waiting question has got so far."""
    # Most replies need neither of these two, so they are worked out on demand.
    earlier: Callable[[], Sequence[Slot]] = tuple
    """The answers that can be corrected, the latest first."""
    later: Callable[[], Sequence[Slot]] = tuple
    """The next few questions, which the reply may answer ahead of time."""
