"""Links for respondents. Each starts one session, and then opens that one."""

import asyncio
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, JsonValue
from starlette.exceptions import HTTPException

from askwright.server.routes.access import FOR_OPERATOR, Language, ScriptName, Sent, Served

router = APIRouter(prefix="/invitations", tags=["invitations"], dependencies=FOR_OPERATOR)


class Invite(Sent):
    """Without `lang`, the respondent chooses. Only the operator sees `label`."""

    script: ScriptName
    lang: Language | None = None
    variables: dict[str, JsonValue] = {}
    label: Annotated[str, Field(max_length=200)] = ""


class Invitation(BaseModel):
    """It has a `session_id` once it has been used."""

    id: str
    script: str
    language: str | None
    label: str
    created: datetime
    session_id: str | None


class NewInvitation(Invitation):
    """The token is given this once."""

    token: str
    link: str


@router.post("", status_code=201)
async def invite(invite: Invite, request: Request, service: Served) -> NewInvitation:
    """Make a link for one respondent."""
    await asyncio.to_thread(service.offer(invite.script).check, invite.variables)
    terms = invite.model_dump(exclude={"lang"})
    token, grant = await service.grants.issue("respondent", language=invite.lang, **terms)
    seen = request.url.replace(path=request.scope.get("root_path", ""), query="")
    page = str(next(iter(service.settings.urls), seen)).rstrip("/")
    return NewInvitation(**dict(grant), token=token, link=f"{page}/#invitation={token}")


@router.get("")
async def list_invitations(service: Served) -> list[Invitation]:
    """The newest first."""
    return [Invitation(**dict(grant)) for grant in await service.grants.invitations()]


@router.delete("/{invitation_id}", status_code=204)
async def revoke_invitation(invitation_id: str, service: Served) -> None:
    """Make a link stop working. Its session stays."""
    if not (invitation_id.isalnum() and await service.grants.revoke(invitation_id)):
        raise HTTPException(404, f'there is no invitation "{invitation_id}"')
