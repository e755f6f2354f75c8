"""Moves the long sections of an oversized file into reference files, word for word."""

import posixpath
import re
from collections.abc import Container

from askwright.language import detect
from askwright.workflows.skilltuning.diagnosis import Finding
from askwright.workflows.skilltuning.diagnosis.survey import Survey, mentions
from askwright.workflows.skilltuning.skill import MAIN, File, Line
from askwright.workflows.skilltuning.skill.tokens import estimate_tokens
from askwright.workflows.skilltuning.taxonomy import Thresholds
from askwright.workflows.skilltuning.wording import say

_FOLDER = "references"
_WORTH_MOVING = 150  # tokens; a pointer costs some thirty
_MOST_MOVED = 12
_LINK = re.compile(r"(?<=\]\()(?![a-z][\w+.-]*:|[/#${<])[^()\s]+(?=\))")


def move_sections(finding: Finding, survey: Survey) -> dict[str, str]:
    """Look-up material goes first, then the longest. Rules stay where they are always read."""
    file, limits = survey.skill.files[finding.file], survey.limits
    if file.is_reference:
        return {}
    rows: list[str | None] = [*file.text.split("\n")]
    texts: dict[str, str] = {}
    for section in _candidates(file, limits)[:_MOST_MOVED]:
        head, start, end = section[0], section[0].number, section[-1].number
        path = _free_path(head, {*texts, *map(str.lower, survey.skill.contents)})
        texts[path] = _moved(file, section)
        link = posixpath.relpath(path, posixpath.dirname(file.path) or ".")
        key = "add_lookup" if mentions([head], "lookup_heading") else "add_pointer"
        pointer = say(detect(file.text, "en"), key, link=f"[{path}]({link})")
        rows[start:end] = [f"\n{pointer}\n", *[None] * (end - start - 1)]
        text = "\n".join(row for row in rows if row is not None).rstrip("\n") + "\n"
        is_short = file.path != MAIN or text.count("\n") <= limits.skill_lines
        if is_short and estimate_tokens(text) <= limits.prompt_tokens:
            return {file.path: text} | texts
    return {}


def _candidates(file: File, limits: Thresholds) -> list[list[Line]]:
    """Sections that do not overlap, and that need not all be read at once.

    So a long procedure goes by its parts, and a phase's own steps stay in its file.
    """
    sized, covered = [], 0
    is_title = sum(heading.level == 1 for heading in file.headings) == 1
    for heading in file.headings:
        if heading.number <= covered or (is_title and heading.level == 1):
            continue
        section = file.under(heading)
        size = estimate_tokens("\n".join(line.text for line in section))
        is_lookup = mentions([heading], "lookup_heading")
        has_parts = any(line.kind == "heading" for line in section[1:])
        largest = limits.reference_tokens if is_lookup else limits.prompt_tokens // 2
        if mentions([heading], "rules"):
            covered = section[-1].number
        elif size > largest and has_parts:
            continue
        elif size >= _WORTH_MOVING and (is_lookup or file.path == MAIN):
            covered = section[-1].number
            sized.append((not is_lookup, -size, section))
    return [section for *_, section in sorted(sized, key=lambda each: each[:2])]


def _moved(file: File, section: list[Line]) -> str:
    """Links count from the file that holds them, so they move too."""

    def relinked(link: re.Match[str]) -> str:
        return posixpath.relpath(posixpath.join(posixpath.dirname(file.path), link[0]), _FOLDER)

    whole = file.text.split("\n")[section[0].number - 1 : section[-1].number]
    pairs = zip(section, whole, strict=True)
    rows = (_LINK.sub(relinked, row) if line.kind == "prose" else row for line, row in pairs)
    return "\n".join(rows).rstrip("\n") + "\n"


def _free_path(heading: Line, taken: Container[str]) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", heading.folded))[:50].strip("-") or "section"
    path, count = f"{_FOLDER}/{stem}.md", 1
    while path in taken:
        path = f"{_FOLDER}/{stem}-{(count := count + 1)}.md"
    return path
