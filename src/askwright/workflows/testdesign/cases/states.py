"""State transitions: each one that is stated, and from each state the events that are not."""

from collections.abc import Iterator, Sequence
from itertools import islice

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.words import bare, occasion_in, says, terms
from askwright.workflows.testdesign.model import Requirement, State, Transition
from askwright.workflows.testdesign.plan import Case, Step, Value

_MOST_EVENTS = 4


def states(basis: Basis, forms: Forms) -> Iterator[Case]:
    known = grouped(basis.in_scope(basis.analysis.states), lambda state: fold(state.entity))
    ban = next((r for r in basis.requirements.values() if says("other_changes", r.text)), None)
    for entity, transitions in grouped(basis.transitions, lambda t: fold(t.entity)).items():
        named = {state.name: state for state in known[entity]}
        for transition in transitions:
            yield _stated(basis, transition, named.get(transition.end))
        exits = grouped(transitions, lambda transition: transition.start)
        allowed = (each for each in transitions if each.allowed and each.start)
        events = list(grouped(allowed, lambda each: _occasion(each) or each.end).values())
        # Where changes name no start, the material does not show what a state rules out.
        charted = len(exits[""]) <= 1
        for state in named.values():
            tried = _foreign(state, exits[state.name], events)
            if tried and (charted or state.final):
                yield _unstated(basis, state, tried, ban, dead_end=not exits[state.name])


def _foreign(
    state: State, exits: list[Transition], events: list[list[Transition]]
) -> list[list[Transition]]:
    """Some events that the material allows in other states alone."""
    own, ends = {_occasion(each) for each in exits} - {""}, {each.end for each in exits}
    foreign = (
        same
        for same in events
        if _occasion(same[0]) not in own
        and same[0].end not in ends
        and (same[0].end != state.name or _occasion(same[0]))
    )
    return list(islice(foreign, _MOST_EVENTS))


def _stated(basis: Basis, transition: Transition, end: State | None) -> Case:
    words = basis.words
    names = {
        "entity": _entity(basis, transition.entity),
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
    sentence = basis.sentence(transition.source)
    rule = words("rule_says", rule=sentence) if sentence else ""
    result = "state.becomes" if transition.allowed else "state.does_not_become"
    return basis.case(
        "state",
        transition,
        f"{transition.entity}:{transition.start}:{transition.end}",
        words(f"state.title_{kind}", **names),
        [Step(action=action, expected=words.sentences(words(result, **names), rule))],
        given=[words("state.given", **names)] if transition.start else [],
        also=[end.source] if end and says("list_of_states", basis.sentence(end.source)) else [],
        role=transition.actor or basis.role_in(_occasion(transition)),
        inputs={"state": transition.start, "event 1": _occasion(transition)},
        verdict="accepted" if transition.allowed else "rejected",
        outcome=transition.end if transition.allowed else transition.start,
    )


def _unstated(
    basis: Basis,
    state: State,
    events: Sequence[list[Transition]],
    ban: Requirement | None,
    dead_end: bool,
) -> Case:
    """A refused event leaves the state as it is, so one case can try them all.

    They are known to be refused only where nothing leads out of the state, or a rule bans them.
    """
    words = basis.words
    names = {"entity": _entity(basis, state.entity), "start": state.name}
    asked = [q for q in basis.open_on(state.source.requirement) if q.about == state.name]
    points = [basis.named(question) for question in asked[:1]]
    if not (points or dead_end or ban):
        points = [words("state.unsaid", **names)]
    steps = []
    inputs: dict[str, Value] = {"state": state.name}
    for number, same in enumerate(events, 1):
        starts = words.listed(dict.fromkeys(each.start for each in same[:_MOST_EVENTS]))
        stays = words.sentences(
            words("state.stays", starts=starts, **names), ban.text if ban else ""
        )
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
        also=[each.source for each in (*(same[0] for same in events), ban) if each],
        inputs=inputs,
        verdict="unknown" if points else "rejected",
        outcome="" if points else state.name,
        open_points=points,
    )


def _entity(basis: Basis, name: str) -> str:
    return name if terms(name) else basis.words("state.record")


def _event(basis: Basis, transition: Transition) -> str:
    words, occasion = basis.words, _occasion(transition)
    if occasion:
        return words.sentences(words("state.event", event=occasion))
    move = words("state.move", entity=_entity(basis, transition.entity), end=transition.end)
    how = words("state.how", rule=bare(transition.trigger)) if transition.trigger else ""
    return words.sentences(move + how)


def _occasion(transition: Transition) -> str:
    """The event alone, where the trigger is a whole sentence with its result; else nothing."""
    trigger, end = bare(transition.trigger), fold(transition.end)
    if end not in fold(trigger) or len(trigger) <= 2 * len(end) + 4:
        return trigger
    occasion = occasion_in(trigger)
    return "" if end in fold(occasion) else occasion
