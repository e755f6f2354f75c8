"""What a session of skill-tuning keeps, and how its actions get it back."""

import asyncio
import base64
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel

from askwright.actions.context import ActionContext
from askwright.workflows.skilltuning.diagnosis import Finding
from askwright.workflows.skilltuning.requirements.model import Analysis
from askwright.workflows.skilltuning.skill import Skill
from askwright.workflows.skilltuning.taxonomy import load_taxonomy
from askwright.workflows.skilltuning.wording import Wording

M = TypeVar("M", bound=BaseModel)


class Snapshot(BaseModel):
    """A skill's files at one moment, in base 64."""

    files: dict[str, str]
    folder_name: str | None
    root: str | None
    unread: dict[str, str]

    @classmethod
    def of(cls, skill: Skill) -> Self:
        """Of a file that is not text, only the name is kept."""
        files = {
            path: base64.b64encode(content if path in skill.files else b"\0").decode()
            for path, content in skill.contents.items()
        }
        root = str(skill.root) if skill.root else None
        return cls(files=files, folder_name=skill.folder_name, root=root, unread=skill.unread)

    def skill(self) -> Skill:
        contents = {path: base64.b64decode(content) for path, content in self.files.items()}
        return Skill(
            contents, self.folder_name, Path(self.root) if self.root else None, self.unread
        )


class Decision(BaseModel):
    """What became of one proposed fix."""

    finding: Finding
    outcome: Literal["applied", "in_patch", "declined", "refused"]
    diff: str
    source: str


class Repairs(BaseModel):
    """The fixes so far. `skill` and `diagnosis` are the digests of how things now stand."""

    skill: str
    diagnosis: str
    decisions: list[Decision] = []
    backup: str | None = None

    @property
    def accepted(self) -> list[Decision]:
        return [each for each in self.decisions if each.outcome in ("applied", "in_patch")]


def keep(context: ActionContext, value: BaseModel) -> str:
    return context.blobs.put(value.model_dump_json().encode())


async def fetch(context: ActionContext, kind: type[M], digest: str) -> M:
    return kind.model_validate_json(await context.blobs.get(digest))


async def load_skill(context: ActionContext, digest: str | None = None) -> Skill:
    """The skill of that digest, or else as it was given."""
    snapshot = await fetch(context, Snapshot, digest or context.variables["_skill"])
    return await asyncio.to_thread(snapshot.skill)


def load_words(context: ActionContext) -> Wording:
    return Wording(context.language, load_taxonomy(context.variables.get("_taxonomy")))


def load_analysis(context: ActionContext) -> Analysis:
    return Analysis.model_validate(context.variables["requirement_analysis"])
