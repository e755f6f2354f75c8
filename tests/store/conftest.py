import pytest

from askwright import Engine


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """A new database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'interviews.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def engine(db):
    async with Engine(db) as engine:
        yield engine
