"""State transitions: each one that is stated, and from each state the events that are not."""

from collections.abc import Iterator, Sequence
from itertools import islice

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.words import bare, occasion_in, says
from askwright.workflows.testdesign.model import State, Transition
from askwright.workflows.testdesign.plan import Case, Step, Value

_MOST_EVENTS = 8


def states(basis: Basis, forms: Forms) -> Iterator[Case]:
    known = grouped(basis.in_scope(basis.analysis.states), lambda state: fold(state.entity))
    for entity, transitions in grouped(basis.transitions, lambda t: fold(t.entity)).items():
        named = {state.name: state for state in known[entity]}
        for transition in transitions:
            yield _stated(basis, transition, named.get(transition.end))
        allowed = [each for each in transitions if each.allowed and each.start]
        exits = grouped(transitions, lambda transition: transition.start)
        events = grouped(allowed, lambda each: each.trigger or each.end)
        # Where changes name no start, the material does not show what a state rules out.
        charted = len(exits[""]) <= 1
        for state in (each for each in named.values() if charted or each.final):
            ends = {each.end for each in exits[state.name]}
            own = {each.trigger or each.end for each in exits[state.name]}
            foreign = (
                same
                for event, same in events.items()
                if event not in own and same[0].end not in ends
            )
            if tried := list(islice(foreign, _MOST_EVENTS)):
                yield _unstated(basis, state, tried, dead_end=not exits[state.name])


def _stated(basis: Basis, transition: Transition, end: State | None) -> Case:
    words = basis.words
    names = {
        "entity": transition.entity or words("state.record"),
        "start": transition.start,
        "end": transition.end,
    }
    if not transition.allowed:
        kind = "forbidden" if transition.start else "never"
    elif transition.start:
        kind = "valid"
    else:
        kind = "first" if end and end.initial else "reached"
    action = words("state.create", **names) if kind == "first" else _event(basis, transition)
    rule = basis.sentence(transition.source)
    result = "state.becomes" if transition.allowed else "state.does_not_become"
    return basis.case(
        "state",
        transition,
        f"{transition.entity}:{transition.start}:{transition.end}",
        words(f"state.title_{kind}", **names),
        [Step(action=action, expected=words(result, **names))],
        given=[
            words("state.given", **names) if transition.start else "",
            words("boundary.rule", rule=rule) if rule else "",
        ],
        also=[end.source] if end and says("list_of_states", basis.sentence(end.source)) else [],
        role=transition.actor or basis.role_in(_occasion(transition)),
        inputs={"state": transition.start, "event 1": _occasion(transition)},
        verdict="accepted" if transition.allowed else "rejected",
        outcome=transition.end if transition.allowed else transition.start,
    )


def _unstated(
    basis: Basis, state: State, events: Sequence[list[Transition]], dead_end: bool
) -> Case:
    """A refused event leaves the state as it is, so one case can try them all.

    Only where nothing leads out of a state does the material show that they are refused.
    """
    words = basis.words
    names = {"entity": state.entity or words("state.record"), "start": state.name}
    asked = [q for q in basis.open_on(state.source.requirement) if q.about == state.name]
    points = [basis.named(question) for question in asked[:1]]
    if not (points or dead_end or state.final):
        points = [words("state.unsaid", **names)]
    steps = []
    inputs: dict[str, Value] = {"state": state.name}
    for number, same in enumerate(events, 1):
        starts = words.listed(dict.fromkeys(each.start for each in same[:_MOST_EVENTS]))
        stays = words("state.stays", starts=starts, **names)
        expected = (
            words.sentences(basis.to_confirm(points[0]), words("state.only", starts=starts))
            if points
            else stays
        )
        steps.append(Step(action=_event(basis, same[0]), expected=expected))
        inputs[f"event {number}"] = _occasion(same[0])
    return basis.case(
        "state",
        state,
        f"{state.entity}:{state.name}:invalid",
        words("state.title_invalid", **names),
        steps,
        given=[words("state.given", **names)],
        also=[same[0].source for same in events],
        inputs=inputs,
        verdict="unknown" if points else "rejected",
        outcome="" if points else state.name,
        open_points=points,
    )


def _event(basis: Basis, transition: Transition) -> str:
    words, occasion = basis.words, _occasion(transition)
    if occasion:
        return words.sentences(words("state.event", event=occasion))
    entity = transition.entity or words("state.record")
    return words("state.move", entity=entity, end=transition.end)


def _occasion(transition: Transition) -> str:
    """The event alone, where the trigger is the whole sentence with its result."""
    trigger = transition.trigger
    return bare(
        occasion_in(trigger)
        if fold(transition.end) in fold(trigger) and len(trigger) > 2 * len(transition.end) + 4
        else trigger
    )
