"""The fixes that need no judgement. Each gives the new text of the files that it changes."""

import json
import posixpath
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from askwright.language import detect
from askwright.workflows.skilltuning.diagnosis import Finding
from askwright.workflows.skilltuning.diagnosis.memory import forgetful_phases, stated_constraints
from askwright.workflows.skilltuning.diagnosis.survey import Survey
from askwright.workflows.skilltuning.fixes.fix import Fix, objection
from askwright.workflows.skilltuning.fixes.inserting import after_paragraphs, inserted
from askwright.workflows.skilltuning.fixes.splitting import move_sections
from askwright.workflows.skilltuning.skill import MAIN, File, Line, Skill
from askwright.workflows.skilltuning.wording import Wording, say

Texts = dict[str, str]

_COMMAND = re.compile(r"`([\w./-]+)[^`]*`")
_PLAIN_WITH_COLON = re.compile(r"([\w-]+):\s+([^\s\"'|>\[{].*: .*)")
_MOST_RESTATED = 12


def mechanical_fix(finding: Finding, skill: Skill, words: Wording) -> Fix | None:
    """A fix for the finding, if there is one that cures it and breaks nothing else."""
    make = FIXES.get(finding.id)
    texts = make(finding, Survey(skill, words.taxonomy)) if make else None
    fix = Fix(finding=finding, texts=texts) if texts else None
    return fix if fix and not objection(fix, skill, words) else None


def _declare_tool(finding: Finding, survey: Survey) -> Texts:
    main, tool = survey.skill.main, str(finding.values["tool"])
    if main.front_matter.fault or "allowed-tools" not in main.front_matter.places:
        return {}
    kind = _line(finding, survey).kind
    quoted = {"prose": finding.evidence, "shell": f"`{finding.evidence}`"}.get(kind, "")
    if tool == "Bash" and (command := _COMMAND.search(quoted)) and command[1] != tool:
        tool = f"Bash({command[1]}:*)"  # a bare Bash would approve every command
    rows, first = main.text.split("\n"), main.front_matter.places["allowed-tools"] - 1
    last = first
    while re.match(r"\s+\S|- ", rows[last + 1]):
        last += 1
    if item := re.match(r"\s*- ", rows[last]):
        rows.insert(last + 1, item[0] + tool)
    elif parts := re.fullmatch(r"(.*?)([\"']?\s*\]?(?:\s+#.*)?\s*)", rows[last]):
        value = " ".join(rows[first : last + 1]).partition(":")[2].strip()
        if value.startswith("["):
            start, bracket, end = rows[last].rpartition("]")
            comma = "" if start.rstrip().endswith(("[", ",")) or not start.strip() else ", "
            rows[last] = f"{start}{comma}{tool}{bracket}{end}"
        else:
            rows[last] = f"{parts[1]}{', ' if ',' in value else ' '}{tool}{parts[2]}"
    return {MAIN: "\n".join(rows)}


def _restate_constraints(finding: Finding, survey: Survey) -> Texts:
    if not (stated := stated_constraints(survey)):
        return {}
    additions: dict[str, dict[int, str]] = {}
    items = _constraint_items(stated, survey)
    for phase in forgetful_phases(survey, stated):
        file = survey.skill.files[phase.head.file]
        reminder = _say(file, "add_constraints", items=items) if items else ""
        if phase.head.kind == "heading":
            text = reminder or _say(file, "add_gathered_constraints")
            additions.setdefault(file.path, {})[phase.head.number] = f"\n{text}\n"
    return {path: inserted(survey.skill.files[path], each) for path, each in additions.items()}


def _brief_subagent(finding: Finding, survey: Survey) -> Texts:
    items = _constraint_items(stated, survey) if (stated := stated_constraints(survey)) else ""
    file = survey.skill.files[finding.file]
    lines = [file.lines[number - 1] for number in (finding.line, *finding.also_at)]
    if not items or any(line.kind != "prose" for line in lines):
        return {}
    return after_paragraphs(file, lines, _say(file, "add_briefing", items=items))


def _follow_with(sentence: str, finding: Finding, survey: Survey) -> Texts:
    """Adds to an instruction what it leaves unsaid."""
    file, line = survey.skill.files[finding.file], _line(finding, survey)
    return after_paragraphs(file, [line], _say(file, sentence)) if line.kind == "prose" else {}


def _open_with(sentence: str, finding: Finding, survey: Survey) -> Texts:
    """Adds a rule for the whole run where the run begins."""
    file, line = survey.skill.files[finding.file], _line(finding, survey)
    if line.kind != "heading":
        return {} if finding.id == "MEM-004" else _follow_with(sentence, finding, survey)
    return {file.path: inserted(file, {line.number: f"\n{_say(file, sentence)}\n"})}


def _close_with_check(finding: Finding, survey: Survey) -> Texts:
    file = survey.skill.files[finding.file]
    if not survey.phases or survey.phases[-1].head.kind == "code":
        return {}
    last = next(line for line in reversed(survey.phases[-1].lines) if line.text.strip())
    return {file.path: inserted(file, {last.number: f"\n{_say(file, 'add_final_check')}\n"})}


def _quote_values(finding: Finding, survey: Survey) -> Texts:
    main = survey.skill.main
    rows = main.text.split("\n")
    for number in main.front_matter.places.values():
        if field := _PLAIN_WITH_COLON.fullmatch(rows[number - 1]):
            rows[number - 1] = f"{field[1]}: {json.dumps(field[2].strip(), ensure_ascii=False)}"
    return {MAIN: "\n".join(rows)}


def _name_after_folder(finding: Finding, survey: Survey) -> Texts:
    main, folder = survey.skill.main, survey.skill.folder_name
    if not (folder and re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", folder)):
        return {}
    rows, place = main.text.split("\n"), main.front_matter.places.get("name")
    rows[(place or 2) - 1 : place or 1] = [f"name: {folder}"]
    return {MAIN: "\n".join(rows)}


def _correct_path(finding: Finding, survey: Survey) -> Texts:
    """Where just one file has that name, or else one that nothing refers to has nearly that."""
    wrong, file = str(finding.values["path"]), survey.skill.files[finding.file]
    name = posixpath.basename(wrong).lower()
    found = [path for path in survey.skill.contents if posixpath.basename(path).lower() == name]
    found = found or _forgotten_lookalikes(wrong, survey.skill)
    if len(found) != 1 or found[0] == file.path:
        return {}
    right = posixpath.relpath(found[0], posixpath.dirname(file.path) or ".")
    whole = rf"(?<![\w./-]){re.escape(wrong)}(?![\w/-])"
    return {file.path: re.sub(whole, lambda _: right, file.text, flags=re.ASCII)}


def _forgotten_lookalikes(wrong: str, skill: Skill) -> list[str]:
    stem, suffix = posixpath.splitext(posixpath.basename(wrong))
    names = {posixpath.basename(path): path for path in skill.contents if path != MAIN}
    stems = [name.removesuffix(suffix) for name in names if suffix and name.endswith(suffix)]
    near = (each + suffix for each in get_close_matches(stem, stems))
    return [names[name] for name in near if not any(f.count(name) for f in skill.files.values())]


def _line(finding: Finding, survey: Survey) -> Line:
    return survey.skill.files[finding.file].lines[finding.line - 1]


def _say(file: File, key: str, **values: str) -> str:
    """What goes into a skill is in the skill's language, not the conversation's."""
    return say(detect(file.text, "en"), key, **values)


def _constraint_items(stated: Line, survey: Survey) -> str:
    """The constraints word for word, if they are a short list or paragraph."""
    if stated.kind != "heading":
        return ""
    lines = [e for e in survey.skill.files[stated.file].under(stated)[1:] if e.text.strip()]
    is_short = len(lines) <= _MOST_RESTATED and all(line.kind == "prose" for line in lines)
    return "\n".join(line.text for line in lines) if is_short else ""


FIXES: dict[str, Callable[[Finding, Survey], Texts]] = {
    "CTX-005": move_sections,
    "MEM-001": _restate_constraints,
    "MEM-002": _brief_subagent,
    "MEM-003": partial(_open_with, "add_checkpoint"),
    "MEM-004": partial(_open_with, "add_request"),
    "MEM-005": _close_with_check,
    "AGT-001": partial(_follow_with, "add_failure_path"),
    "AGT-005": _declare_tool,
    "RUN-001": partial(_follow_with, "add_round_limit"),
    "RUN-002": partial(_open_with, "add_progress"),
    "SPEC-001": _quote_values,
    "SPEC-002": _name_after_folder,
    "SPEC-004": _correct_path,
}
