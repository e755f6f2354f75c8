"""Candidates for numbers: which of those in a reply counts what the slot asks about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askwright.reading.answers import context
from askwright.reading.answers.ages import as_age
from askwright.reading.answers.candidates import NAMED, Candidate
from askwright.reading.answers.lexicon import listed, terms
from askwright.reading.answers.measures import measured, unit_at, unnumbered
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span, overlap
from askwright.reading.answers.people import added_up, group_at, is_whole_party, uncounted
from askwright.reading.answers.typed import MOST_VALUES
from askwright.reading.values import Found, find_values

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_SHORTEST_MONTH = 28 * _SECONDS["day"]
_FOR_OTHERS = 3
"""How many unexplained words may be answers to the question's other slots."""
_COUNTED = ("people", "rating", "day", "times")


def number_candidates(passage: Passage, need: Need, siblings: Sequence[Need]) -> list[Candidate]:
    """The numbers that could be this slot's, weighed by their units and their neighbours."""
    found = _numbers(passage, need)
    spans = [(each.start, each.end) for each in found]
    weighed = (_candidate(passage, need, siblings, each, spans) for each in found)
    candidates = [_on_own_scale(passage, need, each) for each in weighed if each]
    candidates += [
        each for each in _implied(passage, need) if not candidates or each.score >= NAMED
    ]
    standing = context.standing(passage, [fit for c in candidates if (fit := _fitted(need, c))])
    return added_up(standing) if need.group else standing


def _numbers(passage: Passage, need: Need) -> list[Found]:
    """The numbers that are no part of a date or a time of day."""
    numbers = passage.values("number", question=need.question)[:MOST_VALUES]
    if not numbers or _is_bare(passage, numbers[0]):
        return numbers
    numbers = [n for n in numbers if not passage.cues["no_count"].match(passage.folded, n.start)]
    # A number by itself can be read as an hour or a day too, but here it is asked for as a number.
    bare = {(number.start, number.end) for number in numbers}
    dated = passage.values("date") + passage.values("time")
    moments = {(each.start, each.end) for each in dated if each.sure} - bare
    return [
        number
        for number in numbers
        if number.unit == need.subject != ""
        or not any(overlap((number.start, number.end), moment) for moment in moments)
    ]


def _is_bare(passage: Passage, number: Found) -> bool:
    return not passage.between((0, len(passage.text)), [(number.start, number.end)])


def _candidate(
    passage: Passage, need: Need, siblings: Sequence[Need], number: Found, spans: Sequence[Span]
) -> Candidate | None:
    """Ages, measures and people have rules of their own."""
    candidate = Candidate(number.start, number.end, number.values, sure=number.sure)
    if need.subject == "age":
        return as_age(passage, need, number)
    if need.measure and unit_at(passage, number.end):
        return measured(passage, need, candidate)
    if need.group and (group := group_at(passage, number.end)):
        return candidate.weighed(NAMED + 1) if group == need.group else None
    is_scale = need.subject == "rating" and passage.follows(passage.cues["scale"], number.start)
    if is_scale or is_whole_party(passage, need, siblings, number):
        return None
    if need.subject == "people" and passage.follows(passage.cues["me_and"], number.start):
        return Candidate(*candidate.span, (number.values[0] + 1, number.values[0]))
    own = context.own_terms(need, siblings) - listed("counting")
    return _weigh(passage, need, number, spans, own)


def _weigh(
    passage: Passage, need: Need, number: Found, spans: Sequence[Span], own: frozenset[str]
) -> Candidate | None:
    span = number.start, number.end
    candidate = Candidate(*span, number.values, sure=number.sure)
    if _names(passage, number, own):
        return candidate.weighed(NAMED + 1)
    if _counts(passage, need, number):
        return candidate.weighed(NAMED)
    if _is_something_else(passage, need, number):
        return None
    if _is_pronoun(passage, span):
        return candidate.weighed(-3, sure=False)
    named = context.shares_words(passage, context.lead_up(passage, span, spans), own)
    score = named + context.role_points(passage, need, span, spans) - bool(number.unit)
    if not need.topic_terms - listed("counting"):
        return candidate.weighed(score)
    if _is_an_age(passage, number):
        return None if need.mentions("count") else candidate.weighed(-3, sure=False)
    if context.is_beside_the_point(passage, span):
        return candidate.weighed(score - 1, sure=False)
    strangers = max(0, context.strangers(passage, need, span) - (0 if need.alone else _FOR_OTHERS))
    if strangers > 2 or (strangers and context.is_in_question(passage, span)):
        return None
    noun = context.noun_after(passage, number.end)
    other = bool(noun) and not terms(noun) & need.topic_terms
    counts_nothing = need.subject == "rating" or need.measure
    return candidate.weighed(score - other, sure=strangers < 2 and not (other and counts_nothing))


def _counts(passage: Passage, need: Need, number: Found) -> bool:
    """Whether the number comes with the unit or the noun that the slot asks about."""
    if need.subject and need.subject == number.unit:
        return True
    if passage.precedes(passage.cues[f"counts_{need.subject}"], number.end):
        return True
    return need.subject == "people" and passage.follows(passage.cues["party_of"], number.start)


def _names(passage: Passage, number: Found, own: frozenset[str]) -> bool:
    """Whether the number's noun is the slot's: "bedrooms" counts beds, and "baths" bathrooms."""
    nouns = terms(context.noun_after(passage, number.end))
    return any(a.startswith(b) or b.startswith(a) for a in nouns for b in own)


def _is_something_else(passage: Passage, need: Need, number: Found) -> bool:
    cues = passage.cues
    if passage.precedes(cues["street"], number.end):
        return True
    if need.subject in _SECONDS and not number.unit and passage.follows(cues["at"], number.start):
        return True  # "I wake at 5" is no number of hours
    if not need.subject and not need.measure:
        # Without a known subject the slot's words may still name a unit, as "price" does.
        return number.unit == "age" and bool(need.terms - listed("counting"))
    others = (subject for subject in _COUNTED if subject != need.subject)
    counted = any(passage.precedes(cues[f"counts_{subject}"], number.end) for subject in others)
    # "Pounds" may be money too.
    return counted or number.unit not in ("", "money" if need.measure == "lb" else "")


def _is_an_age(passage: Passage, number: Found) -> bool:
    """Whether this is the 7 of "she's 7", with nothing after it to say what it counts."""
    is_said_of_someone = passage.follows(passage.cues["aged"], number.start)
    return is_said_of_someone and passage.precedes(passage.cues["after_age"], number.end)


def _is_pronoun(passage: Passage, span: Span) -> bool:
    """Whether this is the "one" of "a cheap one"."""
    if not passage.cues["pronoun"].fullmatch(passage.folded[span[0] : span[1]]):
        return False
    return passage.follows(passage.cues["before_pronoun"], span[0])


def _on_own_scale(passage: Passage, need: Need, number: Candidate) -> Candidate:
    """Turns "4/10" into a 2 to be confirmed, where the slot's scale ends at 5."""
    reach = (0, len(passage.text)) if need.subject == "rating" else number.span
    mark = next(passage.matches(passage.cues["scale"], *reach), None)
    if not mark or not need.output.max:
        return number
    tops = find_values(replace(passage.reply, text=passage.text[mark[1] : reach[1]]), "number")
    if not tops or tops[0].values[0] in (0, need.output.max) or len(number.values) > 1:
        return number
    scaled = round(number.values[0] * need.output.max / tops[0].values[0])
    return replace(number, values=(max(scaled, need.output.min or 0),), sure=False)


def _implied(passage: Passage, need: Need) -> Iterator[Candidate]:
    """Numbers that are not spelt as such: "a fortnight" in days, "just me" in people."""
    if need.subject in _SECONDS:
        for length in passage.values("duration")[:MOST_VALUES]:
            values = tuple(seconds / _SECONDS[need.subject] for seconds in length.values)
            exact = length.sure and length.values[0] < _SHORTEST_MONTH
            yield Candidate(length.start, length.end, values, NAMED - 1, exact)
    if need.subject == "people":
        yield from uncounted(passage, need)
    if need.measure:
        yield from unnumbered(passage, need)
    elif need.mentions("count") and need.subject != "age":
        yield from _none(passage, need)


def _none(passage: Passage, need: Need) -> Iterator[Candidate]:
    """The zero of "none at all", and of "no pets" where pets are counted."""
    whole = passage.trimmed(0, len(passage.text))
    for start, end in passage.matches(passage.cues["none_of"], *whole):
        if not need.group and terms(context.noun_after(passage, end)) & need.name_terms:
            yield Candidate(start, end, (0,), NAMED)
            return
    if passage.has(passage.cues["nothing"], *whole) and (need.alone or need.focused):
        yield Candidate(*whole, (0,))


def _fitted(need: Need, candidate: Candidate) -> Candidate | None:
    """The candidate with whole numbers as integers; None if the slot takes none of its values."""
    values = [int(value) if value % 1 == 0 else value for value in candidate.values]
    if need.output.type == "integer":
        values = [value for value in values if isinstance(value, int)]
    if not values:
        return None
    low, high = need.output.min, need.output.max
    outside = (low is not None and values[0] < low) or (high is not None and values[0] > high)
    return Candidate(*candidate.span, tuple(values), candidate.score - outside, candidate.sure)
