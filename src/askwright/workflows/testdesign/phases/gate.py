"""What the three phases share: take changes until the user confirms or goes back."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from askwright.actions.base import ActionResult, BaseAction
from askwright.actions.context import ActionContext
from askwright.documents.document import Document
from askwright.language import say
from askwright.reading.commands import Chosen, Command, Reading, Request
from askwright.reading.expectation import Expectation
from askwright.reading.reply import Reply
from askwright.script.steps import Settings
from askwright.session.position import Check
from askwright.workflows.testdesign import exports
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.phases.changes import Change, Guesses, Remark, Stage
from askwright.workflows.testdesign.phases.editing import Editor, absences, offer_of
from askwright.workflows.testdesign.phases.record import PHASES, Record, load_edits, save_edits
from askwright.workflows.testdesign.phases.showing import Showing
from askwright.workflows.testdesign.phases.wording import Wording

_ACTION_IDS: dict[Stage, str] = {"questions": "align", "strategy": "strategy", "cases": "cases"}
_STAGES = tuple(_ACTION_IDS)
_MOST_GUESSES = 5


class Gate(BaseAction):
    """One phase. Its state holds the meanings on offer, what to undo, and the files seen."""

    settings_model = Settings
    phase: ClassVar[str]

    @abstractmethod
    def summary(self, design: Design) -> str:
        """The result of the phase, on about a screen."""

    def details(self, design: Design) -> str:
        """What "show all" gives."""
        return Showing(design).cases(in_full=True)

    async def enter(self, context: ActionContext, record: Record) -> tuple[Design, list[str]]:
        """The design on coming to the phase, and any news of it."""
        return await record.design(context), []

    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        record = Record.latest(context)
        if user_input is None:
            design, result = await self._open(context, record)
        else:
            editor = Editor(
                await record.design(context), await load_edits(context, context.state.get("undo"))
            )
            result = await asyncio.to_thread(self._respond, context, editor, user_input)
            design, context.state["undo"] = (
                editor.design,
                editor.earlier and save_edits(context, editor.earlier),
            )
        context.state["files"] = len(context.files)
        record.keep(design, context)
        result.extracted_variables = record.as_variables(self.phase, context)
        result.extracted_variables["test_plan"] = design.figures
        return result

    def expects(self, context: ActionContext) -> Expectation:
        async def read(reply: Reply) -> Reading:
            from askwright.workflows.testdesign.phases.reading import read_reply

            design = await Record.latest(context).design(context)
            return await read_reply(reply, design, context.llm)

        labels = context.state.get("labels") or [label for label, _ in self._menu(context.language)]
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
            return design, ActionResult(not failure, False, say("gate.nothing"), error=failure)
        record.reached = max(record.reached, PHASES.index(self.phase) + 1)
        ending = say(f"{self.phase}.{'draft' if design.is_draft else 'ask'}")
        message = "\n\n".join(filter(None, [*news, self.summary(design), ending]))
        return design, ActionResult(completed=design.is_draft, ai_message=message)

    def _menu(self, language: str) -> list[tuple[str, Command]]:
        say, earlier = Wording(language), _STAGES[: PHASES.index(self.phase) + 1]
        return [
            (say(f"{self.phase}.confirm"), Remark(kind="agree")),
            (say(f"{self.phase}.show"), Change(kind="show")),
            *((say(f"back.{stage}"), Change(kind="back", stage=stage)) for stage in earlier[::-1]),
        ]

    def _meant(self, context: ActionContext) -> Sequence[Command]:
        """While meanings are on offer, a choice or a yes is about them and not about the gate."""
        from askwright.workflows.testdesign.phases.reading import wished

        offered = [Change.model_validate(each) for each in context.state.pop("offered", [])]
        context.state.pop("labels", None)
        menu = [command for _, command in self._menu(context.language)]
        match context.reading.commands if context.reading else []:
            case [Chosen(index=index)]:
                return [[*offered, Remark(kind="decline")][index] if offered else menu[index]]
            case [Remark(kind="agree")] if offered:
                return offered if len(offered) == 1 else [Guesses(options=offered)]
            case [Request(wish=wish)]:
                return [wished(wish)]
            case commands:
                return commands

    def _respond(self, context: ActionContext, editor: Editor, reply: str) -> ActionResult:
        say, commands = Wording(context.language), self._meant(context)
        if len(context.files) > context.state["files"]:
            return self._back("questions", say("gate.new_file"), reply)
        changes = [command for command in commands if isinstance(command, Change)]
        said = [self._make(c, editor) for c in changes if c.kind not in ("answer", "back")]
        if answers := "; ".join(change.text for change in changes if change.kind == "answer"):
            if not (unknown := _unknown_questions(answers, editor.design)):
                return self._back("questions", "\n".join([*said, say("gate.new_answer")]), answers)
            said += absences(unknown, editor.design)
        for change in (change for change in changes if change.kind == "back"):
            stage = change.stage or _STAGES[PHASES.index(self.phase)]
            if _STAGES.index(stage) <= PHASES.index(self.phase):
                return self._back(stage, "\n".join(said))
            said.append(say("gate.not_behind"))
        if commands == [Remark(kind="agree")]:
            if editor.design.cases:
                return ActionResult(ai_message=say(f"{self.phase}.confirmed"))
            said.append(say("gate.nothing"))
        said += self._questions(context, commands, editor.design, is_alone=not said)
        return ActionResult(completed=False, ai_message="\n".join(said))

    def _make(self, change: Change, editor: Editor) -> str:
        if change.kind != "show":
            return editor.make(change)
        showing = Showing(editor.design)
        if change.ids:
            return showing.items(change.ids)
        if change.stage == "strategy":
            return showing.strategy(in_full=True)
        return showing.cases(in_full=True) if change.stage else self.details(editor.design)

    def _questions(
        self, context: ActionContext, commands: Sequence[Command], design: Design, *, is_alone: bool
    ) -> list[str]:
        """What to say of the rest of the reply: it is asked about, or it changed nothing."""
        words = Wording(context.language)
        guesses = [each for c in commands if isinstance(c, Guesses) for each in c.options]
        if offered := guesses[:_MOST_GUESSES]:
            labels = [offer_of(change, design) for change in offered]
            context.state["offered"] = [change.model_dump(mode="json") for change in offered]
            context.state["labels"] = [*labels, say(context.language, "none_of_these")]
            return [words("gate.unsure", count=len(offered))]
        remarks = [command for command in commands if isinstance(command, Remark)]
        remarks = remarks or ([Remark(kind="unclear")] if is_alone else [])
        examples = words(f"{self.phase}.examples")
        return [
            words(f"remarks.{remark.kind}", examples=examples, quote=remark.quote)
            for remark in remarks
            if remark.kind != "agree"
        ]

    def _back(self, stage: Stage, message: str, forward: str = "") -> ActionResult:
        return ActionResult(
            completed=False, ai_message=message, go_back_to=_ACTION_IDS[stage], forward=forward
        )


def _unknown_questions(text: str, design: Design) -> list[str]:
    """The questions that a reply names, if not one of them exists."""
    from askwright.workflows.testdesign.phases.reading.terms import mentioned_questions

    named, known = mentioned_questions(text), {each.id for each in design.analysis.questions}
    return [] if known.intersection(named) else named
