"""What the three phases share: take changes until the user confirms or goes back."""

import asyncio
from abc import abstractmethod
from typing import ClassVar

from askwright.actions.base import ActionResult, BaseAction
from askwright.actions.context import ActionContext
from askwright.documents.document import Document
from askwright.reading.commands import Reading
from askwright.reading.expectation import Expectation
from askwright.reading.reply import Reply
from askwright.script.steps import Settings
from askwright.session.position import Check
from askwright.workflows.testdesign import exports
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.phases.editing import Editor
from askwright.workflows.testdesign.phases.record import PHASES, Record, load_edits, save_edits
from askwright.workflows.testdesign.phases.response import Response, choices
from askwright.workflows.testdesign.phases.wording import Wording


class Gate(BaseAction):
    """One phase. Its state holds the meanings on offer, what to undo, and the files seen."""

    settings_model = Settings
    phase: ClassVar[str]

    @abstractmethod
    def summary(self, design: Design) -> str:
        """The result of the phase, on about a screen."""

    async def enter(self, context: ActionContext, record: Record) -> tuple[Design, list[str]]:
        """The design on coming to the phase, and any news of it."""
        return await record.design(context), []

    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        record = Record.latest(context)
        if user_input is None:
            design, result = await self._open(context, record)
        else:
            design, result = await self._take(context, record, user_input)
        context.state["files"] = len(context.files)
        record.keep(design, context)
        result.extracted_variables = record.as_variables(self.phase, context)
        result.extracted_variables["test_plan"] = design.figures
        return result

    def expects(self, context: ActionContext) -> Expectation:
        async def read(reply: Reply) -> Reading:
            from askwright.workflows.testdesign.phases.reading.reader import read_reply

            design = await Record.latest(context).design(context)
            return await read_reply(reply, design, context.llm)

        labels = [label for label, _ in choices(self.phase, context)]
        return Expectation(choices=labels, reader=read)

    def checklist(self, context: ActionContext) -> list[Check]:
        return [Check(label=Wording(context.language)(f"{self.phase}.check"), done=False)]

    def documents(self, context: ActionContext) -> list[Document]:
        record = Record.latest(context)
        if record.reached <= PHASES.index(self.phase):
            return []
        return exports.documents(self.phase, record.features, context.language)

    async def write_document(self, context: ActionContext, name: str) -> str | bytes:
        record = Record.latest(context)
        design = await record.design(context)
        return await asyncio.to_thread(exports.write, name, design, record.features)

    async def _open(self, context: ActionContext, record: Record) -> tuple[Design, ActionResult]:
        say = Wording(context.language)
        design, news = await self.enter(context, record)
        if not design.cases and not design.edits.dropped:
            failure = "nothing in the material is testable" if design.is_draft else None
            return design, ActionResult(
                success=not failure, completed=False, ai_message=say("gate.nothing"), error=failure
            )
        record.reached = max(record.reached, PHASES.index(self.phase) + 1)
        ending = say(f"{self.phase}.{'draft' if design.is_draft else 'ask'}")
        message = "\n\n".join(filter(None, [*news, self.summary(design), ending]))
        return design, ActionResult(completed=design.is_draft, ai_message=message)

    async def _take(
        self, context: ActionContext, record: Record, reply: str
    ) -> tuple[Design, ActionResult]:
        earlier = await load_edits(context, context.state.get("undo"))
        editor = Editor(await record.design(context), earlier)
        result = await asyncio.to_thread(Response(self.phase, context, editor).to, reply)
        context.state["undo"] = editor.earlier and save_edits(context, editor.earlier)
        return editor.design, result
