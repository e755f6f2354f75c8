"""Starting, listing, reading and deleting sessions."""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, JsonValue
from starlette.exceptions import HTTPException

from askwright.authoring.trace import explain
from askwright.engine.view import View
from askwright.errors import StorageError
from askwright.script.parts import in_language
from askwright.server.routes.access import (
    FOR_OPERATOR,
    Caller,
    Language,
    ScriptName,
    Sent,
    Served,
    SessionId,
)
from askwright.server.service import Service
from askwright.session.events import Attachment, Audience, Message, Notice, Turn
from askwright.store import Grant, SessionSummary

router = APIRouter(prefix="/sessions", tags=["sessions"])

Count = Annotated[int, Query(ge=0, le=1_000_000_000)]


class Start(Sent):
    """A respondent gives only `lang`: the invitation holds the rest."""

    script: ScriptName | None = None
    lang: Language | None = None
    variables: dict[str, JsonValue] = {}
    example: bool = False
    """Whether to begin with the files and replies of the script's example."""


class Listed(SessionSummary):
    """A line of the list of sessions."""

    label: str = ""
    """That of its invitation."""


class Exchange(BaseModel):
    """What was said and given in one turn."""

    revision: int
    messages: list[Message]
    files: list[str]
    notices: list[str]


class Traced(BaseModel):
    """How one turn's reply was read, what changed, and what any LLM was asked."""

    revision: int
    time: datetime
    reply: str | None
    lines: list[str]


@router.post("", status_code=201)
async def start_session(start: Start, caller: Caller, service: Served) -> View:
    """Begin an interview. With an invitation that has been used, it gives that session."""
    if caller.audience == "respondent":
        return await _accept(caller, start, service)
    if start.script is None:
        raise HTTPException(422, "body.script: Field required")
    offer, engine = service.offer(start.script), service.engine
    if start.variables:
        await asyncio.to_thread(offer.check, start.variables)
    if not start.example:
        return await engine.start(offer.script, start.variables, lang=start.lang)
    if offer.script.example is None:
        raise HTTPException(404, f'"{start.script}" has no example')
    language = start.lang or offer.script.language or "en"
    files = await asyncio.to_thread(offer.example_files, language)
    view = await engine.start(offer.script, start.variables, files, language)
    for reply in offer.example.replies:
        if view.status == "waiting":
            view = await engine.reply(view.id, in_language(reply, language))
    return view


@router.get("", dependencies=FOR_OPERATOR)
async def list_sessions(
    service: Served,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Count = 0,
    flagged: bool = False,
) -> list[Listed]:
    """The most recently active first. `flagged` keeps those in which a watch has fired."""
    summaries = await service.engine.store.summaries(limit, offset, flagged=flagged)
    invitations = await service.grants.of_sessions([each.id for each in summaries])
    labels = {each.session_id: each.label for each in invitations}
    return [Listed(**dict(each), label=labels.get(each.id, "")) for each in summaries]


@router.get("/{id}")
async def get_session(id: SessionId, caller: Caller, service: Served) -> View:
    """The View after the last turn."""
    return await service.engine.get(id, audience=caller.audience)


@router.delete("/{id}", status_code=204, dependencies=FOR_OPERATOR)
async def delete_session(id: SessionId, service: Served) -> None:
    """Remove a session, with its files and its invitation."""
    await service.engine.delete(id)


@router.get("/{id}/transcript")
async def get_transcript(
    id: SessionId, caller: Caller, service: Served, after: Count = 0
) -> list[Exchange]:
    """The conversation, in the turns after a revision."""
    return [
        _exchange(turn, caller.audience) for turn in await service.engine.store.turns(id, after)
    ]


@router.get("/{id}/trace", dependencies=FOR_OPERATOR)
async def get_trace(id: SessionId, service: Served, after: Count = 0) -> list[Traced]:
    """What `--trace` prints, for the turns after a revision."""
    turns = await service.engine.store.turns(id, after)
    return await asyncio.to_thread(lambda: [*map(_traced, turns)])


async def _accept(invitation: Grant, start: Start, service: Service) -> View:
    if start.script not in (None, invitation.script) or start.variables or start.example:
        raise HTTPException(403, "an invitation starts its own script, as the operator set it up")
    engine, id = service.engine, invitation.session_id
    if id is None:
        script, language = service.offer(invitation.script or "").script, invitation.language
        view = await engine.start(script, invitation.variables, lang=language or start.lang)
        if (id := await service.grants.bind(invitation.id, view.id)) != view.id:
            with suppress(StorageError):
                await engine.delete(view.id)  # the link was opened twice at once, or revoked
    if id is None:
        raise HTTPException(403, "the invitation has been taken back")
    return await engine.get(id, audience="respondent")


def _exchange(turn: Turn, audience: Audience) -> Exchange:
    events, is_operator = turn.events, audience == "operator"
    messages = [event for event in events if isinstance(event, Message)]
    return Exchange(
        revision=turn.revision,
        messages=[each for each in messages if is_operator or each.audience == audience],
        files=[event.name for event in events if isinstance(event, Attachment)],
        notices=[event.text for event in events if is_operator and isinstance(event, Notice)],
    )


def _traced(turn: Turn) -> Traced:
    replies = (e.content for e in turn.events if isinstance(e, Message) and e.role == "user")
    _heading, *steps = explain(turn, with_messages=False)
    lines = [line.removeprefix("  ") for step in steps for line in step.split("\n")]
    return Traced(revision=turn.revision, time=turn.time, reply=next(replies, None), lines=lines)
