"""What each of a server's tokens opens. Of a token, only its hash is stored."""

import hashlib
import json
import secrets
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, bindparam

from askwright.session.events import Audience
from askwright.store.database import Database
from askwright.store.tables import grants

_BY_TOKEN = grants.select().where(grants.c.token_hash == bindparam("token_hash"))


class Grant(BaseModel):
    """The operator's opens everything. A respondent's is an invitation to one session."""

    id: str
    audience: Audience
    created: datetime
    label: str = ""
    script: str | None = None
    language: str | None = None
    variables: dict[str, Any] = {}
    session_id: str | None = None
    """The session that it started, once it has been used."""


class Grants:
    """The grants of one database. An invitation is deleted with its session."""

    def __init__(self, database: Database) -> None:
        self._database, self._run = database, database.run

    async def issue(self, audience: Audience, **terms: Any) -> tuple[str, Grant]:
        """A new token, which cannot be had again, and what it grants."""
        token, now = secrets.token_urlsafe(32), datetime.now(UTC)
        grant = Grant(id=secrets.token_hex(6), audience=audience, created=now, **terms)
        row = grant.model_dump(include={"id", "audience"}) | {
            "token_hash": _hashed(token),
            "created": now.isoformat(),
            "terms": grant.model_dump_json(include=set(terms)),
        }
        await self._run(lambda db: db.execute(grants.insert().values(row)))
        return token, grant

    async def of_token(self, token: str) -> Grant | None:
        row = await self._database.look_up(_BY_TOKEN, token_hash=_hashed(token))
        return _grant(row) if row else None

    async def of_sessions(self, ids: Collection[str]) -> list[Grant]:
        return await self._find(grants.c.session_id.in_(ids))

    async def invitations(self) -> list[Grant]:
        return await self._find(grants.c.audience == "respondent")

    async def bind(self, id: str, session_id: str) -> str | None:
        """Tie an invitation to a session, unless it has one. Gives the one that it has now."""
        update = grants.update().filter_by(id=id, session_id=None).values(session_id=session_id)
        await self._run(lambda db: db.execute(update))
        return next((grant.session_id for grant in await self._find(grants.c.id == id)), None)

    async def revoke(self, id: str) -> bool:
        """Take back an invitation. False if there is none with this id."""
        delete = grants.delete().filter_by(id=id, audience="respondent")
        return bool(await self._run(lambda db: db.execute(delete).rowcount))

    async def expire(self, audience: Audience, before: datetime) -> None:
        """Take back the audience's older tokens that have no session."""
        is_older = grants.c.created < before.astimezone(UTC).isoformat()
        delete = grants.delete().filter_by(audience=audience, session_id=None).where(is_older)
        await self._run(lambda db: db.execute(delete))

    async def _find(self, condition: ColumnElement[bool]) -> list[Grant]:
        query = grants.select().where(condition).order_by(grants.c.created.desc())
        return [*map(_grant, await self._run(lambda db: db.execute(query).all()))]


def _grant(row: Iterable[Any]) -> Grant:
    fields = dict(zip(grants.c.keys(), row, strict=True))
    return Grant.model_validate(fields | json.loads(fields["terms"]))


def _hashed(token: str) -> str:
    """A token is 256 random bits, so a fast hash without salt gives nothing away."""
    return hashlib.sha256(token.encode()).hexdigest()
