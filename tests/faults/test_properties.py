"""Generated scripts, met with generated replies."""

import asyncio
import json
import tempfile
from datetime import datetime
from pathlib import Path

from faults.chance import examples
from hypothesis import given
from hypothesis import strategies as st

import askwright

TYPES = {"n": "integer", "ok": "boolean", "items": "list", "words": "text", "day": "date"}
CONDITIONS = st.none() | st.sampled_from(["ok", "not ok", "n > 5", "items", "made is undefined"])
REPLIES = st.text(max_size=12) | st.sampled_from(
    [
        *("3", "9", "yes", "no", "tea, milk", "tomorrow", "03/04", "1", "", "a few", "fire"),
        *("/back", "/skip", "/pause", "/why", "I don't know", "are you a robot?"),
        *("sorry, 9, not 3", "sorry, 3, not 9", "remove tea", "add jam to the list"),
    ]
)


@st.composite
def outputs(draw):
    names = draw(st.lists(st.sampled_from(list(TYPES)), min_size=1, max_size=2, unique=True))
    scopes = st.sampled_from(["session", "session", "phase", "topic"])
    return [{"get": name, "type": TYPES[name], "scope": draw(scopes)} for name in names]


def config(type, **keys):
    keys = {k: v if isinstance(v, st.SearchStrategy) else st.just(v) for k, v in keys.items()}
    step = {"action_type": st.just(type), "config": st.fixed_dictionaries(keys)}
    return st.fixed_dictionaries(step | {"condition": CONDITIONS})


ASK = config("ai_ask", content="?", output=outputs(), required=st.booleans())
OWN = (
    ASK
    | config("ai_say", content="${n} ${item}", require_acknowledgment=st.booleans())
    | config("ai_think", output=[{"get": "made", "fallback": "${n}"}])
)
STEPS = OWN | config("use_skill", technique="inner", inputs={"n": "${n}"})
REPEATS = st.sampled_from([None, None, {"over": "items"}, {"until": "ok", "max": 3}])


def numbered(parts, key):
    return [{key: f"{key}{number}", **part} for number, part in enumerate(parts)]


def topics(steps):
    actions = st.lists(steps, min_size=1, max_size=3).map(lambda each: numbered(each, "action_id"))
    return st.fixed_dictionaries({"actions": actions, "condition": CONDITIONS, "repeat": REPEATS})


def write_script(folder, phases, inner):
    technique = {"technique_id": "inner", "input_parameters": ["n"], "output_variables": ["ok"]}
    (folder / "inner.yaml").write_text(
        json.dumps(technique | {"topic": {"topic_id": "t", **inner}})
    )
    session = {
        "session_id": "generated",
        "watch": [{"watch_id": "alarm", "phrases": ["fire"], "technique": "inner"}],
        "phases": numbered([{"topics": numbered(each, "topic_id")} for each in phases], "phase_id"),
    }
    (folder / "script.yaml").write_text(json.dumps({"session": session}))
    return askwright.load_script(folder / "script.yaml")


async def hold(script, replies, db, *, reopen):
    """Every View of the conversation. With `reopen`, each turn has to load it all from disk."""

    def new_engine():
        return askwright.Engine(db, now=lambda: datetime(2026, 3, 4), encoder=False)

    async with new_engine() as first:
        views = [await first.start(script, lang="en")]
        for reply in replies:
            async with new_engine() as fresh:
                engine, last = fresh if reopen else first, views[-1]
                if last.status == "failed":
                    assert "max_rounds" in last.error
                    views.append(await engine.resume(last.id))
                elif last.status == "waiting":
                    views.append(await engine.reply(last.id, reply))
        assert await first.document(views[0].id, "interview.md")
    return [view.model_dump(exclude={"id"}) for view in views]


@examples(30)
@given(
    st.lists(st.lists(topics(STEPS), min_size=1, max_size=2), min_size=1, max_size=2),
    topics(OWN),
    st.lists(REPLIES, min_size=6, max_size=14),
)
def test_no_reply_breaks_the_engine_and_saving_changes_nothing(phases, inner, replies):
    with tempfile.TemporaryDirectory() as name:
        script = write_script(Path(name), phases, inner)
        in_memory = asyncio.run(hold(script, replies, Path(name, "a.db"), reopen=False))
        from_disk = asyncio.run(hold(script, replies, Path(name, "b.db"), reopen=True))
    assert in_memory == from_disk
    for view in in_memory:
        has_spoken = any(message["role"] == "assistant" for message in view["messages"])
        assert has_spoken or view["status"] != "waiting"
