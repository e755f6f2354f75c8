"""Flows: each main, alternative and failure flow, with the system's steps as the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from askwright.workflows.testdesign.cases.answers import question_key
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.effects import aim_shown, effect_of
from askwright.workflows.testdesign.cases.forms import MOST_FIELDS, Form, Forms
from askwright.workflows.testdesign.cases.words import bare, clipped, says, terms
from askwright.workflows.testdesign.model import Flow, FlowStep
from askwright.workflows.testdesign.plan import Case, Step, Value

_LONGEST_LEAD_IN = 12


@dataclass
class _Exchange:
    """What someone does, and what the system does in return."""

    action: str
    results: list[str] = field(default_factory=list)
    requirement: str = ""
    data: str = ""
    situation: str = ""


def flows(basis: Basis, forms: Forms) -> Iterator[Case]:
    main = [flow for flow in basis.flows if flow.kind == "main"]
    parents = {(flow.feature, flow.name): flow for flow in reversed(main)}
    for flow in basis.flows:
        if flow.story:
            yield _story(basis, forms, flow)
        elif flow.kind == "main" and flow.steps:
            parents[flow.feature, flow.name] = flow  # of two namesakes, a branch follows its own
            yield _main(basis, forms, flow)
        elif flow.steps or flow.trigger:
            yield _branch(basis, flow, parents.get((flow.feature, flow.parent)))


def _story(basis: Basis, forms: Forms, flow: Flow) -> Case:
    words = basis.words
    wish = bare(flow.steps[0].text if flow.steps else flow.name)
    names = {"role": flow.actor or basis.role(flow), "wish": wish}
    aim = basis.sentence(flow.source).partition(wish)[2].lstrip(" ,，") or bare(flow.outcome)
    caveats = basis.caveats(flow.source)
    results = [effect_of(wish, words), aim_shown(aim, names["role"], words)]
    if not any(results):
        caveats = basis.unconfirmed(caveats, words("flow.story_unsaid", wish=wish))
    expected = words.sentences(*results, *caveats.remarks)
    fields = forms.named_in[flow.source.requirement]
    form = forms.of_field[fields[0]] if fields else None
    is_a_state = says("stative", wish) and not says("command", wish)
    action = words("flow.look_for", wish=wish) if is_a_state else wish
    data = form.shown(form.everyday(fields)) if form else ""
    return basis.case(
        "flow",
        flow,
        f"story:{flow.source.requirement or flow.name}",
        words("flow.title_story", **names),
        [Step(action=words.sentences(action), data=data, expected=expected)],
        also=caveats.answers,
        role=flow.actor,
        open_points=caveats.open_points,
    )


def _main(basis: Basis, forms: Forms, flow: Flow) -> Case:
    path = _usual_path(basis, flow.steps) or list(flow.steps)
    exchanges = _exchanges(flow, path, basis.words("flow.start", flow=flow.name))
    inputs = _enter_data(forms, flow, exchanges)
    steps, points = _steps(basis, flow, exchanges)
    return basis.case(
        "flow",
        flow,
        f"main:{flow.name}",
        basis.words("flow.title_main", flow=clipped(flow.name, 90)),
        steps,
        given=[flow.trigger],
        also=[step.source for step in path],
        role=flow.actor,
        inputs=inputs,
        open_points=points,
    )


def _enter_data(forms: Forms, flow: Flow, exchanges: list[_Exchange]) -> dict[str, Value]:
    """Gives a step the fields that it names, or the feature's form if it is the one to fill it."""
    inputs: dict[str, Value] = {}
    own = forms.of_feature.get(flow.feature)
    steps = {step.source.requirement for step in flow.steps}
    apart = own and any(field.source.requirement not in steps for field in own.fields[:MOST_FIELDS])
    for exchange in exchanges:
        named = forms.named_in[exchange.requirement] if exchange.requirement else []
        form = own if named or apart else _form_meant(forms, exchange.action)
        if form and (named or (says("entering", exchange.action) and not inputs)):
            data = form.everyday(named) if named else form.filled({}) or form.everyday(form.fields)
            exchange.data = form.shown(data)
            inputs |= {name: datum.value for name, datum in data.items()}
    return inputs


def _form_meant(forms: Forms, action: str) -> Form | None:
    """The form that is set out elsewhere, unless the step is about other details than its own."""
    form = forms.largest
    shares_a_word = form and says("details", action) and terms(action) & terms(form.name)
    return form if says("form", action) or shares_a_word else None


def _branch(basis: Basis, flow: Flow, parent: Flow | None) -> Case:
    words, trigger = basis.words, bare(flow.trigger or flow.name)
    before = parent.steps[max(0, flow.at_step - _LONGEST_LEAD_IN) : flow.at_step] if parent else ()
    lead_in = _exchanges(
        parent or flow, _usual_path(basis, before), words("flow.start", flow=flow.parent)
    )
    turn = lead_in.pop().action if lead_in else ""
    opening = turn or words("flow.bring_about", trigger=trigger)
    own = _exchanges(parent or flow, flow.steps, opening, started=True)
    own[0].situation = trigger if turn else ""
    steps, points = _steps(basis, flow, [*lead_in, *own])
    name = parent.name if parent else basis.place(flow.feature)
    case = basis.case(
        "flow",
        flow,
        f"branch:{flow.source.requirement or trigger}",
        words(f"flow.title_{flow.kind}", flow=clipped(name, 50), trigger=trigger),
        steps,
        given=[parent.trigger] if parent else [],
        also=[step.source for step in flow.steps],
        role=flow.actor or (parent.actor if parent else ""),
        open_points=points,
    )
    answer = flow.source.answer
    return case.model_copy(update={"key": question_key(answer)}) if answer else case


def _usual_path(basis: Basis, steps: Sequence[FlowStep]) -> list[FlowStep]:
    """The steps less those that are taken only on a condition, which have cases of their own."""
    return [step for step in steps if not _is_conditional(basis, step)]


def _is_conditional(basis: Basis, step: FlowStep) -> bool:
    is_rule = basis.conditions_of[step.source.requirement] and says("only_if", step.text)
    return bool(is_rule) or says("after_mishap", step.text)


def _exchanges(
    flow: Flow, steps: Sequence[FlowStep], opening: str, started: bool = False
) -> list[_Exchange]:
    exchanges = [_Exchange(opening)] if started else []
    sample = flow.steps[:_LONGEST_LEAD_IN]
    names_actors = 2 * sum(bool(step.actor or step.by_system) for step in sample) >= len(sample)
    # An answer to "who does what?" lists acts, also those of people whose roles are not known.
    names_actors = names_actors and not flow.source.answer
    for step in steps:
        nobodys = names_actors and not step.actor and not says("command", step.text)
        if step.by_system or nobodys or says("observed", step.text):
            exchanges = exchanges or [_Exchange(opening)]
            exchanges[-1].results.append(step.text)
        else:
            results = [step.outcome] if step.outcome else []
            exchanges.append(_Exchange(step.text, results, step.source.requirement))
    return exchanges


def _steps(basis: Basis, flow: Flow, exchanges: list[_Exchange]) -> tuple[list[Step], list[str]]:
    """Where the system gives no answer, the result of a step is that the next one is possible."""
    words, points = basis.words, []
    last = exchanges[-1]
    if bare(flow.outcome) not in " ".join([last.action, *last.results]):
        last.results.append(flow.outcome)
    if not any(map(bare, last.results)) and last.requirement in basis.requirements:
        last.results.append(effect_of(basis.requirements[last.requirement].action, words))
    if not any(map(bare, last.results)):
        unsaid = words("flow.unsaid", action=bare(last.action if flow.steps else flow.trigger))
        points.append(basis.open_point(flow.source, unsaid, "otherwise", "failure"))
        last.results.append(basis.to_confirm(points[0]))
    steps = []
    for each, following in zip(exchanges, [*exchanges[1:], last], strict=True):
        results = list(filter(bare, each.results)) or [
            words("flow.goes_on", next=bare(following.action))
        ]
        expected = words.sentences(*results)
        twisted = words("flow.such_that", action=bare(each.action), trigger=each.situation)
        action = words.sentences(twisted if each.situation else each.action)
        steps.append(Step(action=action, data=each.data, expected=expected))
    return steps, points
