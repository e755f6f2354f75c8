"""A database that is contended, restarted, full, read-only, locked, damaged or too new."""

import asyncio
import json
import resource
import sqlite3
from contextlib import closing

import pytest
from faults import children
from faults.chance import rounds
from programs import connected
from talk import ask, said, talk

from askwright import Engine, StorageError, load_script


@pytest.fixture
def file(tmp_path):
    return tmp_path / "kept" / "interviews.db"


async def begun(db, script, *replies):
    async with Engine(db) as engine:
        return await talk(engine, load_script(script), *replies)


async def numbers_after(db, id, reply):
    async with Engine(db) as engine:
        return (await engine.reply(id, reply)).variables["numbers"]


async def test_fifty_racing_processes_each_get_one_turn(any_db, counting, fork):
    for _ in rounds(1):
        view = await begun(any_db, counting)
        writers = [fork(children.race, any_db, view.id, number) for number in range(50)]
        assert {writer.hear() for writer in writers} == {"ready"}
        for writer in writers:
            writer.pipe.send("go")
        turns = {writer.hear(): number for number, writer in enumerate(writers)}
        in_order = [turns[revision] for revision in range(2, 52)]
        assert await numbers_after(any_db, view.id, "50") == [*in_order, 50]
        for writer in writers:
            writer.kill()


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_postgresql_restarted_under_load_loses_and_doubles_nothing(
    postgres, counting, dice, mode
):
    db, taken, refusals = postgres.new_database(), [], set()
    has_ended, has_progress = asyncio.Event(), asyncio.Event()

    async def count(engine, id):
        number = 0
        while not has_ended.is_set():
            number += 1
            while not await is_taken(engine, id, number):
                await asyncio.sleep(0.05)
            taken.append(id)
            has_progress.set()
            await asyncio.sleep(0.02)

    async def is_taken(engine, id, number):
        try:
            return await engine.reply(id, *children.counted(number))
        except StorageError as error:
            refusals.add(str(error))

    async def turns(count):
        for _ in range(count):
            has_progress.clear()
            await asyncio.wait_for(has_progress.wait(), 600)

    async with Engine(db) as engine, asyncio.TaskGroup() as group:
        ids = [(await engine.start(load_script(counting))).id for _ in range(12)]
        for id in ids:
            group.create_task(count(engine, id))
        for _ in rounds(1):
            await turns(dice.randint(10, 30))
            await asyncio.to_thread(postgres.control, "restart", mode)
        await turns(20)
        has_ended.set()
    for id in ids:
        assert await numbers_after(db, id, "0") == [*range(1, taken.count(id) + 1), 0]
    assert all(each.startswith("cannot use the database postgresql://") for each in refusals)


@pytest.mark.parametrize("room", [0, 20_000, 40_000, 100_000])
async def test_a_full_disk_is_named_and_what_was_acknowledged_stays(file, counting, limited, room):
    view = await begun(file, counting, "0")
    full = {resource.RLIMIT_FSIZE: room}
    run = limited("resume", view.id, "--db", file, replies=range(1, 100), limits=full)
    assert run.status == 2
    assert f"cannot use the database {file}" in run.stderr
    assert "disk is full" in run.stderr
    acknowledged = max(run.stdout.count("Your numbers?") - 1, 0)
    assert await numbers_after(file, view.id, "100") == [*range(acknowledged + 1), 100]


@pytest.mark.parametrize("what", ["folder", "file"])
async def test_a_read_only_database_is_named_and_left_as_it_is(file, counting, limited, what):
    view = await begun(file, counting, "1")
    path, content = file.parent if what == "folder" else file, file.read_bytes()
    path.chmod(0o500)
    run = limited("resume", view.id, "--db", file, replies=["2"])
    file.parent.chmod(0o700)
    for each in file.parent.iterdir():
        each.chmod(0o600)
    assert (run.status, file.read_bytes()) == (2, content)
    assert f"cannot use the database {file}" in run.stderr
    assert "may write to" in run.stderr
    run = limited("resume", view.id, "--db", file, "--json", replies=["3"])
    assert run.status == 0, run.stderr
    assert json.loads(run.stdout)["variables"] == {"numbers": [1, 3]}


def test_a_database_cannot_be_made_in_a_read_only_folder(file, counting, limited):
    file.parent.mkdir(mode=0o500)
    run = limited("run", counting, "--db", file)
    assert (run.status, f"{file}: Permission denied" in run.stderr) == (2, True)


async def test_a_lock_that_another_program_keeps_is_named(any_db, counting, monkeypatch):
    view = await begun(any_db, counting, "1")
    for module in ("sqlite", "postgres"):
        monkeypatch.setattr(f"askwright.store.{module}._LOCK_SECONDS", 0.2)
    async with Engine(any_db) as engine:
        with connected(any_db) as other:
            other.exec_driver_sql("UPDATE sessions SET headway = NULL")
            with pytest.raises(StorageError, match="lock"):
                await engine.reply(view.id, "2")
            assert (await engine.get(view.id)).variables == {"numbers": [1]}
        assert (await engine.reply(view.id, "3")).variables == {"numbers": [1, 3]}


async def test_a_file_with_a_ruined_page_gives_the_session_whole_or_an_error(file, counting, dice):
    view = await begun(file, counting, *map(str, range(20)))
    sound, refusals = file.read_bytes(), []
    with closing(sqlite3.connect(file)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
    for round in rounds(40):
        start = dice.randrange(0, len(sound), size)
        ruin = dice.choice([bytes(size), dice.randbytes(size), None])
        content = sound[:start] + ruin + sound[start + size :] if ruin else sound[: start + 100]
        (copy := file.with_name(f"{round}.db")).write_bytes(content)
        try:
            async with Engine(copy) as engine:
                assert (await engine.get(view.id)).variables == view.variables
        except StorageError as error:
            refusals.append(str(error))
            assert copy.read_bytes() == content
    assert refusals
    assert [each for each in refusals if "backup" not in each] == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE turns SET content = substr(content, 1, 50) WHERE revision = 2",
        "DELETE FROM turns WHERE revision = 2",
        "DELETE FROM turns WHERE revision = 3",
        "UPDATE scripts SET content = '{}'",
        "UPDATE sessions SET started = 'once'",
    ],
)
async def test_a_damaged_row_is_an_error_and_never_an_older_state(file, counting, damage):
    view = await begun(file, counting, "1", "2")
    with connected(f"sqlite:///{file}") as other:
        other.exec_driver_sql(damage)
    with pytest.raises(StorageError, match="damaged"):
        await numbers_after(file, view.id, "3")


async def test_a_newer_releases_database_is_refused_and_left_as_it_is(any_db, counting):
    view = await begun(any_db, counting, "1")
    with connected(any_db) as newer:
        ours = newer.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        newer.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match=r"a newer Askwright.*upgrade"):
        await numbers_after(any_db, view.id, "2")
    with connected(any_db) as newer:
        newer.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{ours}'")
    assert await numbers_after(any_db, view.id, "3") == [1, 3]


@pytest.mark.parametrize("change", ["edited", "ruined", "deleted"])
async def test_a_session_keeps_the_files_that_it_started_with(
    any_db, script_file, tmp_path, change
):
    call = "- {action_type: use_skill, action_id: go, config: {technique: inner}}"
    session = (
        "documents: [{name: note.md, template: note.j2}]\n"
        "watch: [{watch_id: alarm, include: [signs.yaml]}]"
    )
    files = [script_file(ask("a") + ask("c") + call, session=session)]
    for name, text in {
        "inner.yaml": f"technique_id: inner\ntopic:\n  topic_id: t\n  actions:\n  {ask('b')}",
        "note.j2": "Your note: {{ a }}",
        "signs.yaml": "phrases: [Your house burns]",
    }.items():
        files.append(tmp_path / name)
        files[-1].write_text(text)
    view = await begun(any_db, files[0])
    for path in files:
        path.write_text("[" if change == "ruined" else path.read_text().replace("Your", "Their"))
        if change == "deleted":
            path.unlink()
    async with Engine(any_db) as engine:
        if change == "edited":
            assert said(await engine.start(load_script(files[0]))) == "Their a?"
        assert said(await engine.reply(view.id, "one")) == "Your c?"
        assert said(await engine.reply(view.id, "two")) == "Your b?"
        assert (await engine.reply(view.id, "Your house burns")).flags == ["alarm"]
        assert await engine.document(view.id, "note.md") == b"Your note: one\n"
