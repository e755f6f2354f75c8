"""The interview on LangGraph: a node that interrupts, and the SQLite checkpointer."""

import operator
import sqlite3
from contextlib import closing
from typing import Annotated, TypedDict

from interview import Stopwatch, questions, reply_to
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


class State(TypedDict):
    transcript: Annotated[list[dict], operator.add]
    answers: Annotated[dict, operator.or_]


def conduct(db, count, durability):
    script = questions(count)

    def ask(state):
        name, wording = script[len(state["answers"])]
        reply = interrupt(wording)
        said = [{"role": "assistant", "content": wording}, {"role": "user", "content": reply}]
        return {"transcript": said, "answers": {name: int(reply)}}

    builder = StateGraph(State).add_node(ask).add_edge(START, "ask")
    builder.add_conditional_edges("ask", lambda s: "ask" if len(s["answers"]) < count else END)
    config, turns = {"configurable": {"thread_id": "order"}}, Stopwatch()
    with closing(sqlite3.connect(db, check_same_thread=False)) as connection:
        connection.execute("PRAGMA synchronous = FULL")  # the saver itself chooses WAL
        graph = builder.compile(checkpointer=SqliteSaver(connection))
        state = graph.invoke({"transcript": [], "answers": {}}, config, durability=durability)
        for number in range(count):
            with turns:
                state = graph.invoke(
                    Command(resume=reply_to(number)), config, durability=durability
                )
    return turns, state["answers"]
