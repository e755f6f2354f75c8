"""Has the LLM write a fix. It may only replace text in the file of the finding."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field

from askwright.llm import Consultation, Prompt
from askwright.workflows.skilltuning.diagnosis import Finding
from askwright.workflows.skilltuning.fixes.fix import Fix, objection
from askwright.workflows.skilltuning.skill import File, Skill
from askwright.workflows.skilltuning.wording import Wording

_AROUND = 80
_COMMENT = re.compile(r"<!--.*?-->|/\*.*?\*/|(?:^|\s)//[^\n]*", re.DOTALL)
_SCRIPT_COMMENT = re.compile(r"(?:^|\s)#[^\n]*")
_CURED_BY_DELETING = {"INS-001", "INS-002", "TRG-001", "DF-004", "SPEC-003", "LLM-001"}


class _Edit(BaseModel):
    old: str = Field(min_length=1)
    new: str


class _Edits(BaseModel):
    edits: list[_Edit]


async def fix_by_llm(
    llm: Consultation, finding: Finding, skill: Skill, words: Wording
) -> Fix | None:
    """None if the model declines, or offers nothing that is a real cure."""
    file = skill.files[finding.file]
    rows = file.text.split("\n")[max(0, finding.line - _AROUND) : finding.line + _AROUND]
    facts = {
        "problem": finding.message,
        "evidence": finding.evidence,
        "guidance": words.advice(finding.id, finding.strategy),
        "file": finding.file,
        "text": "\n".join(rows)[:30_000],
    }
    schema = _Edits.model_json_schema()
    prompt = Prompt("fix", words("prompt_fix"), json.dumps(facts, ensure_ascii=False), schema)

    def validate(output: dict[str, Any]) -> Fix | None:
        if not (edits := _Edits.model_validate(output).edits):
            return None
        text = _edited(file.text, edits)
        fix = Fix(finding=finding, texts={file.path: text}, source=llm.name)
        if reason := _evasion(finding, file, text) or objection(fix, skill, words):
            raise ValueError(reason)
        return fix

    return await llm.ask(prompt, validate)


def _edited(text: str, edits: list[_Edit]) -> str:
    for edit in edits:
        if text.count(edit.old) != 1:
            raise ValueError("the text to replace does not occur exactly once")
        text = text.replace(edit.old, edit.new)
    return text


def _evasion(finding: Finding, file: File, text: str) -> str | None:
    """The ways to quiet a detector that leave the skill no better."""
    is_code = file.lines[finding.line - 1].kind != "prose" and finding.id[:3] != "TRG"
    before, after = (_substance(each, is_code=is_code) for each in (file.text, text))
    if before == after:
        return "it changes nothing but comments"
    remaining = iter(before)
    if all(word in remaining for word in after) and finding.id not in _CURED_BY_DELETING:
        return "it only deletes the step"
    new = File(file.path, text).lines
    if any(line.is_warning and finding.evidence in line.text for line in new):
        return "it only marks the step as a bad example"
    return None


def _substance(text: str, *, is_code: bool) -> list[str]:
    text = _COMMENT.sub(" ", text)
    return re.findall(r"[A-Za-z0-9_]+|\S", _SCRIPT_COMMENT.sub(" ", text) if is_code else text)
