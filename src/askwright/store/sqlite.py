"""A SQLite file that is private and durable."""

import time
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

from askwright.store.database import Database

MEMORY = ":memory:"
_BUSY_SECONDS = 10


class SQLite(Database):
    """One thread is enough, since the file takes one writer at a time."""

    threads = 1

    def __init__(self, path: str) -> None:
        super().__init__(path if path == MEMORY else str(Path(path).expanduser().absolute()))

    def connect(self) -> Connection:
        if self.location != MEMORY:
            Path(self.location).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Touching an existing file would close a descriptor of it, and so drop SQLite's locks.
            if not Path(self.location).exists():
                Path(self.location).touch(mode=0o600)
        db = create_engine(
            URL.create("sqlite", database=self.location),
            poolclass=NullPool,
            connect_args={"timeout": _BUSY_SECONDS, "check_same_thread": False},
            hide_parameters=True,
        ).connect()
        try:
            self.migrate(db)
            _write_ahead(db)
            for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                db.exec_driver_sql(f"PRAGMA {setting}")
            db.commit()
        except BaseException:
            db.close()
            raise
        return db

    def lock(self, db: Connection, name: str) -> None:
        db.exec_driver_sql("BEGIN IMMEDIATE")

    def scrub(self, db: Connection) -> bool:
        # The write-ahead log still holds what was deleted.
        return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _write_ahead(db: Connection) -> None:
    # Changing the journal mode can report a lock at once, without waiting for the time-out.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
