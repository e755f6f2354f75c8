"""The actions `td_strategy`, `td_cases` and `td_delivery`."""

import asyncio
import hashlib
import json

from askwright.actions.context import ActionContext
from askwright.workflows.testdesign import exports
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.phases.gate import Gate
from askwright.workflows.testdesign.phases.record import Record
from askwright.workflows.testdesign.phases.showing import Showing
from askwright.workflows.testdesign.phases.wording import Wording


class ReviewStrategy(Gate):
    """Risks, priorities and techniques."""

    phase = "strategy"

    def summary(self, design: Design) -> str:
        return Showing(design).strategy()


class ReviewCases(Gate):
    """The cases, with an LLM's scenarios, and what has changed since the user last saw them."""

    phase = "cases"

    def summary(self, design: Design) -> str:
        return Showing(design).cases()

    async def enter(self, context: ActionContext, record: Record) -> tuple[Design, list[str]]:
        design = await record.design(context)
        design, added = await _with_scenarios(design, context, record)
        return design, [added, await _news(design, context, record)]


class Deliver(Gate):
    """The documents and the exports."""

    phase = "delivery"

    def summary(self, design: Design) -> str:
        say = Wording(design.language)
        files = [
            say("lists.pair", name=name, value=title)
            for name, title in exports.titles(design.language).items()
        ]
        return Showing(design).delivery(files)


async def _with_scenarios(
    design: Design, context: ActionContext, record: Record
) -> tuple[Design, str]:
    """The LLM is asked once for each state of the analysis."""
    from askwright.workflows.testdesign.cases import add_scenarios

    llm, digest = context.llm, _digest(design.analysis.model_dump_json())
    if llm is None or record.consulted == digest:
        return design, ""
    found = await add_scenarios(design.analysis, design.cases, llm, design.language, context.report)
    record.consulted = None if llm.failure else digest
    richer = await asyncio.to_thread(design.edited, design.edits.with_scenarios(found))
    say, new = Wording(design.language), [id for id in richer.by_id if id not in design.by_id]
    news = say("cases.scenarios", model=llm.name, count=len(new), ids=say.some(new))
    return richer, news if new else ""


async def _news(design: Design, context: ActionContext, record: Record) -> str:
    """How the computed cases differ from those of the last visit, the user's own doing apart."""
    edits = design.edits
    before = json.loads(await context.blobs.get(record.shown)) if record.shown else None
    now = {case.id: _digest(case.model_dump_json(include={"steps"})) for case in design.cases}
    record.shown = context.blobs.put(json.dumps(now).encode())
    if before is None:
        return ""
    dropped = set(edits.dropped)
    own = {*dropped, *edits.rewordings, *(case.id for case in edits.added)}
    differences = {
        "new": [id for id in now if id not in before and id not in own],
        "changed": [id for id in now if before.get(id, now[id]) != now[id] and id not in own],
        "gone": [id for id in before if id not in now and id not in dropped],
    }
    say = Wording(design.language)
    lines = [say(f"cases.{kind}", ids=say.some(ids)) for kind, ids in differences.items() if ids]
    return f"{say('cases.since')}\n{say.lines(lines)}" if lines else ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
