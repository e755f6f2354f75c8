"""`skill_diagnosis`: examines the skill, gives the verdicts and writes the report."""

import asyncio

from askwright.actions.base import ActionResult, BaseAction, Origin
from askwright.actions.context import ActionContext
from askwright.documents.document import Document
from askwright.workflows.skilltuning.casefile import (
    Repairs,
    fetch,
    keep,
    load_analysis,
    load_skill,
    load_words,
)
from askwright.workflows.skilltuning.deep_analysis import analyse_deeply
from askwright.workflows.skilltuning.report import Report, verdict_lines
from askwright.workflows.skilltuning.requirements.model import Analysis
from askwright.workflows.skilltuning.verdicts import Diagnosis, examine
from askwright.workflows.skilltuning.wording import Wording, say

REPORT = "skill-report.md"


class Diagnose(BaseAction):
    """The LLM reads the skill only for what the patterns cannot examine."""

    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        words, analysis = load_words(context), load_analysis(context)
        skill = await load_skill(context)
        context.report(words("diagnosing"))
        is_uncovered = analysis.coverage.status == "unsatisfied"
        concerns = analysis.dimensions if is_uncovered else analysis.undetected
        deep = None
        if context.llm and concerns:
            deep = await analyse_deeply(context.llm, skill, concerns, words)
        diagnosis = await asyncio.to_thread(
            lambda: examine(skill, analysis, words, deep, context.services.encoder())
        )
        shown = diagnosis.model_dump(mode="json", include={"findings", "verdicts", "tokens"})
        variables = shown | {"_diagnosis": keep(context, diagnosis)}
        return ActionResult(
            ai_message=_summary(analysis, diagnosis, words),
            extracted_variables=variables,
            origins=dict.fromkeys(variables, Origin(deep.model if deep else "built-in")),
        )

    def documents(self, context: ActionContext) -> list[Document]:
        title = say(context.language, "report_name")
        return [Document(name=REPORT, title=title)] if "_diagnosis" in context.variables else []

    async def write_document(self, context: ActionContext, name: str) -> str:
        variables, repairs, after = context.variables, None, None
        if "_repairs" in variables:
            repairs = await fetch(context, Repairs, variables["_repairs"])
            after = await fetch(context, Diagnosis, repairs.diagnosis)
        skill = await load_skill(context)
        before = await fetch(context, Diagnosis, variables["_diagnosis"])
        return Report(
            skill, load_analysis(context), before, load_words(context), repairs, after
        ).markdown()


def _summary(analysis: Analysis, diagnosis: Diagnosis, words: Wording) -> str:
    parts = []
    for dimension, verdict in zip(analysis.dimensions, diagnosis.verdicts, strict=True):
        sentence, places = verdict_lines(verdict, words)
        label = words.label(dimension.inferred_category)
        lead = words("verdict", id=dimension.id, label=label, sentence=sentence)
        parts.append("\n".join([lead, *(f"- {place}" for place in places)]))
    tokens = words("tokens", **diagnosis.tokens.model_dump())
    parts.append(words("diagnosed", count=len(diagnosis.findings), tokens=tokens, report=REPORT))
    return "\n\n".join(parts)
