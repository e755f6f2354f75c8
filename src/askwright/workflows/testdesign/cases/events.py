"""What a tester does to make a change of state happen, and to what."""

from collections import Counter
from collections.abc import Sequence

import regex

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import (
    CUES,
    bare,
    clauses_of,
    occasion_in,
    terms,
    without_opener,
)
from askwright.workflows.testdesign.model import Transition

_MOST_READ = 20


def event_of(transition: Transition) -> str:
    """The event alone, where the trigger is a whole sentence with its result; else nothing."""
    trigger, end = bare(transition.trigger), fold(transition.end)
    if end not in fold(trigger) or len(trigger) <= 2 * len(end) + 4:
        return without_opener(trigger)
    opening = clauses_of(trigger)[0]
    # "It starts as Draft, then …" opens with where the change begins, not with what causes it.
    only_state = transition.start and fold(opening).endswith(fold(transition.start))
    events = (occasion_in(trigger), opening if len(terms(opening)) > 1 and not only_state else "")
    return without_opener(next((each for each in events if each and end not in fold(each)), ""))


def action_for(basis: Basis, transition: Transition, entity: str) -> str:
    words, event = basis.words, event_of(transition)
    if able := CUES["is_able"].match(fold(event)):
        # The state that it starts from is a precondition, and is another in an invalid attempt.
        deed = event[able.end() :].replace(f"{transition.start} ", "", bool(transition.start))
        return words.sentences(CUES["indefinite"].sub(words("state.the"), deed, count=1))
    if event:
        return words.sentences(words("state.event", event=event))
    if transition.feature in basis.with_flow:
        return words.sentences(words("statement.follow_flow", place=transition.feature))
    how = words("state.how", rule=bare(transition.trigger)) if transition.trigger else ""
    return words.sentences(words("state.move", entity=entity, end=transition.end) + how)


def is_only_a_test(basis: Basis, transition: Transition) -> bool:
    """ "If the status is Paid, …" asks after a state and changes none."""
    sentence, trigger = basis.sentence(transition.source), fold(bare(transition.trigger))
    occasion, end = fold(occasion_in(sentence)), fold(transition.end)
    return not transition.start and end in trigger and trigger in occasion


def entity_of(basis: Basis, transitions: Sequence[Transition]) -> str:
    """What has these states: as the analysis names it, or else as "a Pending order" does."""
    if terms(transitions[0].entity):
        return transitions[0].entity
    nouns: Counter[str] = Counter()
    for each in transitions[:_MOST_READ]:
        sentence = fold(basis.sentence(each.source))
        nouns.update(found["noun"] for found in CUES["status_of"].finditer(sentence))
        if each.start:
            nouns.update(regex.findall(rf"{regex.escape(fold(each.start))} (\w+)", sentence))
    named = (noun for noun, count in nouns.most_common() if count > 1 and terms(noun))
    return next(named, basis.words("state.record"))
