"""MEM: how a run comes to forget what it was told."""

import re
from collections.abc import Iterator

from askwright.workflows.skilltuning.diagnosis.delegations import statement
from askwright.workflows.skilltuning.diagnosis.finding import Hit
from askwright.workflows.skilltuning.diagnosis.phases import Phase
from askwright.workflows.skilltuning.diagnosis.survey import Survey, joined, mentions
from askwright.workflows.skilltuning.skill import Line
from askwright.workflows.skilltuning.skill.cues import cue

_PHASE_CALL = re.compile(r"(?i)^(?!\s*(?:async\s+)?(?:def|function)\b).*?(?:phase|stage)_?\w*\(")
_PHASE_FUNCTION = re.compile(r"(?i)\b(?:def|function) \w*(?:phase|stage)_?\d")
_CARRIES_ALL = re.compile(r"\b(?:state|context|ctx|config)\b|\.\.\.|\*\*")
_REQUEST = r"(?:user|original)?_?(?:request|requirements?|goal)"
_OVERWRITTEN = re.compile(
    rf"(?i)^\s*((?:state\.)?{_REQUEST})\s*=\s*(?:await\s+)?(?=.*(?:summar|rewr|short|condens))"
    r"[\w.]+\(.*\b\1\b"
)
_DELETED = re.compile(rf"(?i)^\s*(?:del(?:ete)? state\W+|state\.pop\(\W){_REQUEST}\b")
_HUNDREDS = re.compile(r"range\((?:\d+, )?\d{3,}\)|<=? ?\d{3,};")
_BRIEFING_FILE = re.compile(
    r"(?i)(?:prompt|role|brief|agent|reviewer|template)[\w/-]*\.md\b|role_spec|prompt\}"
)


def dropped_constraints(survey: Survey) -> Iterator[Hit]:
    yield from (Hit(line, "told") for line in survey.told("forget_constraints"))
    yield from (Hit(line, "told") for line in survey.waived("constraints"))
    yield from _dropped_in_code(survey)
    if stated := stated_constraints(survey):
        for phase in forgetful_phases(survey, stated)[:1]:
            yield Hit(phase.head, "", {"file": stated.file, "line": stated.number})


def unconstrained_task(survey: Survey) -> Iterator[Hit]:
    """Where a skill briefs its agents from role files, a further call only adds to that."""
    if survey.delegations:
        yield from map(Hit, survey.waived("briefing"))
    if any("role" in each.text and _BRIEFING_FILE.search(each.text) for each in survey.delegations):
        return
    has_template = survey.delegations and survey.ever("prompt_template")
    for each in survey.delegations:
        lines = each.lines if each.is_code else survey.section(each.line)
        is_briefed = _BRIEFING_FILE.search(each.text) or mentions(lines, "constraining")
        if each.is_prompt_known and not is_briefed and (each.is_code or not has_template):
            yield Hit(each.line)


def no_checkpoint(survey: Survey) -> Iterator[Hit]:
    if waiver := next(survey.waived("checkpoint"), None):
        if survey.is_long_run or survey.long_work or len(survey.phases) > 2:
            yield Hit(waiver)
    elif not survey.ever("checkpoint"):
        yield from [Hit(survey.start)] if survey.is_long_run else _long_loops(survey)


def request_not_kept(survey: Survey) -> Iterator[Hit]:
    yield from (Hit(line, "replaced") for line in survey.told("discard_request"))
    yield from (Hit(line, "replaced") for line in survey.waived("request"))
    for line, _ in survey.code(_DELETED, "request", "requirement", "goal"):
        yield Hit(line, "replaced")
    for line, _ in survey.code(_OVERWRITTEN, "request", "requirement", "goal"):
        if "original" not in joined(e for e in survey.block(line) if e.number < line.number):
            yield Hit(line, "replaced")
    if survey.is_long_run and not survey.ever("request_kept"):
        yield Hit(survey.start)


def no_final_check(survey: Survey) -> Iterator[Hit]:
    if waiver := next(survey.waived("final_check"), None):
        yield Hit(waiver)
    elif survey.is_long_run and survey.phases and not survey.ever("check_against_request"):
        ending = [line for phase in survey.phases[-2:] for line in phase.lines]
        if not mentions(ending, "checking"):
            yield Hit(survey.phases[-1].head)


def stated_constraints(survey: Survey) -> Line | None:
    """Where the first phase takes in constraints, or else the heading that states them."""
    if not survey.phases:
        return None
    opening = [line for line in survey.phases[0].lines if line.kind in ("prose", "heading")]
    taken = (line for line in opening if cue("taking_constraints").search(line.folded))
    headings = survey.skill.main.headings + [line for line in opening if line.kind == "heading"]
    stated = (line for line in headings if cue("constraints_heading").fullmatch(line.folded))
    return next(taken, None) or next(stated, None)


def forgetful_phases(survey: Survey, stated: Line) -> list[Phase]:
    """The later phases that make something, with no word of the constraints."""
    is_gathered = stated in survey.phases[0].lines
    return [
        phase
        for phase in _later_phases(survey, stated)
        if mentions(phase.lines, "producing")
        and not mentions(phase.lines, "recalling")
        and (is_gathered or not mentions([phase.head], "bookkeeping"))
    ]


def _later_phases(survey: Survey, stated: Line) -> list[Phase]:
    """Those out of the constraints' reach. What a user said is lost sooner than what is written."""
    later = survey.phases[1:]
    if stated in survey.phases[0].lines:
        is_apart = later[0].head.file != stated.file
        is_recalled = any(mentions(phase.lines, "recalling") for phase in later[1:])
        return later if is_apart else [] if is_recalled else later[1:]
    reach = stated.number + survey.limits.constraints_reach
    return [each for each in later if each.head.file != stated.file or each.head.number > reach]


def _dropped_in_code(survey: Survey) -> Iterator[Hit]:
    given: Line | None = None
    calls = [line for line, _ in survey.code(_PHASE_CALL, "phase", "stage")]
    calls = calls or [line for line, _ in survey.code(_PHASE_FUNCTION, "phase", "stage")]
    calls = calls or [each.line for each in survey.delegations if _opens_phase(survey, each.line)]
    for line in calls:
        text = joined(statement(survey.skill.files[line.file], line))
        if "constraints" in text:
            given = line
        elif given and given.file == line.file and not _CARRIES_ALL.search(text):
            yield Hit(line, "", {"file": given.file, "line": given.number})
            return


def _opens_phase(survey: Survey, call: Line) -> bool:
    above = survey.near(call, 1, 0)[0]
    return above.is_comment and cue("phase_heading").match(above.folded) is not None


def _long_loops(survey: Survey) -> Iterator[Hit]:
    """Loops that call an agent hundreds of times, or for hours, and write nothing down."""
    for call in survey.delegations:
        lead = survey.near(call.line, 3, 0)
        is_long = _HUNDREDS.search(joined(lead)) or mentions(lead, "long_work")
        is_loop = call.is_code and re.search(r"\b(?:for|while)\b", joined(lead[:-1]))
        if (
            is_loop
            and is_long
            and not re.search("write|save|dump", joined(survey.block(call.line)))
        ):
            yield Hit(call.line)
