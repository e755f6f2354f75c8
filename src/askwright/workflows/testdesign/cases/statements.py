"""One direct check for each requirement that no other technique reaches."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import CUES, bare, says, terms
from askwright.workflows.testdesign.model import Requirement, Source
from askwright.workflows.testdesign.plan import Case, Step

_FEWEST_TERMS = 4
_LONGEST_SUBJECT = 60


@dataclass(frozen=True)
class _Statement:
    feature: str
    source: Source


def statements(basis: Basis, covered: Set[str]) -> Iterator[Case]:
    for requirement in basis.requirements.values():
        if requirement.id not in covered and not why_untestable(basis, requirement):
            yield _case(basis, requirement)


def why_untestable(basis: Basis, requirement: Requirement) -> str:
    """What keeps a requirement from having a case, or nothing."""
    if waiting := basis.open_on(requirement.id, "placeholder"):
        return basis.words("uncovered.waits", question=basis.named(waiting[0]))
    described = requirement.outcome or requirement.message or _subject(requirement.text)
    if not described and len(terms(requirement.text)) < _FEWEST_TERMS:
        return basis.words("uncovered.only_a_name")
    return ""


def _case(basis: Basis, requirement: Requirement) -> Case:
    words = basis.words
    doubts = basis.open_on(requirement.id, "vague", "conflict", "reference", "term", "calculation")
    points = [basis.named(question) for question in doubts[:1]]
    expected = words.sentences(requirement.text, *map(basis.to_confirm, points))
    return basis.case(
        "statement",
        _Statement(requirement.feature, Source(requirement=requirement.id)),
        requirement.id,
        requirement.text,
        [Step(action=words.sentences(_action(basis, requirement)), expected=expected)],
        open_points=points,
    )


def _action(basis: Basis, requirement: Requirement) -> str:
    """What a tester does to see whether the sentence is true."""
    words, text = basis.words, requirement.text
    place = basis.place(requirement.feature)
    if requirement.kind == "quality":
        key = "statement.measure" if any(map(str.isdigit, text)) else "statement.assess"
        return words(key, text=bare(text))
    if occasion := CUES["occasion"].search(fold(text)):
        return words(
            "statement.bring_about", occasion=bare(text[occasion.start() : occasion.end()])
        )
    if requirement.action and not says("system", requirement.actor):
        key = "statement.attempt" if says("negation", text) else "statement.do"
        return words(key, action=bare(requirement.action), place=place)
    if subject := _subject(text):
        if says("system", subject):
            return words("statement.watch", place=place, text=bare(text[len(subject) :]))
        return words("statement.look", subject=subject, place=place)
    return words("statement.go_through", place=place, text=bare(text))


def _subject(text: str) -> str:
    """The words before the verb, where the verb is one that is known."""
    verb = CUES["verb"].search(fold(text[:_LONGEST_SUBJECT]), pos=1)
    return bare(text[: verb.start()]) if verb else ""
