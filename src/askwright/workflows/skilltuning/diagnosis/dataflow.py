"""DF: how data goes astray between the parts of a skill."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.survey import Survey, joined, mentions
from askwright.workflows.skilltuning.diagnosis.traffic import Access
from askwright.workflows.skilltuning.skill import Line
from askwright.workflows.skilltuning.skill.cues import cue

_STATE_FILE = re.compile(
    r"(?i)(?:^|[-_.])(?:state|status|progress)(?![-_](?:schema|hist))(?:[-_]\w+)?\.\w+$"
)
_STATE_DUMP = re.compile(r"(?:stringify|dumps?)\(\s*state\s*[,)]")
_HOLDERS = ("state", "session", "config", "context", "result", "task", "data")
_FIELD = re.compile(rf"\b({'|'.join(_HOLDERS)})(?:\??\.|\[[\"']|\.get\([\"'])([A-Za-z]\w+)\b(?!\()")
_SUBSCRIPT = re.compile(r"""\b(\w+)\[["']([A-Za-z]\w+)["']\]""")
_LITERAL = re.compile(r"\b(\w+) = \{([^{}]+)\}")
_REACH = 15
_KEY = re.compile(r'"([A-Za-z]\w+)":')
_NAMED_FIELD = re.compile(
    r"(?<=`)[A-Za-z][\w-]+(?=`)|(?<![\w`./-])[a-z]+(?:_[a-z]|[A-Z])\w*(?![\w(])"
)
_WORK_FOLDER = re.compile(
    r"(?i)^(?:\./)?(?:/?te?mp/|\.?work/|out(?:put)?/|\$?\{(?:work|session)_?dir\}/|[^/]*$)"
)
_VARIABLE = re.compile(r"[${}<>*]")
_STATE_USE = re.compile(r"\b(?:shared_?|global_?)?[Ss]tate(?:\.|\[[\"'])(?!json|md|ya?ml)(\w+)")
_EMPTY_STATE = re.compile(r"[Ss]tate\s*=\s*(?:\{\s*\}|dict\(\))")
_STATE_SHAPE = re.compile(
    r"(?i)(?:interface|class|type)\s+\w*state|state\w*\s*=\s*\{\s*(?:$|[\"'\w])"
)


def scattered_state(survey: Survey) -> Iterator[Hit]:
    writes = [each for each in survey.accesses if each.writes and _holds_state(each)]
    names, enough = Counter(each.name for each in writes), survey.limits.state_writers
    if len(names) >= enough:
        yield Hit(writes[0].line, "files", {"names": ", ".join(names)})
        return
    for name, count in names.most_common(1):
        lines = [each.line for each in writes if each.name == name]
        if _writers(survey, lines) >= enough and not survey.ever("state_owner"):
            yield Hit(lines[0], "", {"count": count, "name": name})


def field_under_several_names(survey: Survey) -> Iterator[Hit]:
    spellings: dict[tuple[str, str], dict[str, Line]] = defaultdict(dict)
    for holder, name, line in _fields(survey):
        plain = re.sub("[-_]", "", name.lower())
        spellings[holder, plain].setdefault(name, line)
    for uses in spellings.values():
        if len({name[0].lower() + name[1:] for name in uses if not name.isupper()}) > 1:
            (first, there), (second, here), *_ = uses.items()
            if here is not there or here.kind == "prose":  # `a.x_y || a.xY` copes with both
                place = f"{there.file}:{there.number}"
                yield Hit(here, "", {"name": second, "other": first, "place": place})


def orphaned_file(survey: Survey) -> Iterator[Hit]:
    by_name: dict[str, list[Access]] = defaultdict(list)
    for access in survey.accesses:
        is_sample = survey.is_sample(access.line)
        if _WORK_FOLDER.match(access.path) and not (is_sample or _VARIABLE.search(access.name)):
            by_name[access.name].append(access)
    shipped = {path.rpartition("/")[2] for path in survey.skill.contents}
    for name, accesses in by_name.items():
        if name in shipped or cue("project_file").fullmatch(name.lower()):
            continue
        first, is_written = accesses[0], {access.writes for access in accesses}
        if len(is_written) > 1 or _times_named(survey, name) > len(accesses):
            continue
        if first.writes and not _is_deliverable(survey, first):
            yield Hit(first.line, "unread", {"name": name})
        elif not first.writes and not _is_given(survey, first.line):
            yield Hit(first.line, "absent", {"name": name})


def state_without_schema(survey: Survey) -> Iterator[Hit]:
    files = [each for each in survey.accesses if _STATE_FILE.search(each.name)]
    files = [each for each in files if each.name.endswith((".json", ".yaml", ".yml"))]
    uses = list(survey.code(_STATE_USE, "state.", "state["))
    lines = [each.line for each in files] + [line for line, _ in uses] + [*survey.told("sharing")]
    parts = {survey.section(line)[0] for line in lines}
    is_grown = len(uses) > 1 and any(survey.code(_EMPTY_STATE, "state"))
    is_shared = is_grown or len(parts) > 1 or len({match[1] for _, match in uses}) > 3
    declared = [*survey.told("all_sharing")]
    if waiver := next(survey.waived("schema"), None):
        yield Hit(waiver)
    elif (is_shared or declared) and not _has_schema(survey):
        yield Hit([*declared, *lines][0])


def _holds_state(write: Access) -> bool:
    """By the file's name, or by what is said to go into it."""
    if _STATE_FILE.search(write.name):
        return True
    if write.line.kind == "code":
        return _STATE_DUMP.search(write.line.text) is not None
    return mentions([write.line], "copied_state")


def _writers(survey: Survey, lines: list[Line]) -> int:
    """Each write in code counts. Steps that are told to keep to one schema write as one."""
    calls = sum(line.kind == "code" for line in lines)
    sections = {survey.section(line)[0] for line in lines if line.kind == "prose"}
    return calls + (0 if _has_schema(survey) else len(sections))


def _fields(survey: Survey) -> Iterator[tuple[str, str, Line]]:
    for line in survey.skill.holding(*(f"{holder}{mark}" for holder in _HOLDERS for mark in ".[")):
        for field in () if line.is_comment else _FIELD.finditer(line.text):
            yield field[1], field[2], line
    for line, _ in survey.code(_SUBSCRIPT, '["', "['"):
        yield from ((holder, name, line) for holder, name in _SUBSCRIPT.findall(line.text))
    for line, literal in survey.code(_LITERAL, "= {"):
        yield from _literal_fields(survey, line, literal)
    for line in survey.skill.main.holding(['":']):
        for name in _KEY.findall(line.text) if line.kind == "sample" else ():
            yield from () if line.is_warning else [("state", name, line)]
    for line in survey.told("storing_field"):
        for name in _NAMED_FIELD.findall(line.text):
            yield "state", name, line


def _literal_fields(
    survey: Survey, line: Line, literal: re.Match[str]
) -> Iterator[tuple[str, str, Line]]:
    """The keys of a one-line object, and those that the next lines read from it."""
    holder = literal[1]
    yield from ((holder, name, line) for name in re.findall(r"(\w+)[\"']?:", literal[2]))
    for later in survey.near(line, 0, _REACH)[1:]:
        yield from ((holder, name, later) for name in re.findall(rf"\b{holder}\.(\w+)", later.text))


def _times_named(survey: Survey, name: str) -> int:
    stem = name.rpartition(".")[0]
    words = stem if re.search("[-_]", stem) else name
    return sum(file.count(words) for file in survey.skill.files.values())


def _is_given(survey: Survey, read: Line) -> bool:
    """Whether the file comes from outside the skill, or need not be there."""
    return mentions(survey.near(read, 2, 1), "given_file") and not mentions([read], "earlier_step")


def _is_deliverable(survey: Survey, write: Access) -> bool:
    """A file for the user is rightly never read again."""
    is_prose, name = write.line.kind == "prose", write.path.lower().replace("_", " ")
    words = f"{write.line.folded} {name}" if is_prose else name
    if cue("intermediate").search(words):
        return False
    if cue("keepsake").search(name):
        return True
    if cue("deliverable").search(words) and (is_prose or not name.endswith(".json")):
        return True
    if survey.phases:
        return write.line in survey.phases[-1].lines
    later = (e for e in survey.accesses if e.line.file == write.line.file)
    return all(each.line.number <= write.line.number for each in later)


def _has_schema(survey: Survey) -> bool:
    headings = (line.text for file in survey.skill.instructions for line in file.headings)
    if any("schema" in name.lower() for name in (*survey.skill.contents, *headings)):
        return True
    if survey.ever("state_schema") or any(survey.code(_STATE_SHAPE, "state")):
        return True
    samples = (line for line in survey.skill.holding("{") if line.kind == "sample")
    firsts = (line for line in samples if survey.near(line, 1, 0)[0].kind == "fence")
    shown = (joined(survey.near(line, 5, 0)) for line in firsts)
    return any(cue("state").search(lead) or ".json" in lead for lead in shown)
