"""What the material says of a value at the edge of a limit."""

from dataclasses import dataclass, field
from decimal import Decimal

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.edges import Edge, named_in
from askwright.workflows.testdesign.cases.samples import amount, quantity
from askwright.workflows.testdesign.cases.words import (
    CUES,
    bare,
    clauses_of,
    inline,
    last_clause,
    says,
    terms,
)
from askwright.workflows.testdesign.model import Condition, Limit, Source
from askwright.workflows.testdesign.plan import Verdict


@dataclass(frozen=True)
class Result:
    """What the material says of one value."""

    verdict: Verdict
    outcome: str = ""
    message: str = ""
    open_point: str = ""
    sources: list[Source] = field(default_factory=list)


def result_at(basis: Basis, limit: Limit, edge: Edge, others: list[Limit]) -> Result:
    """`others` are the limits on the same thing, such as the next band."""
    words, inside = basis.words, limit.admits(edge.value)

    def unknown(key: str, *kinds: str, of: Limit = limit) -> Result:
        unsaid = words(key, quantity=quantity(limit, edge.value, words))
        point = basis.open_point(of.source, unsaid, *kinds)
        return Result("unknown", open_point=point)

    if edge.unclear:
        return unknown("boundary.unclear", "edge")
    agreed = all(other.admits(edge.value) == inside for other in others)
    if not agreed and basis.open_on(limit.source.requirement, "conflict"):
        return unknown("boundary.disputed", "conflict")
    if limit.role == "input" and inside:
        return Result("accepted", limit.inside)
    if limit.role == "input":
        return Result("rejected", limit.outside, limit.message, sources=_told_next(basis, limit))
    bands = [each for each in (limit, *others) if each.admits(edge.value) and each.inside]
    if inside and len(bands) > 1 and basis.open_on(limit.source.requirement, "edge"):
        return unknown("boundary.disputed", "edge")
    if stated := _stated(basis, limit, inside):
        return stated
    if bands:
        # Of "7 or more" and "14 or more", it is the nearer that decides at 20.
        band = min(bands, key=lambda each: _distance(each, edge.value))
        if band.unclear_at(edge.value):
            return unknown("boundary.unclear", "edge", of=band)
        return Result("accepted", _whole(basis, band), sources=[band.source])
    if inside:
        return Result("accepted", basis.sentence(limit.source))
    return unknown("boundary.unsaid", "edge", "otherwise")


def _stated(basis: Basis, limit: Limit, inside: bool) -> Result | None:
    """The outcome that a threshold, or the condition that it stands in, gives for one side."""
    rule = _rule_with(basis, limit)
    if inside and limit.outside and not limit.inside:
        return Result("accepted", basis.words("boundary.not_yet", outcome=inline(limit.outside)))
    if inside:
        outcome = rule.outcome if rule and len(rule.tests) > 1 else _whole(basis, limit)
        return Result("accepted", outcome) if outcome else None
    outcome = limit.outside or (rule.otherwise if rule else "")
    sources = [*basis.answers(limit.source, "otherwise"), *_told_next(basis, limit)]
    return Result("accepted", outcome, limit.message, sources=sources) if outcome else None


def _distance(limit: Limit, value: Decimal) -> Decimal:
    gaps = (abs(bound.value - value) for bound in (limit.low, limit.high) if bound)
    return min(gaps, default=Decimal("inf"))


def _told_next(basis: Basis, limit: Limit) -> list[Source]:
    """The next requirement, if it is the one that says what happens outside the limit."""
    following = basis.following.get(limit.source.requirement)
    elsewhere = limit.outside and limit.outside not in basis.sentence(limit.source)
    return [following.source] if following and elsewhere and limit.outside in following.text else []


def _whole(basis: Basis, limit: Limit) -> str:
    """The outcome inside a threshold, or its sentence where that outcome is a broken-off piece."""
    piece = limit.inside
    if not piece or (limit.source.answer and limit.outside):
        return piece
    if not (terms(piece) <= terms(limit.subject) or says("broken_off", piece)):
        return piece
    sentence = basis.sentence(limit.source)
    if says("only_whom", piece):
        return sentence
    whole = (each for each in clauses_of(sentence) if piece in each and named_in(each, limit))
    return CUES["joining"].sub("", next(whole, sentence))


def in_full(basis: Basis, source: Source, outcome: str) -> str:
    """An outcome with the words that it hangs on: "are free" needs its "orders over $50"."""
    sentence = basis.sentence(source)
    if not outcome or outcome not in sentence or says("stands_alone", outcome):
        return outcome
    opening = last_clause(sentence[: sentence.rindex(outcome)])
    return CUES["joining"].sub("", opening + outcome) if says("figure", opening) else outcome


def circumstances(basis: Basis, limit: Limit) -> list[str]:
    """How the other tests of the same rule must stand, for this limit alone to decide."""
    rule = _rule_with(basis, limit)
    if rule is None and limit.source.requirement:  # "if it fails, give at least 20 characters"
        rules = basis.conditions_of[limit.source.requirement]
        demanding = (each for each in rules if named_in(each.outcome, limit))
        return [basis.words("holds", test=bare(test)) for each in demanding for test in each.tests]
    key = "holds" if rule and rule.joined == "all" else "fails"
    others = [test for test in rule.tests if not named_in(test, limit)] if rule else []
    return [basis.words(key, test=bare(test)) for test in others]


def _rule_with(basis: Basis, limit: Limit) -> Condition | None:
    """The condition of which this limit is a test."""
    rules = basis.conditions_of[limit.source.requirement] if limit.source.requirement else []
    return next((rule for rule in rules if any(named_in(t, limit) for t in rule.tests)), None)


def rule_in_words(basis: Basis, limit: Limit) -> str:
    """The limit as its figures give it: "at least 15 minutes and at most 240 minutes"."""
    if limit.low and limit.low == limit.high:
        return basis.words("range.exactly", amount=amount(limit, limit.low.value, basis.words))
    ends = []
    for side, bound in (("low", limit.low), ("high", limit.high)):
        if bound:
            key = "date" if limit.measure == "date" else "range"
            key += f".{side}" if bound.inclusive else f".{side}_open"
            ends.append(basis.words(key, amount=amount(limit, bound.value, basis.words)))
    return basis.words("range.both").join(ends)
