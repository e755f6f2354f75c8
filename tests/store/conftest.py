import pytest

from askwright import Engine


@pytest.fixture
def db(any_db):
    return any_db


@pytest.fixture
async def engine(db):
    async with Engine(db) as engine:
        yield engine
