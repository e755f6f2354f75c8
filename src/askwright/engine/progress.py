"""How far an interview has come, in phases and topics."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict

from askwright.script.model import Script
from askwright.script.parts import in_language
from askwright.session.position import WATCHES, Check
from askwright.session.session import Session


class Stage(BaseModel):
    """A phase, or a topic of the current phase."""

    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    status: Literal["done", "current", "ahead"]


class Progress(BaseModel):
    """How far the interview has come."""

    model_config = ConfigDict(frozen=True)

    phases: list[Stage]
    stages: list[Stage]
    checklist: list[Check]


class Outline:
    """A script's stages in one language. They are made once, since a script may have thousands."""

    def __init__(self, script: Script, language: str) -> None:
        self._phases = _Row(((p.phase_id, p.phase_name) for p in script.phases), language)
        self._topics = [
            _Row(((t.topic_id, t.topic_name) for t in phase.topics), language)
            for phase in script.phases
        ]

    def progress(self, session: Session) -> Progress:
        phase, topic, *_ = *session.head.stack[0].cursor, 0
        # What a watch asks is no step towards the next stage.
        is_under_way = session.head.status == "waiting" and session.frame.position[0] != WATCHES
        return Progress(
            phases=self._phases.at(phase),
            stages=self._topics[phase].at(topic) if phase < len(self._topics) else [],
            checklist=session.head.checklist if is_under_way else [],
        )


class _Row:
    def __init__(self, named: Iterable[tuple[str, str | Mapping[str, str] | None]], language: str):
        names = [(id, in_language(name, language) or id) for id, name in named]
        self._done = [Stage(id=id, name=name, status="done") for id, name in names]
        self._current = [Stage(id=id, name=name, status="current") for id, name in names]
        self._ahead = [Stage(id=id, name=name, status="ahead") for id, name in names]

    def at(self, index: int) -> list[Stage]:
        return self._done[:index] + self._current[index : index + 1] + self._ahead[index + 1 :]
