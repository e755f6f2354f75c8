"""Candidates for dates, times, durations and e-mail addresses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from askwright.reading.answers import context
from askwright.reading.answers.candidates import Candidate
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage
from askwright.reading.values.found import Found, Kind

MOST_VALUES = 40


def typed_candidates(passage: Passage, need: Need, siblings: Sequence[Need]) -> list[Candidate]:
    """Every value of the slot's type, weighed by its role and the words that lead up to it."""
    kind = cast(Kind, need.output.type)
    found = passage.values(kind, need.output.prefer, need.question)[:MOST_VALUES]
    if any(each.output.type in ("integer", "number") for each in siblings):
        found = [each for each in found if not _is_plain_number(passage, each)]
    found = _with_alternatives(passage, found)
    spans = [(each.start, each.end) for each in found]
    own = context.own_terms(need, [each for each in siblings if each.output.type == kind])
    candidates = []
    for each, span in zip(found, spans, strict=True):
        score = context.role_points(passage, need, span, spans) + _order_points(need, each, found)
        if len(found) > 1 or not need.alone:
            score += context.shares_words(passage, context.lead_up(passage, span, spans), own) / 2
            score += context.shares_words(passage, passage.clause_at(each.start), own) / 2
        enquires = passage.has(passage.cues["enquiry"], *passage.clause_at(each.start))
        is_sure = each.sure and not enquires and not context.is_beside_the_point(passage, span)
        is_sure = is_sure and not (kind == "date" and _is_day_before(passage, each))
        candidates.append(Candidate(*span, each.values, score, is_sure))
    if candidates and kind in ("date", "time") and not need.role and need.mentions("arranging"):
        candidates = _available(passage, candidates)
    return context.standing(passage, candidates)


def _available(passage: Passage, moments: Sequence[Candidate]) -> list[Candidate]:
    """Asked what suits them, people also say when they are busy, or only give a bound."""
    cues, available = passage.cues, []
    for each in moments:
        clause = passage.clause_at(each.start)
        is_bound = passage.follows(cues["bound"], each.start) or passage.precedes(
            cues["bound_after"], each.end
        )
        if not passage.has(cues["busy"], *clause):
            available.append(each.weighed(sure=not is_bound))
        elif passage.has(cues["free"], *clause):
            available.append(each.weighed(sure=False))
    return available


def _is_day_before(passage: Passage, day: Found) -> bool:
    """Whether this is the 20th of "any time after the 20th"."""
    cues = passage.cues
    return passage.follows(cues["past"], day.start) or passage.precedes(cues["past_after"], day.end)


def _with_alternatives(passage: Passage, found: Sequence[Found]) -> list[Found]:
    """Makes one value of "Monday or Tuesday", so that its halves do not fill two slots."""
    joined: list[Found] = []
    for each in found:
        gap = passage.folded[joined[-1].end : each.start].strip() if joined else ""
        if passage.cues["either"].fullmatch(gap):
            joined[-1] = replace(joined[-1], end=each.end, values=joined[-1].values + each.values)
        else:
            joined.append(each)
    return joined


def _is_plain_number(passage: Passage, found: Found) -> bool:
    """Whether nothing marks this as an hour or a day, like the "two" of "two, on Friday"."""
    numbers = passage.values("number")[:MOST_VALUES]
    plain = any(
        (each.start, each.end) == (found.start, found.end) and not each.unit for each in numbers
    )
    return plain and not passage.follows(passage.cues["before_moment"], found.start)


def _order_points(need: Need, date: Found, dates: Sequence[Found]) -> float:
    """A period starts on the earlier of two dates, whatever the verbs suggest."""
    if date.type != "date" or not need.role or len({each.values[0] for each in dates}) != 2:
        return 0
    earlier = date.values[0] == min(each.values[0] for each in dates)
    return 1.25 if earlier == (need.role == "start") else -1.25
