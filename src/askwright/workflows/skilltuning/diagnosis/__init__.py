"""Looks through a skill for every pattern of the taxonomy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from weakref import WeakKeyDictionary

import regex

from askwright import limits
from askwright.errors import InputError
from askwright.workflows.skilltuning.diagnosis import (
    agents,
    context,
    dataflow,
    instructions,
    memory,
    parsing,
    specification,
)
from askwright.workflows.skilltuning.diagnosis.finding import Finding, Hit, Tokens
from askwright.workflows.skilltuning.diagnosis.survey import Survey
from askwright.workflows.skilltuning.skill import Skill
from askwright.workflows.skilltuning.skill.tokens import estimate_tokens
from askwright.workflows.skilltuning.taxonomy import SEVERITIES, Taxonomy
from askwright.workflows.skilltuning.wording import Wording

__all__ = ["Finding", "Tokens", "count_tokens", "diagnose"]

DETECTORS: dict[str, Callable[[Survey], Iterable[Hit]]] = {
    "CTX-001": context.growing_history,
    "CTX-002": context.whole_state,
    "CTX-003": context.many_files,
    "CTX-004": context.full_content_returned,
    "CTX-005": context.oversized_file,
    "MEM-001": memory.dropped_constraints,
    "MEM-002": memory.unconstrained_task,
    "MEM-003": memory.no_checkpoint,
    "MEM-004": memory.request_not_kept,
    "MEM-005": memory.no_final_check,
    "DF-001": dataflow.scattered_state,
    "DF-002": dataflow.field_under_several_names,
    "DF-003": parsing.unvalidated_data,
    "DF-004": dataflow.orphaned_file,
    "DF-005": dataflow.state_without_schema,
    "AGT-001": agents.no_failure_path,
    "AGT-002": agents.unchecked_result,
    "AGT-003": agents.many_kinds,
    "AGT-004": agents.nested_agents,
    "AGT-005": agents.undeclared_tool,
    "AGT-006": agents.differing_formats,
    "TRG-001": instructions.wide_trigger,
    "TRG-002": instructions.narrow_trigger,
    "INS-001": instructions.contradiction,
    "INS-002": instructions.suggested_requirement,
    "RUN-001": instructions.endless_loop,
    "RUN-002": instructions.silent_work,
    "SPEC-001": specification.front_matter,
    "SPEC-002": specification.name,
    "SPEC-003": specification.description,
    "SPEC-004": specification.broken_reference,
}
_EVIDENCE = 200
_diagnosed: WeakKeyDictionary[Skill, tuple[Wording, list[Finding]]] = WeakKeyDictionary()


def diagnose(skill: Skill, words: Wording, focus: Sequence[str] = ()) -> list[Finding]:
    """The findings: those in the focus areas first, and then the gravest."""
    known = _diagnosed.get(skill)
    if known is None or known[0] != words:
        known = _diagnosed[skill] = words, [*_detect(skill, words)]
    findings = [each.model_copy() for each in known[1]]
    focused = _patterns_in(focus, words.taxonomy)
    return sorted(findings, key=lambda f: (f.id not in focused, SEVERITIES.index(f.severity)))


def count_tokens(skill: Skill) -> Tokens:
    front, main = skill.main.front_matter, skill.main
    return Tokens(
        always=estimate_tokens(f"{front.text('name')} {front.text('description')}".strip()),
        on_activation=main.tokens,
        on_demand=sum(file.tokens for file in skill.files.values() if file is not main),
    )


def _detect(skill: Skill, words: Wording) -> Iterator[Finding]:
    survey = Survey(skill, words.taxonomy)
    for id, pattern in words.taxonomy.patterns.items():
        detect = partial(_users_own, id) if pattern.match else DETECTORS.get(id)
        if detect and pattern.enabled:
            yield from _findings(id, detect(survey), words)


def _patterns_in(focus: Sequence[str], taxonomy: Taxonomy) -> set[str]:
    return {
        id for each in taxonomy.categories.values() if each.focus in focus for id in each.patterns
    }


def _findings(id: str, hits: Iterable[Hit], words: Wording) -> Iterator[Finding]:
    """The same fault again in one file is counted, not listed."""
    lines: dict[tuple[str, str], dict[int, Hit]] = {}
    for hit in hits:
        message = words.message(id, hit.variant, **hit.values)
        lines.setdefault((hit.line.file, message), {}).setdefault(hit.line.number, hit)
    for (file, message), same in lines.items():
        first, *others = sorted(same)
        more = words("also_at", lines=", ".join(map(str, others[:10]))) if others else ""
        yield Finding(
            id=id,
            severity=words.taxonomy.patterns[id].severity,
            file=file,
            line=first,
            message=message + more,
            evidence=same[first].line.text.strip()[:_EVIDENCE],
            strategy=words.taxonomy.patterns[id].strategy,
            also_at=others,
            values=same[first].values,
        )


def _users_own(id: str, survey: Survey) -> Iterator[Hit]:
    pattern = survey.taxonomy.patterns[id]
    search = partial(regex.search, timeout=limits.PATTERN_SECONDS)
    try:
        for file in survey.skill.instructions:
            if not (pattern.unless and search(pattern.unless, file.text)):
                lines = (line for line in file.lines if not line.is_warning)
                yield from (Hit(line) for line in lines if search(pattern.match or "", line.text))
    except TimeoutError:
        raise InputError(f"the expression of {id} takes too long to match: simplify it") from None
