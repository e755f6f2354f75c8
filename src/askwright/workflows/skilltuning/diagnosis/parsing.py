"""DF-003: data that is parsed and then trusted."""

import re
from collections.abc import Iterator

from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey, joined, mentions
from askwright.workflows.skilltuning.skill import Line

_PARSING = re.compile(
    r"""(?<![`'"\w])(?:JSON\.parse|json\.loads?|yaml\.(?:safe_)?load)\((?!JSON\.stringify)"""
)
_ASSIGNED = re.compile(r"(\w+)\s*=\s*(?:await\s+)?$")
_VALIDATION = re.compile(r"valid|schema|assert|isinstance|typeof|isarray|safeparse|\.catch\(")
_SOURCE = re.compile(r"\(\s*(\w+)\s*[,)]")
_REACH = 15


def unvalidated_data(survey: Survey) -> Iterator[Hit]:
    """One file is named: that with what a model or a service wrote, if there is such."""
    lines = [
        line
        for line, call in survey.code(_PARSING, "json.parse", "json.load", "yaml.")
        if not (
            survey.is_sample(line) or _is_guarded(survey, line, call) or _is_sound(survey, line)
        )
    ]
    lines += [e for e in survey.told("parsing") if not mentions(survey.section(e), "checking")]
    lines += survey.waived("validation")
    worst = min(lines, key=lambda line: bool(re.search("read|open", line.folded)), default=None)
    yield from (Hit(line) for line in lines if worst and line.file == worst.file)


def _is_guarded(survey: Survey, line: Line, call: re.Match[str]) -> bool:
    following = joined(e for e in survey.block(line) if 0 <= e.number - line.number < _REACH)
    if _VALIDATION.search(following) or survey.is_in_try(line):
        return True
    if not (assigned := _ASSIGNED.search(line.text[: call.start()])):
        return False
    name = assigned[1].lower()
    is_only_loaded = (
        "read(" in line.folded and survey.skill.files[line.file].folded.count(name) == 1
    )
    return is_only_loaded or bool(re.search(rf"\bif\b.*\b{name}\b|\b{name}[\w.]*\?\.", following))


def _is_sound(survey: Survey, line: Line) -> bool:
    """What a program has serialised, or the skill ships with, is as sound as that program."""
    own = {path.rpartition("/")[2] for path in survey.skill.contents} | survey.serialised
    if own & {*re.findall(r"[\w.-]+\.json", line.text)} or "--json" in joined(
        survey.near(line, 2, 0)
    ):
        return True
    if not (source := _SOURCE.search(line.text)):
        return False
    rewritten = re.search(rf"(?i)write\w*\(\s*{source[1]}\b", survey.skill.files[line.file].text)
    earlier = joined(survey.near(line, _REACH, 0))
    return bool(rewritten) or (
        f"{source[1].lower()} = bash(" in earlier and "prompt" not in earlier
    )
