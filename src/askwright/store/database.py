"""Opens a SQLite database that is private, durable and of the current schema version."""

import os
import time
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, inspect, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

from askwright.errors import StorageError
from askwright.store import tables

MEMORY = ":memory:"
_MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 10


def locate(db: str | os.PathLike[str] | None) -> str:
    """The file that a path or a sqlite:/// address names; by default in the user's data folder."""
    name = os.fspath(db or user_data_path("askwright", appauthor=False) / "interviews.db")
    scheme, is_address, rest = name.partition("://")
    if is_address and scheme != "sqlite":
        raise StorageError(f"{scheme} databases are not supported: give the path of a SQLite file")
    name = (rest.removeprefix("/") or MEMORY) if is_address else name
    return name if name == MEMORY else str(Path(name).expanduser().absolute())


def connect(location: str) -> Connection:
    if location != MEMORY:
        Path(location).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Touching an existing file would close a descriptor of it, and so drop SQLite's locks.
        if not Path(location).exists():
            Path(location).touch(mode=0o600)
    url = URL.create("sqlite", database=location)
    arguments = {"timeout": _BUSY_SECONDS}
    engine = create_engine(url, poolclass=NullPool, connect_args=arguments, hide_parameters=True)
    connection = engine.connect()
    try:
        if _version(connection) != tables.VERSION:
            _migrate(connection, location)
        _write_ahead(connection)
        for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.exec_driver_sql(f"PRAGMA {setting}")
        connection.commit()
    except BaseException:
        connection.close()
        raise
    return connection


def scrub(connection: Connection) -> bool:
    """Empty the write-ahead log, which still holds deleted text. False if a reader prevents it."""
    busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    connection.commit()
    return not busy


def upgrade(connection: Connection) -> None:
    """Run the migrations that the database lacks."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table(tables.version.name):
        return None
    return connection.scalar(select(tables.version))


def _migrate(connection: Connection, location: str) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")  # of two processes, one waits for the other
    found = _version(connection)
    if not inspect(connection).get_table_names():
        # The same tables as the migrations give, without the time it takes to import Alembic.
        tables.metadata.create_all(connection)
        tables.version.create(connection)
        connection.execute(tables.version.insert().values(version_num=tables.VERSION))
    elif found is None or not inspect(connection).has_table(tables.turns.name):
        raise StorageError(f"{location} is another program's database: name a file of its own")
    elif found > tables.VERSION:
        raise StorageError(
            f"{location} was written by a newer Askwright (schema {found}, and this release "
            f"knows up to {tables.VERSION}): upgrade Askwright to open it"
        )
    elif found < tables.VERSION:
        upgrade(connection)
    connection.commit()


def _write_ahead(connection: Connection) -> None:
    # Changing the journal mode can report a lock at once, without waiting for the time-out.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
