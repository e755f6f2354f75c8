"""SPEC: the rules of the Agent Skills specification (agentskills.io/specification)."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey
from askwright.workflows.skilltuning.skill import Line, Skill
from askwright.workflows.skilltuning.skill.cues import cue

_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}
_NAME = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_CODE_SPAN = re.compile(r"`[^`]*`")
_LINK = re.compile(r"\[[^\[\]]*\]\(([^()\s]+)(?:\s+\"[^\"]*\")?\)")
_BARE_PATH = re.compile(
    r"(?<![\w./}>~$*-])(?:\./)?([a-z]+)/[\w./-]*\w\.[a-z]{1,4}\b(?![/*{<-])", re.A
)
_NOT_A_FILE = re.compile(r"^(?:[a-z][\w+.-]*:|[/#~@])|[{}<>$*\[\]|]|\.\.\.|path/to|xxx", re.I)
_OWN_FOLDERS = {"scripts", "references", "assets"}


def front_matter(survey: Survey) -> Iterator[Hit]:
    main = survey.skill.main
    if fault := main.front_matter.fault:
        line = main.lines[main.front_matter.fault_line - 1]
        yield Hit(line, fault, {"cause": main.front_matter.cause})


def name(survey: Survey) -> Iterator[Hit]:
    skill = survey.skill
    text, line = _field(skill, "name")
    # As the reference validator does: macOS may store the folder's accents as separate marks.
    text, folder = (unicodedata.normalize("NFKC", each) for each in (text, skill.folder_name or ""))
    yield from _length(skill, "name", is_required=True)
    if text and not (_NAME.fullmatch(text) and text == text.lower()):
        yield Hit(line, "form", {"name": text})
    elif text and folder not in ("", text):
        yield Hit(line, "folder", {"name": text, "folder": folder})


def description(survey: Survey) -> Iterator[Hit]:
    yield from _length(survey.skill, "description", is_required=True)
    yield from _length(survey.skill, "compatibility", is_required=False)


def broken_reference(survey: Survey) -> Iterator[Hit]:
    skill, reported = survey.skill, set()
    known = {*skill.contents, *skill.unread}
    known |= {path[: slash.start()] for path in known for slash in re.finditer("/", path)}
    for line in skill.holding("](", "/"):
        for target in _references(line, known):
            if target not in reported and not _exists(skill, known, line, target):
                reported.add(target)
                yield Hit(line, "", {"path": target})


def _field(skill: Skill, key: str) -> tuple[str, Line]:
    front = skill.main.front_matter
    return front.text(key), skill.main.lines[front.places.get(key, 1) - 1]


def _length(skill: Skill, key: str, *, is_required: bool) -> Iterator[Hit]:
    text, line = _field(skill, key)
    if len(text) > _LONGEST[key]:
        yield Hit(line, "long", {"key": key, "size": len(text), "limit": _LONGEST[key]})
    elif is_required and not text and not skill.main.front_matter.fault:
        yield Hit(line, "missing")


def _references(line: Line, known: set[str]) -> Iterator[str]:
    """Links, and paths that the skill tells an agent to open in one of its own folders."""
    if line.kind == "prose":
        for target in _LINK.findall(_CODE_SPAN.sub("", line.text)):
            if re.search("[./]", target) and not _NOT_A_FILE.search(target):
                yield unquote(re.split("[#?]", target)[0])
    if line.kind in ("prose", "shell"):
        for path in _BARE_PATH.finditer(line.text):
            before = line.folded[: path.start()]
            is_own = path[1] in _OWN_FOLDERS or path[1] in known
            is_opened = cue("opening").search(before) and not before.endswith("[")
            if is_own and is_opened and not cue("illustrating").search(line.folded):
                yield from [] if _NOT_A_FILE.search(path[0]) else [path[0]]


def _exists(skill: Skill, known: set[str], line: Line, target: str) -> bool:
    """From the skill's root, as specified, or from any folder on the way down to the file."""
    parts = line.file.split("/")
    paths = [posixpath.normpath("/".join([*parts[:n], target])) for n in range(len(parts))]
    if any(path in known or path == "." or path.split("/")[0] in skill.unread for path in paths):
        return True
    if skill.root is None:  # what lies beside an upload cannot be known
        return paths[-1].startswith("..") or (len(skill.contents) == 1 and not skill.folder_name)
    return any(os.path.lexists(skill.root / path) for path in paths)
