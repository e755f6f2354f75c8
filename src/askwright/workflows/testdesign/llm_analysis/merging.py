"""Puts upheld findings into the analysis, within bounds."""

from collections.abc import Sequence
from typing import Any

from askwright.documents.material import Material
from askwright.workflows.testdesign.analysis.doubts import is_specific
from askwright.workflows.testdesign.analysis.numbering import last_question
from askwright.workflows.testdesign.llm_analysis.gaps import is_repeat
from askwright.workflows.testdesign.llm_analysis.passages import Finding, bare
from askwright.workflows.testdesign.model import (
    LEVELS,
    Analysis,
    Condition,
    Field,
    Flow,
    Limit,
    Permission,
    Question,
    State,
    Transition,
)

_LISTS = {
    "flows": Flow,
    "fields": Field,
    "limits": Limit,
    "conditions": Condition,
    "transitions": Transition,
    "permissions": Permission,
}
# A tester will answer ten good questions and abandon sixty.
_FEWEST_ADDED, _MOST_ADDED = 5, 20
_REQUIREMENTS_TO_A_QUESTION = 12
_MOST_IN_A_SHORT_DOCUMENT, _SHORT_DOCUMENT = 25, 100
_MOST_BLOCKING_ADDED, _MOST_BLOCKING = 3, 15


def merge(
    analysis: Analysis, findings: Sequence[Finding], materials: Sequence[Material]
) -> Analysis:
    items = list(dict.fromkeys(finding.item for finding in findings))
    analysis = _with_facts(analysis, items)
    texts = {material.name: material.text for material in materials}
    standing = [each for each in analysis.questions if _stands(each, analysis, texts)]
    last = last_question(analysis.questions, analysis)
    found = [item for item in items if isinstance(item, Question)]
    for question in sorted(found, key=lambda each: LEVELS.index(each.level)):
        rivals = filter(is_specific, standing)
        repeats = any(is_repeat(question, each, analysis.language) for each in rivals)
        if not repeats and _has_room(standing, analysis):
            last += 1
            demoted = question.level == "blocking" and not _may_block(standing)
            level = "suggested" if demoted else question.level
            standing.append(question.model_copy(update={"id": f"Q{last}", "level": level}))
    return analysis.model_copy(update={"questions": tuple(standing), "last_question": last})


def _with_facts(analysis: Analysis, items: Sequence[Any]) -> Analysis:
    new = {name: [each for each in items if type(each) is sort] for name, sort in _LISTS.items()}
    update: dict[str, Any] = {name: (*getattr(analysis, name), *new[name]) for name in new}
    roles = [*(each.role for each in new["permissions"]), *(each.actor for each in new["flows"])]
    actors = {bare(actor): actor for actor in reversed([*analysis.actors, *roles]) if actor}
    added = [actor for actor in actors.values() if actor not in analysis.actors]
    update["actors"] = (*analysis.actors, *added)
    update["states"], transitions = _with_states(analysis.states, new["transitions"])
    update["transitions"] = (*analysis.transitions, *transitions)
    if named := next((each for each in items if isinstance(each, Analysis)), None):
        scope = analysis.scope or (named.sut,)
        update |= {"sut": named.sut, "sut_source": named.sut_source, "scope": scope}
    return analysis.model_copy(update=update)


def _with_states(
    known: Sequence[State], transitions: Sequence[Transition]
) -> tuple[tuple[State, ...], list[Transition]]:
    """Every state, and the transitions with their states spelled as they already are."""
    states = {bare(state.name): state for state in known}
    added, spelled = [], []
    for each in transitions:
        for name in filter(None, (each.start, each.end)):
            if bare(name) not in states:
                states[bare(name)] = State(name=name, feature=each.feature, source=each.source)
                added.append(states[bare(name)])
        end = states[bare(each.end)]
        start = states[bare(each.start)].name if each.start else ""
        names = {"start": start, "end": end.name, "entity": end.entity}
        spelled.append(each.model_copy(update=names))
    return (*known, *added), spelled


def _stands(question: Question, analysis: Analysis, texts: dict[str, str]) -> bool:
    """False for an open question that the model has just answered, or whose line has changed."""
    if question.status != "open":
        return True
    if question.kind == "system":
        return not analysis.sut_source.made_by
    if question.kind == "flow":
        return not any(flow.source.made_by for flow in analysis.flows)
    source = question.source
    return not source.made_by or source.quote in texts.get(source.material, source.quote)


def _has_room(questions: Sequence[Question], analysis: Analysis) -> bool:
    size = len(analysis.requirements)
    if size < _SHORT_DOCUMENT and len(questions) >= _MOST_IN_A_SHORT_DOCUMENT:
        return False
    most = min(_FEWEST_ADDED + size // _REQUIREMENTS_TO_A_QUESTION, _MOST_ADDED)
    return sum(bool(each.source.made_by) for each in questions) < most


def _may_block(questions: Sequence[Question]) -> bool:
    blocking = [each for each in questions if each.level == "blocking"]
    added = sum(bool(each.source.made_by) for each in blocking)
    return len(blocking) < _MOST_BLOCKING and added < _MOST_BLOCKING_ADDED
