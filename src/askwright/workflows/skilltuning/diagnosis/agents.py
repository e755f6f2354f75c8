"""AGT: how work with subagents and tools goes wrong."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from askwright.workflows.skilltuning.diagnosis.delegations import CALL, Delegation
from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey, joined, mentions
from askwright.workflows.skilltuning.skill import MAIN, Line
from askwright.workflows.skilltuning.skill.cues import anchors, cue, is_denied

_HANDLING = re.compile(
    r"\.catch\(|timed_?out|allsettled|retry|fallback|\bif\b.*(?:error|fail|status|success|\bok\b)"
    r"|\bif\s*\(?\s*(?:!|not\b)|\bis none\b"
)
_RESULT = re.compile(r"(\w+)\s*=\s*(?:(?:JSON\.parse|json\.loads)\()?(?:await\s+)?$")
_HANDLE = re.compile(r"(?:Id|_id|[Aa]gent|[Hh]andle|[Ww]orker)$|^id$")
_KIND = re.compile(r"""\b(?:sub)?agent_?[Tt]ype["']?\s*[:=]\s*["']([\w:-]+)["']""")
_LOOP_OVER_NAMES = re.compile(r"\bfor\b.*?(\w+) (?:in|of) [\[(](.*)[\])]")
_LISTED_NAME = re.compile(r"(?:[-*]|\d+\.) [`*]*([\w-]+)[`*]*(?::|$| [-—(])")
_AGENT_FILE = re.compile(r"(?:^|/)(?:sub)?agents/[^/]+\.md$")
_TOOL_CALL = re.compile(r"(?<![\w.'\"])(mcp__[\w-]+|[A-Za-z_]+)\((?!\) \w)")
_OTHER_SKILL = re.compile(r"""Skill\(\W*(?:skill\s*[=:]\s*["'])?(?!skill\b)\w[\w:-]*["']""")
_COMMAND = re.compile(r"\s*(?:python3?|node|bash|npm|npx|git|uv|pytest|make|\./\S+) ")
_FORMATS = ("json", "yaml", "xml", "csv", "markdown", "text")
_STATUS_KEY = re.compile(r"\{\s*\\?[\"']?(status|success|ok)\b")


def no_failure_path(survey: Survey) -> Iterator[Hit]:
    if survey.delegations and (waiver := next(survey.waived("failure"), None)):
        yield Hit(waiver)
        return
    if not survey.delegations or survey.ever("agent_failure"):
        return
    for each in survey.delegations:
        after = [line for line in survey.section(each.line) if line.number >= each.end]
        is_handled = mentions(after, "on_failure") or (
            each.is_code and (survey.is_in_try(each.line) or _HANDLING.search(joined(after)))
        )
        if not is_handled:
            yield Hit(each.line, "code" if each.is_code else "")


def unchecked_result(survey: Survey) -> Iterator[Hit]:
    for each in survey.delegations:
        if each.is_code and (use := _unchecked_use(survey, each)):
            yield Hit(use)
    if survey.delegations or survey.ever("agent"):
        yield from map(Hit, survey.told("blind_trust"))
        yield from map(Hit, survey.waived("result_check"))
    first = {each.line.file: each.end for each in reversed(survey.delegations)}
    for line in survey.told("using_result"):
        is_after = line.kind == "prose" and line.number >= first.get(line.file, line.number + 1)
        if is_after and not mentions(survey.near(line, 8, 8), "checking"):
            yield Hit(line)


def many_kinds(survey: Survey) -> Iterator[Hit]:
    kinds: dict[str, Line] = {}
    for line in survey.skill.holding("agent_type", "agenttype"):
        for kind in () if line.is_row else _KIND.findall(line.text):
            kinds.setdefault(kind.lower().replace("_", "-"), line)
    for line in () if kinds else survey.told("named_agent"):
        for match in cue("named_agent").finditer(line.folded):
            if not cue("no_name").fullmatch(match["kind"]):
                kinds.setdefault(match["kind"], line)
    for line, listed in _listed_kinds(survey):
        kinds |= {kind: line for kind in listed if kind not in kinds}
    if len(kinds) > (limit := survey.limits.agent_kinds):
        names = ", ".join(kinds)
        yield Hit([*kinds.values()][limit], "", {"count": len(kinds), "names": names})


def nested_agents(survey: Survey) -> Iterator[Hit]:
    yield from map(Hit, survey.told("nesting"))
    for each in survey.delegations:
        if _AGENT_FILE.search(each.line.file):
            yield Hit(each.line)
        elif each.is_code and (inner := _inner_call(each)):
            yield Hit(inner)


def undeclared_tool(survey: Survey) -> Iterator[Hit]:
    allowed = survey.skill.main.front_matter.allowed_tools
    if allowed is None:
        return
    spellings = {name: names for names in survey.taxonomy.host.tools for name in names}
    missing = {name for name, names in spellings.items() if not _is_allowed(names, allowed)}
    reported = set()
    for tool, line in _tools_used(survey, missing):
        is_own = line not in survey.delegated or CALL.search(line.text)
        if tool not in reported and is_own and not _is_allowed([tool], allowed):
            reported.update(spellings.get(tool, [tool]))
            yield Hit(line, "", {"tool": tool})


def differing_formats(survey: Survey) -> Iterator[Hit]:
    briefs = {line: each.line for each in survey.delegations for line in each.lines}
    first: dict[bool, tuple[str, Line, object]] = {}
    for line in survey.skill.holding(*anchors("return_format")):
        within = line.file if _AGENT_FILE.search(line.file) else briefs.get(line)
        for brief, is_key, name in _asked_formats(line, within):
            other, there, its_brief = first.setdefault(is_key, (name, line, brief))
            if name != other and brief != its_brief:
                place = f"{there.file}:{there.number}"
                yield Hit(line, "", {"name": name, "other": other, "place": place})
                return


def _listed_kinds(survey: Survey) -> Iterator[tuple[Line, list[str]]]:
    """Kinds of agent that are named in one list, in prose or as the values of a loop."""
    for line in survey.told("agent_list"):
        for match in cue("agent_list").finditer(line.folded):
            yield line, [kind.strip("`* ") for kind in re.split("[,、]| and ", match["kinds"])]
    for heading in survey.skill.main.headings:
        if cue("agents_heading").fullmatch(heading.folded) and not heading.is_warning:
            items = (_LISTED_NAME.match(line.folded) for line in survey.section(heading))
            yield heading, [item[1] for item in items if item]
    for line, loop in survey.code(_LOOP_OVER_NAMES, "for "):
        if re.search(rf"agent_?type\W+{loop[1].lower()}\b", joined(survey.near(line, 0, 4))):
            yield line, re.findall(r"[\w:-]+", loop[2])


def _unchecked_use(survey: Survey, call: Delegation) -> Line | None:
    start = CALL.search(call.line.text)
    result = _RESULT.search(call.line.text[: start.start()]) if start else None
    if not result or _HANDLE.search(result[1]):
        return None
    name = re.compile(rf"\b{result[1]}\b")
    after = (line for line in survey.block(call.line) if line.number > call.end)
    use = next((line for line in after if name.search(line.text) and not line.is_comment), None)
    if use is None or re.search(r"\bif\b|assert|valid|check|verif|schema|log\(|\?\.", use.folded):
        return None
    following = joined(survey.near(use, 0, 3))
    is_checked_next = "parse" in following and re.search(r"valid|\bif\b|schema|\btry\b", following)
    return None if is_checked_next else use


def _inner_call(outer: Delegation) -> Line | None:
    for line in outer.lines:
        calls = [*CALL.finditer(line.text)][line is outer.line :]
        inner = calls[0] if calls else cue("spawning").search(line.folded)
        is_label = "description" in line.folded and "prompt" not in line.folded
        if inner and not is_label and not is_denied(line.folded, inner.start()):
            return line
    return None


def _is_allowed(names: list[str], allowed: list[str]) -> bool:
    return any(
        fnmatchcase(name, entry) or name.startswith(f"{entry}__")
        for name in names
        for entry in allowed
    )


def _tools_used(survey: Survey, missing: set[str]) -> Iterator[tuple[str, Line]]:
    for line in survey.skill.holding("mcp__", *(name.lower() for name in missing)):
        is_for_others = _AGENT_FILE.search(line.file) or line.file.startswith("roles/")
        file = survey.skill.files[line.file]
        if is_for_others or line.is_comment or file.is_reference or not file.is_prose:
            continue
        if "Skill(" in line.text and not _OTHER_SKILL.search(
            line.text.replace(survey.skill.name, "")
        ):
            continue  # how the skill itself is called
        for start, end in _tool_names(line):
            name = line.text[start:end]
            if (name in missing or name.startswith("mcp__")) and not is_denied(line.folded, start):
                yield name, line
    if "Bash" in missing:
        yield from (("Bash", line) for line in survey.told("running") if line.file == MAIN)
        commands = (line for line in survey.skill.main.lines if line.kind == "shell")
        yield from (("Bash", e) for e in commands if _COMMAND.match(e.text) and not e.is_warning)
    if {"Task", "spawn_agent"} <= missing:
        told = (each.line for each in survey.delegations if not each.is_code)
        yield from (("Task", line) for line in told if line.file == MAIN)


def _tool_names(line: Line) -> list[tuple[int, int]]:
    if line.kind == "code":
        return [match.span(1) for match in _TOOL_CALL.finditer(line.text)]
    named = cue("tool_use").finditer(line.folded) if line.kind == "prose" else ()
    return [match.span("tool") for match in named]


def _asked_formats(line: Line, within: object) -> Iterator[tuple[object, bool, str]]:
    """Each format with the brief that asks for it. A sentence about an agent is a brief too."""
    for sentence in re.split(r"[.;] |[。;]", cue("turn").sub(";", line.folded)):
        is_own = line.kind == "prose" and cue("agent_returning").search(sentence)
        if brief := sentence if is_own and not isinstance(within, str) else within:
            yield from ((brief, is_key, name) for is_key, name in _formats(sentence))


def _formats(sentence: str) -> Iterator[tuple[bool, str]]:
    """The format that a sentence asks for, and the key that tells of success in it."""
    asked = cue("return_format").search(sentence)
    if asked and not is_denied(sentence, asked.start()):
        yield from ((False, n) for n in _FORMATS if cue(f"as_{n}").fullmatch(asked["format"]))
        if key := _STATUS_KEY.search(sentence):
            yield True, key[1]
