"""Calls that overlap on one session. Every test here runs on SQLite and on PostgreSQL."""

import asyncio
import threading

import pytest
from talk import action, ask, said, talk

from askwright import (
    ActionResult,
    BaseAction,
    ConflictError,
    Engine,
    SessionNotFoundError,
    register_action,
)
from askwright.store.choosing import database_for


class Gate:
    """Holds up the first caller until it is opened."""

    def __init__(self):
        self.calls, self.reached, self.opened = 0, asyncio.Event(), asyncio.Event()

    async def enter(self):
        self.calls += 1
        if self.calls == 1:
            self.reached.set()
            await self.opened.wait()


@pytest.fixture
def gate():
    return Gate()


@pytest.fixture
def stamping(script, gate):
    class Stamp(BaseAction):
        async def execute(self, context, user_input=None):
            if context.outcome:
                return ActionResult(ai_message="Stamped.")
            plan = {"text": user_input} if user_input else None
            return ActionResult(completed=False, ai_message=None if plan else "Text?", plan=plan)

        async def carry_out(self, plan):
            await gate.enter()
            return plan

    register_action("slow_stamp", Stamp)
    return script(action("slow_stamp", "s") + ask("x"))


async def test_a_reply_sent_again_during_its_effect_does_not_repeat_it(engine, stamping, gate):
    view = await talk(engine, stamping)
    first = asyncio.create_task(engine.reply(view.id, "a", [], "k", view.revision))
    await gate.reached.wait()
    again = asyncio.create_task(engine.reply(view.id, "a", [], "k", view.revision))
    other = asyncio.create_task(engine.reply(view.id, "b", [], "j", view.revision))
    resumed = asyncio.create_task(engine.resume(view.id))
    await asyncio.wait([again, other, resumed], timeout=0.3)  # their chance to overtake it
    gate.opened.set()
    for view in await asyncio.gather(first, again, resumed):
        assert said(view).endswith("Stamped.\nYour x?")
    with pytest.raises(ConflictError):
        await other
    assert gate.calls == 1


async def test_a_reply_whose_effect_another_process_finishes_is_not_refused(
    engine, db, stamping, gate
):
    view = await talk(engine, stamping)
    first = asyncio.create_task(engine.reply(view.id, "a"))
    await gate.reached.wait()
    async with Engine(db) as other:
        resumed = await other.resume(view.id)
    gate.opened.set()
    assert (await first).model_dump() == resumed.model_dump()


@pytest.mark.parametrize("files", [[], [("a.txt", b"text")]])
async def test_a_session_deleted_during_a_reply_is_said_to_be_gone(engine, script, gate, files):
    class Slow(BaseAction):
        async def execute(self, context, user_input=None):
            await gate.enter()
            for file in context.files:
                await context.blobs.get(file.digest)
            return ActionResult()

    register_action("slow_reader", Slow)
    view = await talk(engine, script(ask("x") + action("slow_reader", "s")), files=files)
    reply = asyncio.create_task(engine.reply(view.id, "a"))
    await gate.reached.wait()
    await engine.delete(view.id)
    gate.opened.set()
    with pytest.raises(SessionNotFoundError):
        await reply


async def test_a_session_deleted_as_it_is_opened_is_not_called_damaged(engine, db, script):
    view = await talk(engine, script(ask("x")))
    async with Engine(db) as other:
        session = await other.store.load(view.id)
        await engine.delete(view.id)
        with pytest.raises(SessionNotFoundError):
            await other.store.script(session)


async def test_closing_spares_the_connection_of_work_that_came_later(db):
    database, begun, may_end = database_for(db), threading.Event(), threading.Event()
    earlier = asyncio.create_task(database.run(lambda db: (begun.set(), may_end.wait())))
    await asyncio.to_thread(begun.wait)
    closing = asyncio.create_task(database.close())
    await asyncio.sleep(0)
    later = await database.run(lambda db: db)
    may_end.set()
    await asyncio.gather(earlier, closing)
    assert not later.closed
    await database.close()
    assert later.closed
