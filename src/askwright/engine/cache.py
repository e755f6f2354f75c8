"""Keeps open sessions in memory, so that turn 1,000 costs what turn 10 did."""

from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from askwright.engine.program import Program
from askwright.script.model import Script
from askwright.session.session import Session
from askwright.store import Store

_MOST_SESSIONS = 2_000
_MOST_TURNS = 25_000  # of all those sessions together, at about 3 KB a turn
_MOST_PROGRAMS = 64


class Cache:
    """The sessions and programs that were used last. Whatever it drops, the store has."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions: OrderedDict[str, Session] = OrderedDict()
        self._programs: OrderedDict[str, Program] = OrderedDict()
        self._turns = 0

    @asynccontextmanager
    async def check_out(self, id: str) -> AsyncIterator[tuple[Session, Program]]:
        """A turn changes its session in place, so that comes back only if nothing is raised."""
        session = await self._store.load(id, self.take(id))
        program = await self.program_of(session)
        yield session, program
        self.keep(session, program)

    async def program_of(self, session: Session) -> Program:
        return self._programs.get(session.script) or Program(await self._store.script(session))

    def program_for(self, script: Script) -> Program:
        return self._programs.get(script.digest) or Program(script)

    def keep(self, session: Session, program: Program) -> None:
        self._programs[session.script] = program
        self._programs.move_to_end(session.script)
        if len(self._programs) > _MOST_PROGRAMS:
            self._programs.popitem(last=False)
        self.take(session.id)
        if session.head.status != "waiting":
            return
        while self._sessions and self._is_full():
            self.take(next(iter(self._sessions)))
        self._sessions[session.id] = session
        self._turns += session.turn.revision

    def take(self, id: str) -> Session | None:
        session = self._sessions.pop(id, None)
        self._turns -= session.turn.revision if session else 0
        return session

    def _is_full(self) -> bool:
        return len(self._sessions) >= _MOST_SESSIONS or self._turns >= _MOST_TURNS
