"""The interview on Burr: one action that takes the reply as an input, and the SQLite persister."""

from burr.core import ApplicationBuilder, action
from burr.core.persistence import SQLitePersister
from interview import Stopwatch, questions, reply_to


def conduct(db, count):
    script = questions(count)

    @action(reads=["transcript", "answers"], writes=["transcript", "answers"])
    def ask(state, reply):
        name, wording = script[len(state["answers"])]
        said = [{"role": "assistant", "content": wording}, {"role": "user", "content": reply}]
        return state.extend(transcript=said).update(answers=state["answers"] | {name: int(reply)})

    turns = Stopwatch()
    with SQLitePersister.from_values(str(db)) as persister:
        persister.connection.execute("PRAGMA journal_mode = WAL")
        persister.connection.execute("PRAGMA synchronous = FULL")
        persister.initialize()
        application = (
            ApplicationBuilder()
            .with_actions(ask)
            .with_transitions(("ask", "ask"))
            .with_state(transcript=[], answers={})
            .with_entrypoint("ask")
            .with_state_persister(persister)
            .with_identifiers(app_id="order")
            .build()
        )
        for number in range(count):
            with turns:
                _, _, state = application.run(
                    halt_after=["ask"], inputs={"reply": reply_to(number)}
                )
    return turns, state["answers"]
