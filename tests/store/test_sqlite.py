import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest
from talk import ask, talk

import askwright
from askwright import Engine, StorageError


@pytest.fixture
def db(tmp_path):
    return tmp_path / "interviews.db"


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


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Engine(path).sessions()
    assert path.read_text() == "my notes " * 100


async def test_a_turn_waits_for_another_programs_lock_without_holding_up_the_loop(
    engine, script, tmp_path
):
    view = await engine.start(script(ask("n", "integer")))
    with closing(sqlite3.connect(tmp_path / "interviews.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = asyncio.create_task(engine.reply(view.id, "7"))
        await asyncio.sleep(0.2)
        assert not reply.done()
    assert (await reply).variables == {"n": 7}
    assert (await engine.history(view.id))[-1].revision == 2
