"""Flows: each main, alternative and failure flow, with the system's steps as the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.forms import MOST_FIELDS, Form, Forms
from askwright.workflows.testdesign.cases.words import bare, clipped, says
from askwright.workflows.testdesign.model import Flow, FlowStep
from askwright.workflows.testdesign.plan import Case, Step

_LONGEST_LEAD_IN = 12


@dataclass
class _Exchange:
    """What someone does, and what the system does in return."""

    action: str
    results: list[str] = field(default_factory=list)


def flows(basis: Basis, forms: Forms) -> Iterator[Case]:
    parents = {(flow.feature, flow.name): flow for flow in basis.flows if flow.kind == "main"}
    for flow in basis.flows:
        form = forms.of_feature.get(flow.feature)
        if flow.story:
            yield _story(basis, flow)
        elif flow.kind == "main" and flow.steps:
            yield _main(basis, flow, form)
        elif flow.steps or flow.trigger:
            yield _branch(basis, flow, parents.get((flow.feature, flow.parent)))


def _story(basis: Basis, flow: Flow) -> Case:
    words = basis.words
    wish = bare(flow.steps[0].text if flow.steps else flow.name)
    names = {"role": flow.actor or basis.role(flow), "wish": wish}
    points = [
        basis.named(q) for q in basis.open_on(flow.source.requirement, "vague", "placeholder")
    ]
    expected = words.sentences(
        words("flow.story_met", **names),
        words("flow.story_aim", aim=bare(flow.outcome)) if flow.outcome else "",
        *map(basis.to_confirm, points[:1]),
    )
    return basis.case(
        "flow",
        flow,
        f"story:{flow.source.requirement or flow.name}",
        words("flow.title_story", **names),
        [Step(action=words.sentences(wish), expected=expected)],
        role=flow.actor,
        open_points=points[:1],
    )


def _main(basis: Basis, flow: Flow, form: Form | None) -> Case:
    path = _usual_path(basis, flow.steps) or list(flow.steps)
    exchanges = _exchanges(path, basis.words("flow.start", flow=flow.name))
    steps, points = _steps(basis, flow, exchanges)
    inputs = {}
    entering = next((n for n, step in enumerate(steps) if says("entering", step.action)), None)
    if form and entering is not None:
        data = form.filled({}) or {f.name: form.valid[f.name] for f in form.fields[:MOST_FIELDS]}
        steps[entering] = steps[entering].model_copy(update={"data": form.shown(data)})
        inputs = {name: datum.value for name, datum in data.items()}
    return basis.case(
        "flow",
        flow,
        f"main:{flow.name}",
        basis.words("flow.title_main", flow=flow.name),
        steps,
        given=[flow.trigger],
        also=[step.source for step in path],
        role=flow.actor,
        inputs=inputs,
        open_points=points,
    )


def _branch(basis: Basis, flow: Flow, parent: Flow | None) -> Case:
    words, trigger = basis.words, bare(flow.trigger or flow.name)
    before = parent.steps[max(0, flow.at_step - _LONGEST_LEAD_IN) : flow.at_step] if parent else ()
    lead_in = _exchanges(_usual_path(basis, before), words("flow.start", flow=flow.parent))
    turn = words("flow.bring_about", trigger=trigger)
    if lead_in:
        turn = words("flow.such_that", action=bare(lead_in.pop().action), trigger=trigger)
    own = _exchanges(flow.steps, turn, started=True)
    steps, points = _steps(basis, flow, [*lead_in, *own])
    name = parent.name if parent else basis.place(flow.feature)
    return basis.case(
        "flow",
        flow,
        f"branch:{flow.source.answer or flow.source.requirement or trigger}",
        words(f"flow.title_{flow.kind}", flow=clipped(name, 50), trigger=trigger),
        steps,
        given=[parent.trigger] if parent else [],
        also=[step.source for step in flow.steps],
        role=flow.actor or (parent.actor if parent else ""),
        open_points=points,
    )


def _usual_path(basis: Basis, steps: Sequence[FlowStep]) -> list[FlowStep]:
    """The steps less those that are taken only on a condition, which have cases of their own."""
    return [
        step
        for step in steps
        if not (basis.conditions_of[step.source.requirement] and says("only_if", step.text))
    ]


def _exchanges(steps: Sequence[FlowStep], opening: str, started: bool = False) -> list[_Exchange]:
    exchanges = [_Exchange(opening)] if started else []
    for step in steps:
        if step.by_system or says("observed", step.text):
            exchanges = exchanges or [_Exchange(opening)]
            exchanges[-1].results.append(step.text)
        else:
            exchanges.append(_Exchange(step.text, [step.outcome] if step.outcome else []))
    return exchanges


def _steps(basis: Basis, flow: Flow, exchanges: list[_Exchange]) -> tuple[list[Step], list[str]]:
    """Where the system gives no answer, the result of a step is that the next one is possible."""
    words, points = basis.words, []
    last = exchanges[-1]
    if bare(flow.outcome) not in " ".join(last.results):
        last.results.append(flow.outcome)
    if not last.results:
        unsaid = words(
            "flow.unsaid",
            action=bare(flow.trigger if len(exchanges) == 1 and flow.trigger else last.action),
        )
        points.append(basis.open_point(flow.source, unsaid, "outcome", "failure", "otherwise"))
        last.results.append(basis.to_confirm(points[0]))
    steps = []
    for exchange, following in zip(exchanges, [*exchanges[1:], last], strict=True):
        results = exchange.results or [words("flow.goes_on", next=clipped(following.action))]
        steps.append(
            Step(action=words.sentences(exchange.action), expected=words.sentences(*results))
        )
    return steps, points
