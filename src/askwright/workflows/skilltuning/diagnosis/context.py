"""CTX: what fills the context window."""

import re
from collections.abc import Iterator
from itertools import groupby

from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey, affirms, joined, mentions
from askwright.workflows.skilltuning.skill import MAIN, Line
from askwright.workflows.skilltuning.skill.cues import cue

_LEEWAY = 1.1  # tokens are only estimated
_HISTORIES = ("history", "messages", "conversation", "transcript", "context", "allresults")
_GROWTH = re.compile(
    rf"(?i)\b(\w*(?:{'|'.join(_HISTORIES)})(?:_?log)?)[\"'\]]*\s*"
    r"(?:\.(?:push|append|extend|concat)\(|\+=|=\s*\[\s*(?:\.\.\.|\*)[\w.]*\1\b|=\s*[\w.]*\1\s*\+)"
)
_TRIMMED = r"\W{0,3}(?:\.(?:slice|shift|splice|pop|clear)\(|\[-?\w*:|.{0,30}maxlen|\.length\s*>)"
_TRIMMING = r"(?:trim|truncat|summari[sz]|compact|prune|compress)\w*\([\w.]*"
_TO_MODEL = re.compile(r"prompt|llm|model|chat|complet|agent|task\(|messages\s*[=:]")
_MODEL_CALL = re.compile(
    r"(?i)\b(?:\w*llm\w*|\w*model|ask|chat|complete|generate|messages|completions)(?:\.create)?\("
)
_APPENDED = re.compile(r"\b(\w+)(?:\.(?:push|append)\(| \+= )")
_WHOLE_STATE = re.compile(
    r"(?:JSON\.stringify|json\.dumps|yaml\.dump|str)\(\s*(?:self\.|this\.)?\w*[Ss]tate\s*[,)]"
    r"|\{(?:full_|whole_)?state\}"
)
_READ = r"(?:\b[Rr]ead\w*\(|\bopen\()"
_JOINED_FILES = re.compile(
    rf"\.map\(.*{_READ}.*\.join\(|\.join\(.*{_READ}.*\bfor\b|(?i:glob)\w*\(.*\.map\(.*{_READ}"
    rf"|\[.*{_READ}.*\bfor\b.*glob\("
)
_ADDED_FILE = re.compile(
    rf"\+=.*{_READ}|\.(?:append|push)\((?:open\(.*\.read\(|Read\(|\w+\.read_text)"
)
_LOOP = re.compile(r"\b(?:for|while|foreach)\b")
_CAPPED = re.compile(r"\.slice\(|\[:\w+\]|\bhead\b|limit|\.substring\(")
_CAT_ALL = re.compile(r"\bcat\s+[^|>\s]*\*[^|>]*$")
_IMPORT = re.compile(r"\s*(?:[-*]\s+)?@[\w./-]+\.\w+\s*$")
_FILE = re.compile(r"[\w-]\.(?:md|txt|json|ya?ml)\b")
_RETURNS_CONTENT = re.compile(r"(?i)^\s*return\b.*\b(?:full|entire|whole)_?(?:content|text|output)")


def growing_history(survey: Survey) -> Iterator[Hit]:
    seen = set()
    for line, match in survey.code(_GROWTH, *_HISTORIES):
        if (key := (line.file, name := match[1].lower())) in seen:
            continue
        seen.add(key)
        uses = survey.skill.files[line.file].holding([name])
        trimmed = re.compile(rf"{name}{_TRIMMED}|{_TRIMMING}{name}|len\([\w.]*{name}\)\s*>")
        is_sent = any(use in survey.delegated or _TO_MODEL.search(use.folded) for use in uses)
        is_repeated = _LOOP.search(joined(survey.near(line, 12, 0)))
        is_bounded = trimmed.search(joined(use for use in uses if not use.is_warning))
        if not is_bounded and (
            is_sent or (is_repeated and (name in _HISTORIES[:4] or "await" in line.text))
        ):
            yield Hit(line, "code", {"name": match[1]})
    yield from _resent_lists(survey)
    for line in survey.told("growing_history"):
        if not affirms(survey.near(line, 1, 3), "bounded_history"):
            yield Hit(line)


def whole_state(survey: Survey) -> Iterator[Hit]:
    for line, _ in survey.code(_WHOLE_STATE, "state"):
        is_stored = re.search(r"write|save|console\.|print\(|log", line.folded.split("state")[0])
        in_prompt = re.search(r"prompt\w*\s*\+?[=:]", joined(survey.near(line, 8, 0)))
        if (
            line in survey.delegated or in_prompt or _MODEL_CALL.search(line.text)
        ) and not is_stored:
            yield Hit(line)
    yield from map(Hit, survey.told("whole_state"))


def many_files(survey: Survey) -> Iterator[Hit]:
    for line in survey.skill.holding("read", "open(", "cat "):
        if not line.is_comment and _loads_many(survey, line):
            yield Hit(line)
    for line in survey.told("all_files"):
        if not cue("sparingly").search(line.folded):
            yield Hit(line)
    yield from _reading_lists(survey)


def full_content_returned(survey: Survey) -> Iterator[Hit]:
    for line in survey.told("full_return"):
        is_agents = line in survey.delegated or "agent" in line.file.lower()
        if is_agents or mentions(survey.section(line), "agent"):
            yield Hit(line)
    for line, _ in survey.code(_RETURNS_CONTENT, "full", "entire", "whole"):
        if "agent" in joined(survey.block(line)) and not cue("denial").search(line.folded):
            yield Hit(line)


def oversized_file(survey: Survey) -> Iterator[Hit]:
    limits = survey.limits
    for file in survey.skill.instructions:
        limit = limits.reference_tokens if file.is_reference else limits.prompt_tokens
        first = next(iter(file.headings), file.lines[0])
        if file.is_prose and file.tokens > limit * _LEEWAY:
            values: dict[str, str | int] = {"size": file.tokens, "limit": limit}
            yield Hit(first, "main" if file.path == MAIN else "", values)
        elif file.path == MAIN and len(file.lines) > limits.skill_lines:
            yield Hit(first, "lines", {"size": len(file.lines), "limit": limits.skill_lines})


def _resent_lists(survey: Survey) -> Iterator[Hit]:
    """A list or text of any name that a loop both adds to and sends whole to a model."""
    for line, match in survey.code(_APPENDED, ".push(", ".append(", " += "):
        name, around = match[1].lower(), joined(survey.near(line, 6, 4))
        is_sent = re.search(rf"{_MODEL_CALL.pattern}.*\b{name}(?:\)|\.join)", around)
        is_bounded = re.search(rf"{name}{_TRIMMED}|{_TRIMMING}{name}", around)
        if is_sent and _LOOP.search(around) and not (is_bounded or _GROWTH.search(line.text)):
            yield Hit(line, "code", {"name": match[1]})


def _loads_many(survey: Survey, line: Line) -> bool:
    if line.kind == "shell":
        return _CAT_ALL.search(line.text) is not None
    if line.kind != "code":
        return False
    before = joined(survey.near(line, 3, 0))
    is_chained = ".map(" in line.text and re.search(_READ, line.text)
    is_joined = _JOINED_FILES.search(line.text) or (
        is_chained and ".join(" in joined(survey.near(line, 0, 2))
    )
    is_added = _ADDED_FILE.search(line.text) and _LOOP.search(before)
    return bool(is_joined or is_added) and not _CAPPED.search(before)


def _reading_lists(survey: Survey) -> Iterator[Hit]:
    """A run of `@file` imports, or of files that are all to be read before starting."""
    enough = survey.limits.files_at_once
    for is_import, run in groupby(survey.skill.main.lines, lambda e: bool(_IMPORT.match(e.text))):
        if is_import and len(lines := list(run)) >= enough and lines[0].kind == "prose":
            yield Hit(lines[0], "list", {"count": len(lines)})
    for line in survey.told("read_first"):
        count = len(_FILE.findall(line.text))
        for item in survey.near(line, 0, 3 * enough)[1:]:
            if item.text.strip() and not (item.is_item and _FILE.search(item.text)):
                break
            count += bool(item.text.strip())
        if count >= enough and line.kind == "prose":
            yield Hit(line, "list", {"count": count})
