"""Two statements of which one allows what the other forbids."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries, likeness
from askwright.workflows.testdesign.model import Analysis

_MOST_COMPARED = 30


@dataclass(frozen=True)
class _Stand:
    matter: str
    line: Line
    clause: Text
    affirms: bool
    topic: frozenset[str]
    role: frozenset[str]


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Opposite stands on one matter, about the same thing and the same people."""
    stands: defaultdict[tuple[str, bool], list[_Stand]] = defaultdict(list)
    for line in corpus.rules:
        for stand in _stands(line):
            rivals = stands[stand.matter, not stand.affirms][-_MOST_COMPARED:]
            rivals = [rival for rival in rivals if _opposed(corpus, rival, stand)]
            rivals = [rival for rival in rivals[-3:] if not _different_cases(rival.line, line)]
            if rivals:
                rival = max(rivals, key=lambda each: len(each.topic & stand.topic))
                options = (rival.clause.text, stand.clause.text)
                words = {"first": options[0], "second": options[1]}
                yield Gap(
                    "conflict.rules", line, "blocking", options[0], words, options, rival.line
                )
            stands[stand.matter, stand.affirms].append(stand)


def _stands(line: Line) -> Iterator[_Stand]:
    """Stands on the listed matters, which have many wordings; failing those, on any verb."""
    gist = line.gist
    matters = entries(line.language, "opposites")["matters"]
    raised = [matter for matter in matters if gist.find(f"opposites.{matter}")]
    for matter in raised:
        denial = gist.find(f"opposites.no_{matter}")
        if match := denial or gist.find(f"opposites.yes_{matter}"):
            topic = line.without(f"opposites.{matter}").terms
            yield _stand(matter, line, match.start(), topic, affirms=not denial)
    for match in () if raised else gist.find_all("opposites.any_act"):
        if act := line.part(match, "act").terms:
            affirms = not line.part(match, "not")
            yield _stand(min(act), line, match.start(), line.terms - act, affirms=affirms)


def _stand(matter: str, line: Line, at: int, topic: frozenset[str], *, affirms: bool) -> _Stand:
    clause = line.clause_at(at)
    role = clause.part(clause.find("sentences.role")) or line.part(line.find("sentences.role"))
    return _Stand(matter, line, clause, affirms, topic, role.terms)


def _opposed(corpus: Corpus, one: _Stand, other: _Stand) -> bool:
    if one.role and other.role and not one.role & other.role:
        return False
    shared = one.topic & other.topic
    things = shared - one.role - other.role
    same_people = bool(one.role and other.role)
    telling = corpus.telling(things)
    if bool(one.line.find("opposites.own")) != bool(other.line.find("opposites.own")):
        return False
    if one.matter == "see":  # Nearly every line shows something.
        return len(telling) > 1 and likeness(one.clause.terms, other.clause.terms) >= 0.5
    if (
        one.matter == "repeat"
    ):  # "One" and "several" count anything, so a shared word is too little.
        return len(things) > 1
    if len(things) > 1 or telling:
        return True
    # "The amount" of one line and "a claim" of the other may well be the same thing.
    return bool(things or same_people) and bool(
        one.line.find("opposites.wholly") or other.line.find("opposites.wholly")
    )


def _is_exception(rule: Line, story: Line) -> bool:
    state = rule.part(rule.opens("opposites.in_a_state"), "state").terms
    return bool(state - story.terms) and not story.find("opposites.wholly")


def _different_cases(one: Line, other: Line) -> bool:
    """Whether one holds before and the other after, or each for its own state or range."""
    if one is other or (
        Corpus.companions(one, other)
        and (one.find("opposites.case") or other.find("opposites.case"))
    ):
        return True
    # A story tells of the usual case, to which "a frozen card cannot pay" is an exception.
    if any(a.story and _is_exception(b, a) for a, b in ((one, other), (other, one))):
        return True
    if ranges_in(one) and ranges_in(other):
        return True
    before, after = (
        [line.part(line.find(f"opposites.{when}"), "event").terms for line in (one, other)]
        for when in ("before", "after")
    )
    return bool(before[0] & after[1] or before[1] & after[0])
