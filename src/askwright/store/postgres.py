"""A PostgreSQL database, which any number of processes and machines may share."""

import zlib

from sqlalchemy import URL, Connection, create_engine, func, make_url, select
from sqlalchemy.exc import ArgumentError
from sqlalchemy.pool import NullPool

from askwright.errors import StorageError
from askwright.store.database import Database

_UNLESS_GIVEN = {"connect_timeout": "10", "application_name": "askwright"}


class PostgreSQL(Database):
    """It connects through psycopg, and takes libpq's parameters in the address."""

    threads = 8

    def __init__(self, address: str) -> None:
        url = _parsed(address)
        super().__init__(
            str(URL.create("postgresql", None, None, url.host, url.port, url.database))
        )
        query = {**_UNLESS_GIVEN, **url.query, "client_encoding": "utf8"}
        try:
            self._engine = create_engine(
                url.set(drivername="postgresql+psycopg", query=query),
                poolclass=NullPool,
                isolation_level="READ COMMITTED",  # the swap of a session's head counts on it
                hide_parameters=True,
            )
        except ImportError:
            raise StorageError(
                'PostgreSQL needs the extra "postgres": pip install ".[postgres]", in a clone'
            ) from None

    def connect(self) -> Connection:
        db = self._engine.connect()
        try:
            self.migrate(db)
        except BaseException:
            db.close()
            raise
        return db

    def lock(self, db: Connection, name: str) -> None:
        db.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"askwright {name}".encode()))))

    def scrub(self, db: Connection) -> bool:
        return True  # its files are the database server's to vacuum


def _parsed(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or "@" in (url.host or ""):  # the rest of a password would show as the host
        raise StorageError(
            "the database's address is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME. "
            "Write any @ in the password as %40"
        )
    return url
