import pytest
from talk import ask, said, talk

from askwright import Engine, StorageError


@pytest.fixture
def db(postgres):
    return postgres.new_database()


async def test_an_interview_carries_on_after_the_database_restarts(engine, script, postgres):
    view = await talk(engine, script(ask("a") + ask("b") + ask("c")))
    postgres.control("restart")
    view = await engine.reply(view.id, "one")
    postgres.control("stop")
    try:
        with pytest.raises(StorageError, match="cannot use the database postgresql://127"):
            await engine.reply(view.id, "lost")
    finally:
        postgres.control("start")
    assert (await engine.reply(view.id, "two")).variables == {"a": "one", "b": "two"}


async def test_the_password_is_in_no_message(engine, script, db, postgres):
    view = await talk(engine, script(ask("a", content="Kept in ${interview.storage}")))
    assert said(view) == f"Kept in postgresql://{db.partition('@')[2].partition('?')[0]}"
    for wrong in ("swordfish", "sword@fish"):
        with pytest.raises(StorageError, match="password") as refusal:
            await Engine(db.replace(postgres.password, wrong)).sessions()
        assert "fish" not in str(refusal.value)
