"""Takes the rule that lost a conflict out of the model."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from askwright.language import detect
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import (
    Analysis,
    Condition,
    Flow,
    FlowStep,
    Permission,
    Question,
    Requirement,
    Source,
)

_Worded = TypeVar("_Worded", Flow, FlowStep, Permission, Condition)
_PLACES = ("answers.first", "answers.second")
_CLEAR_LEAD = 0.25
_FEWEST_TERMS = 3


def without_loser(analysis: Analysis, question: Question, answer: Line) -> dict[str, Any]:
    """The parts of the model that change. None do unless the answer plainly takes one side."""
    if len(question.options) != 2 or (side := _side(question, answer)) is None:
        return {}
    won, lost = question.options[side], question.options[1 - side]
    # The options and the lines are in the same order, unless one line alone has the words.
    sources = [*question.also[:1], question.source][:: 1 if side else -1]
    source = next((each for each in sources if lost in each.quote), None)
    if source is None:
        return {}
    instead = won if question.expects else ""
    requirements = [
        _amended(each, lost, instead, answer) if each.id == source.requirement else each
        for each in analysis.requirements
    ]
    changes: dict[str, Any] = {"requirements": tuple(filter(None, requirements))}
    if instead:
        return changes | _reworded(analysis, source, lost, instead)
    return changes | _without_items(analysis, source, _words(lost), whole=None in requirements)


def _side(question: Question, answer: Line) -> int | None:
    """Which option the answer picks: by its words, its figure or its place."""
    options = [_words(each) for each in question.options]
    if repeated := [at for at, each in enumerate(options) if str(each) == str(answer)]:
        return repeated[0]
    if question.expects:
        amounts = {each.amount for each in quantities_in(answer)}
        fits = [float(any(q.amount in amounts for q in quantities_in(it))) for it in options]
    elif named := [at for at, rule in enumerate(_PLACES) if answer.is_only(rule)]:
        return named[0]
    elif answer.find("answers.both"):
        return None
    else:
        fits = [_agreement(answer, each) for each in options]
    return fits.index(max(fits)) if abs(fits[0] - fits[1]) >= _CLEAR_LEAD else None


def _agreement(answer: Text, option: Text) -> float:
    """The share of the answer's words that the option has, if both allow or both restrict."""
    alike = bool(answer.find("shapes.restricts")) == bool(option.find("shapes.restricts"))
    shared = len(answer.terms & option.terms)
    return shared / len(answer.terms) if alike and shared > 1 else 0


def _amended(old: Requirement, lost: str, instead: str, answer: Line) -> Requirement | None:
    """With other words in place of those that lost; None if no rule is left."""
    text = _words(old.text.replace(lost, instead, 1)).trimmed()
    if not instead and len(text.terms) < _FEWEST_TERMS:
        return None
    parts = {"action": old.action, "outcome": old.outcome}
    kept = {name: part.replace(lost, instead) if instead else "" for name, part in parts.items()}
    source = old.source.model_copy(update={"answer": answer.source.answer, "quote": answer.text})
    return old.model_copy(update={"text": text.text, "source": source, **kept})


def _reworded(analysis: Analysis, line: Source, lost: str, instead: str) -> dict[str, Any]:
    """The items that repeat the losing words, with the winning figure in its place."""

    def amended(item: _Worded, *names: str) -> _Worded:
        if item.source.requirement != line.requirement or item.source.answer:
            return item
        return item.model_copy(update={n: getattr(item, n).replace(lost, instead) for n in names})

    flows = (
        flow.model_copy(update={"steps": tuple(amended(s, "text", "outcome") for s in flow.steps)})
        for flow in analysis.flows
    )
    return {
        "flows": tuple(amended(each, "outcome") for each in flows),
        "permissions": tuple(amended(each, "action") for each in analysis.permissions),
        "conditions": tuple(amended(each, "outcome", "otherwise") for each in analysis.conditions),
    }


def _without_items(analysis: Analysis, line: Source, lost: Text, *, whole: bool) -> dict[str, Any]:
    """What was read from the losing words goes with them."""

    def stands(source: Source, words: str) -> bool:
        own = source.requirement == line.requirement and not source.answer
        return not own or not (whole or _words(words).terms <= lost.terms)

    return {
        "permissions": tuple(it for it in analysis.permissions if stands(it.source, it.action)),
        "conditions": tuple(it for it in analysis.conditions if stands(it.source, it.outcome)),
        "transitions": tuple(it for it in analysis.transitions if stands(it.source, it.end)),
        "limits": tuple(it for it in analysis.limits if stands(it.source, it.source.quote)),
        "flows": _without_steps(analysis.flows, lambda step: stands(step.source, step.text)),
    }


def _without_steps(flows: Sequence[Flow], stands: Callable[[FlowStep], bool]) -> tuple[Flow, ...]:
    """The flows less the steps that lost. A branch keeps to its step, or to the one before."""
    gone = {
        flow.name: [at for at, step in enumerate(flow.steps, 1) if not stands(step)]
        for flow in flows
    }
    kept = []
    for flow in flows:
        steps = tuple(filter(stands, flow.steps))
        at_step = flow.at_step - sum(at <= flow.at_step for at in gone.get(flow.parent, ()))
        if steps or not flow.steps:
            kept.append(flow.model_copy(update={"steps": steps, "at_step": at_step}))
    return tuple(kept)


def _words(text: str) -> Text:
    return Text(text, detect(text, "en"))
