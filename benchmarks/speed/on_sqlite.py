"""The floor: one synced commit of the question and its answer."""

import sqlite3
from contextlib import closing

from interview import Stopwatch, questions, reply_to


def conduct(db, count):
    turns = Stopwatch()
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("CREATE TABLE turns (name, wording, answer)")
        for number, question in enumerate(questions(count)):
            with turns, connection:
                row = *question, int(reply_to(number))
                connection.execute("INSERT INTO turns VALUES (?, ?, ?)", row)
        return turns, dict(connection.execute("SELECT name, answer FROM turns"))
