"""State transitions: each one that is stated, and from each state the events that are not."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.events import (
    action_for,
    entity_of,
    event_of,
    is_only_a_test,
)
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.words import says, terms
from askwright.workflows.testdesign.model import Requirement, Source, State, Transition
from askwright.workflows.testdesign.plan import Case, Step, Value

_MOST_EVENTS = 4
_MOST_READ = 200


def states(basis: Basis, forms: Forms) -> Iterator[Case]:
    known = grouped(basis.in_scope(basis.analysis.states), lambda state: fold(state.entity))
    ban = next((r for r in basis.requirements.values() if says("other_changes", r.text)), None)
    in_feature = grouped(basis.requirements.values(), lambda each: each.feature)
    changes = (each for each in basis.transitions if not is_only_a_test(basis, each))
    for name, transitions in grouped(changes, lambda t: fold(t.entity)).items():
        named = {state.name: state for state in known[name]}
        entity = entity_of(basis, transitions)
        ends = grouped(transitions, _occasion)
        for transition in transitions:
            end = named.get(transition.end)
            lists = _lists_of(end, named, in_feature[end.feature]) if end else []
            forks = len(ends[_occasion(transition)]) > 1
            yield _stated(basis, transition, entity, bool(end and end.initial), lists, forks)
        exits = grouped(transitions, lambda transition: transition.start)
        allowed = (each for each in transitions if each.allowed and each.start)
        events = list(grouped(allowed, lambda each: event_of(each) or each.end).values())
        # Where changes name no start, the material does not show what a state rules out.
        charted = len({_occasion(each) for each in exits[""]}) <= 1
        for state in named.values():
            tried = _foreign(state, exits[state.name], events)
            if tried and (charted or state.final):
                yield _unstated(basis, state, entity, tried, ban, dead_end=not exits[state.name])


def _occasion(transition: Transition) -> tuple[Source, str, str]:
    return transition.source, transition.start, transition.trigger


def _foreign(
    state: State, exits: list[Transition], events: list[list[Transition]]
) -> list[list[Transition]]:
    """Some events that the material allows in other states alone."""
    own, ends = {event_of(each) for each in exits} - {""}, {each.end for each in exits}
    foreign = (
        same
        for same in events
        if event_of(same[0]) not in own
        and same[0].end not in ends
        and (same[0].end != state.name or event_of(same[0]))
    )
    return list(islice(foreign, _MOST_EVENTS))


def _lists_of(state: State, states: Collection[str], near: list[Requirement]) -> list[Source]:
    """The sentences that do no more than list states, this one among them."""
    found = []
    for requirement in islice((r for r in near[:_MOST_READ] if state.name in r.text), _MOST_EVENTS):
        listed = [name for name in states if name in requirement.text]
        rest = terms(requirement.text) - terms(" ".join(listed))
        is_bare = len(listed) > 1 and len(rest) <= 1
        if is_bare or (len(listed) > 1 and says("list_of_states", requirement.text)):
            found.append(requirement.source)
    return found


def _stated(
    basis: Basis,
    transition: Transition,
    entity: str,
    is_initial: bool,
    lists: list[Source],
    forks: bool,
) -> Case:
    """`forks` says that the same event may also end in another state."""
    words = basis.words
    names = {"entity": entity, "start": transition.start, "end": transition.end}
    if not transition.allowed:
        kind = "forbidden" if transition.start else "never"
    elif transition.start:
        kind = "valid"
    else:
        kind = "first" if is_initial else "reached"
    action = words("state.create", **names)
    if kind != "first":
        action = action_for(basis, transition, entity)
    if forks and kind in ("valid", "reached") and event_of(transition):
        action = words.sentences(action, words("state.fork", **names))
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
        also=lists,
        role=transition.actor or basis.role_in(event_of(transition)),
        inputs={"state": transition.start, "event 1": event_of(transition)},
        verdict="accepted" if transition.allowed else "rejected",
        outcome=transition.end if transition.allowed else transition.start,
    )


def _unstated(
    basis: Basis,
    state: State,
    entity: str,
    events: Sequence[list[Transition]],
    ban: Requirement | None,
    dead_end: bool,
) -> Case:
    """A refused event leaves the state as it is, so one case can try them all.

    They are known to be refused only where nothing leads out of the state, or a rule bans them.
    """
    words = basis.words
    names = {"entity": entity, "start": state.name}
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
        steps.append(Step(action=action_for(basis, same[0], entity), expected=expected))
        inputs[f"event {number}"] = event_of(same[0])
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
