import asyncio
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine
from talk import ask, events, said, talk

import askwright
from askwright import ConflictError, Engine, StorageError
from askwright.store import database, tables

COUNTING = {
    "actions": ask("numbers", "integer", output={"mode": "append"}),
    "topic": "repeat: {max: 500}",
}


async def test_a_session_is_pinned_to_the_script_that_it_started_with(
    engine, script_file, tmp_path
):
    path = script_file(ask("a") + ask("b"))
    view = await talk(engine, askwright.load_script(path))
    path.unlink()
    async with Engine(tmp_path / "interviews.db") as later:
        assert said(await later.reply(view.id, "one")) == "Your b?"


async def test_a_session_read_from_disk_is_the_one_that_was_in_memory(engine, tmp_path):
    view = await engine.start(askwright.load_script("cbt-intake"))
    for reply in ("I'm Sam, 28", "sorry, 29, not 28", "I want to die", "yes", "/back", "work"):
        view = await engine.reply(view.id, reply)
        async with Engine(tmp_path / "interviews.db") as other:
            assert (await other.get(view.id)).model_dump_json() == view.model_dump_json()


async def test_changing_a_view_does_not_change_the_session(engine, script):
    view = await talk(engine, script(**COUNTING), "1")
    view.variables["numbers"].append("mine")
    assert (await engine.get(view.id)).variables == {"numbers": [1]}


async def test_a_reply_sent_twice_is_applied_once_and_gets_the_same_answer(engine, script):
    view = await talk(engine, script(**COUNTING))
    first, twin = await asyncio.gather(
        *(engine.reply(view.id, "1", idempotency_key="k") for _ in "ab")
    )
    await engine.reply(view.id, "2")
    late = await engine.reply(view.id, "1", idempotency_key="k")
    assert first.model_dump() == twin.model_dump() == late.model_dump()
    assert (await engine.get(view.id)).variables == {"numbers": [1, 2]}
    with pytest.raises(askwright.InputError, match="a different reply"):
        await engine.reply(view.id, "3", idempotency_key="k")


async def test_a_reply_to_an_old_question_is_refused(engine, script):
    view = await talk(engine, script(**COUNTING), "1")
    with pytest.raises(ConflictError, match="at revision 2, not 1"):
        await engine.reply(view.id, "2", expected_revision=1)


async def test_racing_writers_never_lose_or_double_a_turn(engine, script, tmp_path):
    view = await talk(engine, script(**COUNTING))

    async def write(first):
        async with Engine(tmp_path / "interviews.db") as own:
            replies = (own.reply(view.id, str(n)) for n in range(first, first + 5))
            results = await asyncio.gather(*replies, return_exceptions=True)
        assert all(isinstance(result, askwright.View | ConflictError) for result in results)
        return [first + n for n, result in enumerate(results) if isinstance(result, askwright.View)]

    taken = [n for batch in await asyncio.gather(*map(write, range(0, 50, 5))) for n in batch]
    assert sorted((await engine.get(view.id)).variables["numbers"]) == taken
    assert len(await events(engine, view, "read")) == len(taken)


async def test_an_acknowledged_turn_survives_kill_9(engine, script_file):
    command = [sys.executable, "-m", "askwright", "run", script_file(ask("a") + ask("b"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        run.stdin.write("remember me\n")
        run.stdin.flush()
        assert "Your b?\n" in run.stdout
        run.kill()
    (session,) = await engine.sessions()
    assert (await engine.reply(session.id, "two")).variables == {"a": "remember me", "b": "two"}


async def test_the_database_is_its_owners_alone(engine, script, tmp_path):
    await talk(engine, script(ask("a")), "x")
    modes = {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("interviews.db*")}
    assert modes == {0o600}


async def test_delete_removes_the_text_from_the_files(engine, script, tmp_path):
    question = script(ask("a") + ask("b"))
    gone = await talk(engine, question, "swordfish " * 2000, files=[("f.txt", b"marlin")])
    kept = await talk(engine, question, "herring")
    await engine.delete(gone.id)
    content = b"".join(path.read_bytes() for path in tmp_path.glob("interviews.db*"))
    assert [word in content for word in (b"swordfish", b"marlin", b"herring")] == [
        False,
        False,
        True,
    ]
    assert (await engine.reply(kept.id, "two")).status == "completed"
    with pytest.raises(askwright.SessionNotFoundError):
        await engine.get(gone.id)


def test_the_migrations_give_the_tables_that_a_new_database_gets():
    with create_engine("sqlite://").begin() as connection:
        database.upgrade(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.VERSION
        assert compare_metadata(context, tables.metadata) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "a newer Askwright"),
        ("DROP TABLE alembic_version", "another program's database"),
    ],
)
async def test_a_database_that_is_not_ours_to_open_is_refused(tmp_path, change, cause):
    async with Engine(tmp_path / "x.db"):
        pass
    with closing(sqlite3.connect(tmp_path / "x.db", isolation_level=None)) as connection:
        connection.execute(change)
    with pytest.raises(StorageError, match=cause):
        await Engine(tmp_path / "x.db").sessions()


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Engine(path).sessions()
    assert path.read_text() == "my notes " * 100
