"""What the three phases keep in the session, and the design that follows from it."""

import asyncio
import json
from typing import Any, Self

from pydantic import BaseModel

from askwright.actions.context import ActionContext
from askwright.workflows.testdesign.clarify.state import Clarification
from askwright.workflows.testdesign.exports.design import Design, design_of
from askwright.workflows.testdesign.plan import Edits

PHASES = ("strategy", "cases", "delivery")
# The last design of each analysis, with the blob of its edits: a turn changes the edits alone,
# and a delivery is many documents of one design.
_RECENT: dict[tuple[str, str, bool], tuple[str | None, Design]] = {}
_DESIGNS_KEPT = 4


class Record(BaseModel):
    """It is small, since the View's list of documents is made from it at every turn."""

    revision: int = 0
    reached: int = 0
    """How many of the three phases have been entered."""
    edits: str | None = None
    """The blob of the `Edits`."""
    shown: str | None = None
    """The blob of a digest for each case, as the user last saw it."""
    consulted: str | None = None
    """A digest of the analysis for which the LLM has added scenarios."""
    listed: str = "[]"
    """The features as JSON: a variable is copied whenever it is read, and one text is no work."""

    @property
    def features(self) -> list[str]:
        return list(json.loads(self.listed))

    @classmethod
    def latest(cls, context: ActionContext) -> Self:
        """The user goes back and forth, so any of the phases may have written the last one."""
        records = (cls.model_validate(context.standing.get(_name(each), {})) for each in PHASES)
        return max(records, key=lambda record: record.revision)

    def keep(self, design: Design, context: ActionContext) -> None:
        self.edits = save_edits(context, design.edits)
        self.listed = json.dumps(list(design.by_feature), ensure_ascii=False)

    def as_variables(self, phase: str, context: ActionContext) -> dict[str, Any]:
        """What a phase must write for this to be the latest record."""
        if self == self.latest(context):
            return {}
        return {_name(phase): self.model_dump() | {"revision": self.revision + 1}}

    async def design(self, context: ActionContext) -> Design:
        """The plan for the analysis as it now stands, with the user's changes."""
        clarification = await Clarification.load(context)
        is_draft = bool(context.variables.get("unattended"))
        key = (clarification.model_dump_json(), context.language, is_draft)
        blob, design = _RECENT.get(key, (None, None))
        if design and blob == self.edits:
            return design
        edits = await load_edits(context, self.edits) or Edits()
        if design is None:
            analysis = await clarification.clarified(context)
            design = await asyncio.to_thread(design_of, analysis, edits, context.language, is_draft)
        elif edits != design.edits:
            design = await asyncio.to_thread(design.edited, edits)
        _RECENT[key] = self.edits, design
        for old in list(_RECENT)[:-_DESIGNS_KEPT]:
            _RECENT.pop(old, None)
        return design


def save_edits(context: ActionContext, edits: Edits) -> str:
    return context.blobs.put(edits.model_dump_json().encode())


async def load_edits(context: ActionContext, digest: str | None) -> Edits | None:
    return Edits.model_validate_json(await context.blobs.get(digest)) if digest else None


def _name(phase: str) -> str:
    return f"_plan_at_{phase}"
