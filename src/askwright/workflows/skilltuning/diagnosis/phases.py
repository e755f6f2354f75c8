"""The phases of a skill: a file for each, or numbered headings in SKILL.md."""

import re
from dataclasses import dataclass

from askwright.workflows.skilltuning.skill import File, Line, Skill
from askwright.workflows.skilltuning.skill.cues import cue

_PHASE_FILE = re.compile(r"(?:^|/)(?:(?:phases|steps|stages)/[^/]+|(?:phase|stage)[-_]?\d[^/]*)$")
_NUMBERED_HEADING = re.compile(r"#+\s*\d+[.)、]\s*\D")
_PHASE_CALL = re.compile(r"^(?!.*\b(?:def|function)\b).*(?:phase|stage)(?:_?\d\w*\(|\(\s*[\d\"'])")
_NUMBERED_ITEM = re.compile(r"\d+[.)、]\s*\D")


@dataclass(frozen=True)
class Phase:
    """A stage of a run."""

    head: Line
    lines: list[Line]
    is_step: bool = False
    """Steps are smaller than phases, so it takes more of them to make a long run."""


def find_phases(skill: Skill) -> list[Phase]:
    """The phases in their order, if the skill has at least two."""
    files = [f for f in skill.instructions if f.is_prose and _PHASE_FILE.search(f.path.lower())]
    if len(files) > 1:
        files.sort(key=lambda file: [*map(int, re.findall(r"\d{1,9}", file.path))] or [10**9])
        return [Phase(next(iter(file.headings), file.lines[0]), file.lines) for file in files]
    main = skill.main
    headings = [heading for heading in main.headings if not heading.is_warning]
    for is_step, pattern in (
        (False, cue("phase_heading")),
        (True, cue("step_heading")),
        (True, _NUMBERED_HEADING),
    ):
        found = [heading for heading in headings if pattern.match(heading.folded)]
        top = min((heading.level for heading in found), default=0)
        if len(found := [heading for heading in found if heading.level == top]) > 1:
            return [Phase(heading, main.under(heading), is_step) for heading in found]
    return _listed(main) or _called(skill)


def _listed(main: File) -> list[Phase]:
    """Items such as "1. Phase 1: ...", for a skill with no headings of that kind."""
    items = [line for line in main.lines if line.kind == "prose" and not line.is_warning]
    found = [
        Phase(line, [line])
        for line in items
        if _NUMBERED_ITEM.match(line.text) and cue("phase_heading").match(line.folded)
    ]
    return found if len(found) > 1 else []


def _called(skill: Skill) -> list[Phase]:
    """Calls such as `phase1(...)` or `runPhase(1, ...)`, each with the code up to the next."""
    lines = (line for line in skill.holding("phase", "stage") if line.kind == "code")
    calls = [line for line in lines if _PHASE_CALL.match(line.folded) and not line.is_comment]
    calls = [line for line in calls if line.file == calls[0].file]
    if len(calls) < 2:
        return []
    file = skill.files[calls[0].file]
    ends = [line.number - 1 for line in calls[1:]] + [len(file.lines)]
    return [Phase(c, file.lines[c.number - 1 : end]) for c, end in zip(calls, ends, strict=True)]
