"""The interface of an action."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Self

from pydantic import ValidationError

from askwright.actions.visible import Visible
from askwright.errors import InputError
from askwright.llm import Consultation
from askwright.reading.commands import Reading
from askwright.reading.expectation import Expectation, Slot
from askwright.script.steps import AnySettings, Settings
from askwright.session.events import Attachment, Gap, Write


async def _no_file(attachment: Attachment) -> bytes:
    raise LookupError(attachment.name)


@dataclass(kw_only=True)
class ActionContext:
    """What an action can see and keep. It lasts for one call of `execute`."""

    variables: Visible
    session_id: str = ""
    language: str = "en"
    now: datetime = field(default_factory=datetime.now)
    round: int = 0
    """For the action to count replies with. Like `state`, it is saved until the action is done."""
    state: dict[str, Any] = field(default_factory=dict)
    """Any JSON values that the action needs at its next call."""
    reading: Reading | None = None
    """How the reply was read, against what `expects` gave."""
    written: dict[str, Write] = field(default_factory=dict)
    """What this action has stored already, or was told ahead of time."""
    llm: Consultation | None = None
    rephrase: bool = False
    tone: str = ""
    files: Sequence[Attachment] = ()
    read_file: Callable[[Attachment], Awaitable[bytes]] = _no_file
    notify: Callable[[str], None] = lambda text: None
    """Tells the operator something, once in the session."""

    @classmethod
    def of(cls, variables: Mapping[str, Any], language: str = "en") -> Self:
        """A context for trying an action by itself."""
        now = datetime.now()
        writes = {
            name: Write(name=name, value=value, source="script", time=now)
            for name, value in variables.items()
        }
        return cls(variables=Visible(writes.get, writes.keys, language), language=language)

    def render(self, wording: str | Mapping[str, str] | None) -> str:
        """The wording in the session's language, with its variables filled in."""
        return self.variables.render(wording)


@dataclass(frozen=True)
class Origin:
    """Where a value came from, or why there is none."""

    source: str = "script"
    quote: str | None = None
    gap: Gap | None = None


@dataclass
class ActionResult:
    """What one call of `execute` did. An action that is not completed waits for a reply."""

    success: bool = True
    completed: bool = True
    ai_message: str | None = None
    extracted_variables: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)
    """By variable. Without one, a value comes from the reply, if there was one."""


class BaseAction(ABC):
    """One kind of step. One instance serves many sessions, so keep state in the context."""

    settings_model: ClassVar[type[Settings]] = AnySettings
    """The model of its config. It gives the action validation, `check` and editor completion."""
    state_version: ClassVar[int] = 1
    """Raise it when the shape of `context.state` changes, and write `migrate_state`."""
    repeatable: ClassVar[bool] = False
    """Whether to run it again when a variable that it read is corrected."""

    def __init__(self, action_id: str, config: Mapping[str, Any] | None = None) -> None:
        self.action_id = action_id
        self.config = dict(config or {})
        try:
            self.settings = self.settings_model.model_validate(self.config)
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, e['loc']))} {e['msg']}".strip() for e in error.errors())
            raise InputError(f'bad config for "{action_id}": {"; ".join(causes)}') from None

    @abstractmethod
    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        """Start, when `user_input` is None, or take the reply that was waited for."""

    def expects(self, context: ActionContext) -> Expectation:
        """What the next reply is to be read against."""
        return Expectation()

    def slots(self, language: str) -> list[Slot]:
        """The answers that may be given ahead of time, or corrected afterwards."""
        return []

    async def remind(self, context: ActionContext) -> str | None:
        """What to say on coming back to it after an interruption; by default its last message."""
        return None

    def migrate_state(self, version: int, state: dict[str, Any]) -> dict[str, Any]:
        """Bring the state that another `state_version` saved up to date."""
        raise ValueError(f"its saved state has version {version}, not {self.state_version}")
