"""Puts each disputed edge on the side that an answer names."""

from collections.abc import Sequence
from decimal import Decimal

from askwright.reading.meaning.stance import is_negative
from askwright.reading.reply import Reply
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import Bound, Limit, Question


def with_edges_settled(
    limits: Sequence[Limit], asked: Sequence[Limit], question: Question, answer: Line
) -> tuple[Limit, ...]:
    """All the limits. An edge of which the answer says nothing plain stays as it was."""
    of_ends = question.key.startswith("edge.ends")
    if of_ends:
        asked = [each for each in asked if each.unclear_edge and each.low and each.high]
        values = [value for each in asked for value in _ends(each)]
    else:
        values = [each.value for each in quantities_in(Text(question.about, answer.language))]
        values = values if len(values) == 1 else []
    quantities = {(each.feature, each.subject) for each in asked if each.role == "threshold"}
    tiers = [x for x in limits if x.role == "threshold" and (x.feature, x.subject) in quantities]
    changed: dict[Limit, Limit] = {}
    for value, said in _said_of(values, answer).items():
        meeting = [each for each in dict.fromkeys([*asked, *tiers]) if value in _ends(each)]
        if owner := _named(meeting, said):
            sides = {each: each is owner for each in meeting}
        elif of_ends and said.find("answers.excluded"):
            sides = {each: False for each in meeting if each in asked}
        else:
            sides = {each: each in asked for each in meeting if of_ends}
        for limit, inclusive in sides.items():
            changed[limit] = _with_edge(changed.get(limit, limit), value, inclusive, answer)
    return tuple(changed.get(each, each) for each in limits)


def _ends(limit: Limit) -> list[Decimal]:
    return [bound.value for bound in (limit.low, limit.high) if bound]


def _said_of(values: Sequence[Decimal], answer: Line) -> dict[Decimal, Text]:
    """The words on each value, as in "80 is too much, but 5 is fine"."""
    if len(values) < 2:
        return dict.fromkeys(values, answer)
    words: dict[Decimal, list[str]] = {}
    general: list[Text] = []
    current: list[Decimal] | None = None
    for part in answer.split("answers.next_point"):
        named = _ends_named(values, part)
        current = named if named or quantities_in(part) else current
        general += [part] if current is None else []
        for value in current or ():
            words.setdefault(value, []).append(part.text)
    said = {value: Text(", ".join(parts), answer.language) for value, parts in words.items()}
    if general and general[0].opens("answers.agreed"):
        return dict.fromkeys(values, general[0]) | said
    whole = Text(", ".join(part.text for part in general), answer.language)
    return said or (dict.fromkeys(values, whole) if general else {})


def _ends_named(values: Sequence[Decimal], words: Text) -> list[Decimal]:
    """The ends that the words are about. "Over 80" is not about 80."""
    if words.find("answers.beyond"):
        return []
    ends = (("lower_end", min(values)), ("upper_end", max(values)))
    by_place = [value for rule, value in ends if words.find(f"answers.{rule}")]
    return [each.value for each in quantities_in(words) if each.value in values] or by_place


def _named(tiers: Sequence[Limit], said: Text) -> Limit | None:
    """The one tier whose outcome the words name."""
    fits = [_fit(Text(each.inside, said.language), said) for each in tiers]
    return tiers[fits.index(max(fits))] if any(fits) and fits.count(max(fits)) == 1 else None


def _fit(outcome: Text, said: Text) -> float:
    """How far the words name this outcome. "Gets the refund" does not name "no refund"."""
    withheld, denied = (is_negative(Reply(each.text, each.language)) for each in (outcome, said))
    if said.find("answers.nothing"):
        return float(withheld)
    return likeness(outcome.terms, said.terms) if withheld == denied else 0


def _with_edge(limit: Limit, value: Decimal, inclusive: bool, answer: Line) -> Limit:
    low, high = (
        Bound(value=value, inclusive=inclusive) if bound and bound.value == value else bound
        for bound in (limit.low, limit.high)
    )
    settled = (*limit.settled, value)
    unclear = limit.unclear_edge and not set(_ends(limit)) <= set(settled)
    source = limit.source.model_copy(update={"answer": answer.source.answer})
    update = {"low": low, "high": high, "source": source, "unclear_edge": unclear}
    return limit.model_copy(update=update | {"settled": settled if unclear else ()})
