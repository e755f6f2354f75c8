"""The files that a skill's run reads and writes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from askwright.workflows.skilltuning.skill import Line, Skill
from askwright.workflows.skilltuning.skill.cues import cue, is_denied

_SUFFIXES = (".json", ".md", ".txt", ".csv", ".yaml", ".yml", ".log")
_PATH = re.compile(
    r"(?<![\w.$~{}<>*/-])[\w.$~{}<>*/-]{1,200}\.(?:jsonl?|md|txt|csv|ya?ml|log)(?!\w)", re.ASCII
)
_WRITES = re.compile(r"\b(?:[Ww]rite|append|save|dump)\w*\([^,]*$")
_READS = re.compile(r"\b(?:[Rr]ead|load|require|open|Path)\w*\([^,]*$")
_THEN_WRITES = re.compile(r"""["'`]\s*(?:,\s*(?:mode=)?["'][wa]|\)\.write)""")


@dataclass(frozen=True)
class Access:
    """One read or write of a named file."""

    line: Line
    path: str
    writes: bool

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def find_accesses(skill: Skill) -> Iterator[Access]:
    lines = (line for line in skill.holding(*_SUFFIXES) if not (line.is_comment or line.is_row))
    return (access for line in lines for access in _accesses(line))


def _accesses(line: Line) -> Iterator[Access]:
    for path in _PATH.finditer(line.text) if line.kind in ("code", "prose") else ():
        if line.kind == "code":
            writes = _in_code(line.text[: path.start()], line.text[path.end() :])
        else:
            writes = _in_prose(line.folded[: path.start()])
        if writes is not None:
            yield Access(line, path[0], writes)


def _in_code(before: str, after: str) -> bool | None:
    if _WRITES.search(before) or _THEN_WRITES.match(after):
        return True
    return False if _READS.search(before) else None


def _in_prose(before: str) -> bool | None:
    """The verb nearest to the file's name decides."""
    verbs = [*cue("file_verb").finditer(before, max(0, len(before) - 70))]
    if not verbs or is_denied(before, verbs[-1].start()):
        return None
    if re.search(r"[.;]\s|。", before[verbs[-1].end() :]):
        return None
    return cue("writing").fullmatch(verbs[-1][0]) is not None
