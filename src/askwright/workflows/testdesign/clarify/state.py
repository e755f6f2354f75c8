"""What the phase keeps: the material and its analysis, with the user's word laid over them."""

import asyncio
from collections.abc import Collection
from typing import Any, Literal, Self

from pydantic import BaseModel

from askwright.actions.context import ActionContext
from askwright.workflows.testdesign.model import Analysis, Intake, Item, Question, Source

_VARIABLE = "_clarification"
_PUBLIC = {"id", "level", "status", "text", "quote", "answer", "options", "untestable"}


class ScopeChange(Item):
    """Something that the user took out of the scope, put into it, or narrowed it to."""

    mode: Literal["exclude", "include", "only"]
    subject: str


class Clarification(BaseModel):
    """It is stored as JSON: add fields with defaults, and rename none."""

    materials: dict[str, str] = {}
    """The digest of each Material, by its name."""
    files_taken: int = 0
    """How many of the session's files have been looked at."""
    texts_taken: int = 0
    sheet_rows: list[tuple[str, str, str]] = []
    """The id, question and answer of each row of a filled-in sheet that is yet to be applied."""
    analysis: str | None = None
    """The digest of the Analysis of the material alone."""
    questions: list[Question] = []
    scope: list[ScopeChange] = []
    system: str = ""
    """The system under test, where the user named it or it was assumed."""
    system_is_assumed: bool = False
    intake: Intake = Intake()
    earlier: str | None = None
    """The digest of this as it was before the last change, if that can be undone."""

    @classmethod
    async def load(cls, context: ActionContext) -> Self:
        """As the calling action left it, or else as the actions before it did."""
        own = context.written.get(_VARIABLE)
        digest = own.value if own else context.variables.get(_VARIABLE)
        return cls.model_validate_json(await context.blobs.get(digest)) if digest else cls()

    def save(self, context: ActionContext) -> dict[str, Any]:
        """The variables for the action to return."""
        variables: dict[str, Any] = {_VARIABLE: context.blobs.put(self.model_dump_json().encode())}
        if self.analysis:
            variables["questions"] = [public_form(question) for question in self.questions]
        return variables

    async def undo(self, context: ActionContext) -> None:
        """Be as before the last change. Files stay seen, or they would be taken in again."""
        if self.earlier:
            before = self.model_validate_json(await context.blobs.get(self.earlier))
            for name in type(self).model_fields.keys() - {"files_taken", "texts_taken"}:
                setattr(self, name, getattr(before, name))

    def accept(self, ids: Collection[str]) -> None:
        """Record these questions as risks. What has passed the gate is not undone."""
        self.earlier = None
        self.questions = [
            each.model_copy(update={"status": "accepted"}) if each.id in ids else each
            for each in self.questions
        ]

    async def unanswered(self, context: ActionContext) -> Analysis:
        """The analysis of the material, before any answer."""
        if self.analysis is None:
            return Analysis(language=context.language)
        return Analysis.model_validate_json(await context.blobs.get(self.analysis))

    async def clarified(self, context: ActionContext) -> Analysis:
        """The analysis with the answers in it. Any follow-ups join `questions`."""
        analysis = await asyncio.to_thread(self._lay_over, await self.unanswered(context))
        self.questions = list(analysis.questions)
        return analysis

    def _lay_over(self, analysis: Analysis) -> Analysis:
        from askwright.workflows.testdesign.analysis import with_answers
        from askwright.workflows.testdesign.clarify.scope import within_scope

        questions = [self._with_system(question) for question in self.questions]
        analysis = within_scope(with_answers(analysis, questions), self.scope)
        told: dict[str, Any] = {"intake": self.intake}
        if self.system:
            told |= {"sut": self.system, "sut_source": Source(assumed=self.system_is_assumed)}
        return analysis.model_copy(update=told)

    def _with_system(self, question: Question) -> Question:
        if question.kind == "system" and self.system and not self.system_is_assumed:
            return question.model_copy(update={"status": "resolved", "answer": self.system})
        return question


async def load_analysis(context: ActionContext) -> Analysis | None:
    """The clarified model, for later actions and for documents. None before there is one."""
    clarification = await Clarification.load(context)
    return await clarification.clarified(context) if clarification.analysis else None


def has_analysis(context: ActionContext) -> bool:
    """Whether `load_analysis` would give one. It loads nothing."""
    return "questions" in context.variables


def public_form(question: Question) -> dict[str, Any]:
    """A question as the variable `questions` holds it."""
    return question.model_dump(mode="json", include=_PUBLIC) | {"place": question.source.place}
