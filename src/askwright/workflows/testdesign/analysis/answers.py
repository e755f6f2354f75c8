"""Puts answers into the model."""

from collections.abc import Sequence
from typing import Any

from askwright.workflows.testdesign.analysis.answered_limits import limits_after
from askwright.workflows.testdesign.analysis.extraction.conditions import conditions_in
from askwright.workflows.testdesign.analysis.extraction.fields import options_in
from askwright.workflows.testdesign.analysis.extraction.flows import flow_of, step_of
from askwright.workflows.testdesign.analysis.extraction.overview import distinct
from askwright.workflows.testdesign.analysis.extraction.permissions import permissions_in
from askwright.workflows.testdesign.analysis.extraction.states import Lifecycle
from askwright.workflows.testdesign.analysis.extraction.wording import message_in, role_name
from askwright.workflows.testdesign.analysis.follow_ups import with_follow_ups
from askwright.workflows.testdesign.analysis.lines import Line, answer_line
from askwright.workflows.testdesign.analysis.numbering import last_question
from askwright.workflows.testdesign.analysis.overruling import without_loser
from askwright.workflows.testdesign.model import (
    Analysis,
    Flow,
    Permission,
    Question,
)

Changes = dict[str, Any]


def with_answers(analysis: Analysis, questions: Sequence[Question]) -> Analysis:
    """The analysis with these questions in place of its own, and their answers in the model.

    Give it the analysis of the material alone: an answer may overrule what the material says.
    """
    by_id = {question.id: question for question in questions}
    for question in questions:
        if question.status == "resolved" and question.answer and question.in_scope:
            line = answer_line(question, analysis.language)
            root = by_id.get(question.follows, question)
            for effect in (_general, _EFFECTS.get(root.kind)):
                analysis = analysis.model_copy(
                    update=effect(analysis, root, line) if effect else {}
                )
    asked = with_follow_ups(analysis, questions)
    last = last_question(asked, analysis)
    return analysis.model_copy(update={"questions": tuple(asked), "last_question": last})


def _general(analysis: Analysis, question: Question, line: Line) -> Changes:
    """What any answer may state, read just as a line of the material is."""
    lifecycle = Lifecycle([line], analysis.states)
    # Asked what follows a state, nobody repeats that state in the answer.
    asked = next((s.name for s in analysis.states if s.name == question.about), "")
    leaves = question.key.startswith("state.no_way_out") and asked
    changes = (
        each.model_copy(update={"start": asked})
        if leaves and not each.start and each.end != asked
        else each
        for each in lifecycle.transitions
    )
    return {
        "limits": limits_after(analysis, question, line),
        "conditions": (*analysis.conditions, *conditions_in(line)),
        "permissions": (*analysis.permissions, *permissions_in(line)),
        "states": tuple(lifecycle.states),
        "transitions": (*analysis.transitions, *changes),
    }


def _system(analysis: Analysis, question: Question, line: Line) -> Changes:
    name = str(line.without("answers.system_filler").clause_at(0)) or str(line)
    return {"sut": name, "sut_source": line.source, "scope": analysis.scope or (name,)}


def _flow(analysis: Analysis, question: Question, line: Line) -> Changes:
    steps = [step_of(part, line) for part in line.split("answers.next_step") if part.terms]
    if not steps or (len(steps) == 1 and not steps[0].actor):
        return {}
    flow = flow_of(steps, line, analysis.sut)
    return {
        "flows": (*analysis.flows, flow),
        "actors": distinct([*analysis.actors, *(step.actor for step in steps)]),
    }


def _branch(analysis: Analysis, question: Question, line: Line) -> Changes:
    """The answer is the missing outcome of a condition, of a branch, or of a failing step."""
    asked = {each.requirement for each in (question.source, *question.also)}
    step = step_of(line, line).model_copy(update={"actor": "", "by_system": True})
    filled = {"steps": (step,), "outcome": str(line)}
    empty = [f for f in analysis.flows if f.source.requirement in asked and not f.steps]
    if empty:
        return {
            "flows": tuple(f.model_copy(update=filled) if f in empty else f for f in analysis.flows)
        }
    open_ended = [c for c in analysis.conditions if c.source == question.source and not c.otherwise]
    if question.kind == "otherwise" and open_ended:
        said = {"otherwise": str(line)}
        conditions = (
            c.model_copy(update=said) if c in open_ended else c for c in analysis.conditions
        )
        return {"conditions": tuple(conditions)}
    parent, at = _step_of(analysis, question)
    trigger = question.trigger or question.about or question.quote
    flow = Flow(
        name=trigger,
        kind="failure",
        trigger=trigger,
        parent=parent,
        at_step=at,
        feature=question.feature,
        source=line.source,
    )
    return {"flows": (*analysis.flows, flow.model_copy(update=filled))}


def _step_of(analysis: Analysis, question: Question) -> tuple[str, int]:
    places = (
        (flow.name, at)
        for flow in analysis.flows
        for at, step in enumerate(flow.steps, 1)
        if flow.kind == "main" and step.source == question.source
    )
    return next(places, ("", 0))


def _role(analysis: Analysis, question: Question, line: Line) -> Changes:
    if permissions_in(line) or not question.key.startswith("role.actor"):
        return {}
    roles = distinct(role_name(line.part(each)) for each in line.find_all("sentences.role"))
    granted = (
        Permission(
            role=role,
            action=question.about,
            exclusive=len(roles) == 1,
            feature=question.feature,
            source=line.source,
        )
        for role in (() if line.find("gaps.forbids") else roles)
    )
    return {
        "permissions": (*analysis.permissions, *granted),
        "actors": distinct([*analysis.actors, *roles]),
    }


def _input(analysis: Analysis, question: Question, line: Line) -> Changes:
    fields = (
        field.model_copy(
            update={
                "format": field.format or str(line),
                "options": field.options or options_in(line, field.type),
                "message": field.message or message_in(line),
            }
        )
        if field.name == question.about
        else field
        for field in analysis.fields
    )
    return {"fields": tuple(fields)}


_EFFECTS = {
    "system": _system,
    "flow": _flow,
    "failure": _branch,
    "otherwise": _branch,
    "repeat": _branch,
    "conflict": without_loser,
    "role": _role,
    "input": _input,
}
