"""Has the LLM split a complaint into concerns."""

import json
from typing import Any

from pydantic import BaseModel, Field

from askwright.llm import Consultation, Prompt
from askwright.workflows.skilltuning.diagnosis.phases import find_phases
from askwright.workflows.skilltuning.requirements.model import Dimension
from askwright.workflows.skilltuning.skill import Skill
from askwright.workflows.skilltuning.taxonomy import CUSTOM, GENERAL
from askwright.workflows.skilltuning.wording import Wording

_SENT = 20_000
_MOST = 12


class _Concern(BaseModel):
    description: str = Field(min_length=1)
    keywords: list[str] = []
    inferred_category: str
    confidence: float = Field(ge=0, le=1)
    reasoning: str = ""


class _Concerns(BaseModel):
    dimensions: list[_Concern] = Field(min_length=1)


async def dimensions_by_llm(
    llm: Consultation, complaint: str, skill: Skill, words: Wording
) -> list[Dimension] | None:
    """None if the model gives nothing usable. A category that it invents becomes `custom`."""
    known = words.taxonomy.categories
    categories = "\n".join(f"- {name}: {words.description(name)}" for name in known)
    phases = [phase.head.text.lstrip("# ") for phase in find_phases(skill)][:30]
    facts = {"complaint": complaint[:_SENT], "skill": skill.name, "phases": phases}
    prompt = Prompt(
        purpose="dimensions",
        instructions=words("prompt_dimensions", categories=categories),
        text=json.dumps(facts, ensure_ascii=False),
        schema=_Concerns.model_json_schema(),
    )

    def validate(output: dict[str, Any]) -> list[Dimension]:
        concerns = _Concerns.model_validate(output).dimensions[:_MOST]
        dimensions = [Dimension(**concern.model_dump()) for concern in concerns]
        for each in dimensions:
            name = each.inferred_category.strip().lower().replace(" ", "_")
            each.inferred_category = name if name in (*known, GENERAL) else CUSTOM
        return dimensions

    return await llm.ask(prompt, validate)
