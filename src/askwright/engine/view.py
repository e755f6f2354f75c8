"""What a front shows of a session. The engine filters it for its audience."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from askwright.actions.cards import Card
from askwright.documents.document import Document
from askwright.engine.paperwork import Paperwork
from askwright.engine.program import Program
from askwright.script.parts import in_language
from askwright.session.events import Audience, Message, Notice
from askwright.session.position import WATCHES, Check, Status
from askwright.session.session import Session, Usage


class _Shown(BaseModel):
    model_config = ConfigDict(frozen=True)


class Stage(_Shown):
    """A phase, or a topic of the current phase."""

    id: str
    name: str
    status: Literal["done", "current", "ahead"]


class Progress(_Shown):
    """How far the interview has come."""

    phases: list[Stage]
    stages: list[Stage]
    checklist: list[Check]


class View(_Shown):
    """A session after one of its turns."""

    id: str
    script: str
    language: str
    status: Status
    paused: bool
    phase: str | None
    topic: str | None
    action: str | None
    revision: int
    messages: list[Message]
    """This turn's."""
    choices: list[str]
    cards: list[Card]
    progress: Progress
    variables: dict[str, Any]
    flags: list[str]
    notices: list[str]
    """This turn's."""
    error: str | None
    documents: list[Document]
    usage: Usage


def view_of(session: Session, program: Program, audience: Audience) -> View:
    head, events, is_operator = session.head, session.latest, audience == "operator"
    variables = session.variables.values(head.stack[0].owners)
    for name in session.variables.internal:
        variables.pop(name, None)
    if not is_operator:
        variables = {k: v for k, v in variables.items() if k not in session.variables.hidden}
    messages = [event for event in events if isinstance(event, Message)]
    paperwork = Paperwork(session, program)
    documents = paperwork.documents()
    return View.model_construct(
        id=session.id,
        script=program.script.id,
        language=session.language,
        status=head.status,
        paused=head.paused,
        phase=head.phase,
        topic=head.topic,
        action=head.action,
        revision=session.turn.revision,
        messages=[each for each in messages if is_operator or each.audience == audience],
        choices=list(head.choices),
        cards=paperwork.cards(audience),
        progress=_progress(session, program),
        variables=variables,
        flags=session.watches_fired if is_operator else [],
        notices=[event.text for event in events if is_operator and isinstance(event, Notice)],
        error=head.error if is_operator else None,
        documents=[each for each in documents if is_operator or each.audience == audience],
        usage=session.usage if is_operator else Usage(),
    )


def _progress(session: Session, program: Program) -> Progress:
    phases, language = program.script.phases, session.language
    phase, topic, *_ = *session.head.stack[0].cursor, 0
    topics = phases[phase].topics if phase < len(phases) else []
    # What a watch asks is no step towards the next stage.
    is_under_way = session.head.status == "waiting" and session.frame.position[0] != WATCHES
    return Progress(
        phases=_stages([(each.phase_id, each.phase_name) for each in phases], phase, language),
        stages=_stages([(each.topic_id, each.topic_name) for each in topics], topic, language),
        checklist=session.head.checklist if is_under_way else [],
    )


def _stages(named: list[tuple[str, Any]], current: int, language: str) -> list[Stage]:
    return [
        Stage(
            id=id,
            name=in_language(name, language) or id,
            status="done" if index < current else "current" if index == current else "ahead",
        )
        for index, (id, name) in enumerate(named)
    ]
