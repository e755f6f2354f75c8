"""Candidates for numbers: which of those in a reply counts what the slot asks about."""

from collections.abc import Iterator, Sequence

from askwright.reading.answers import context
from askwright.reading.answers.candidates import Candidate
from askwright.reading.answers.lexicon import UNSPACED, WORD, listed, terms, word_class
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span, overlap
from askwright.reading.answers.typed import MOST_VALUES
from askwright.reading.values import Found

NAMED = 3
"""The points for a number whose unit or noun is the one that was asked for."""
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_SHORTEST_MONTH = 28 * _SECONDS["day"]
_FOR_OTHERS = 3
"""How many unexplained words may be answers to the question's other slots."""
_COUNTED = ("people", "rating", "day")


def number_candidates(passage: Passage, need: Need, siblings: Sequence[Need]) -> list[Candidate]:
    """The numbers that could be this slot's, weighed by their units and their neighbours."""
    found = _numbers(passage, need)
    spans = [(each.start, each.end) for each in found]
    own = context.own_terms(need, siblings) - listed("counting")
    weighed = (_weigh(passage, need, each, spans, own) for each in found)
    candidates = [each for each in weighed if each] or list(_implied(passage, need))
    return context.standing(passage, [fit for each in candidates if (fit := _fitted(need, each))])


def _numbers(passage: Passage, need: Need) -> list[Found]:
    """The numbers that are no part of a date or a time of day."""
    numbers = passage.values("number", question=need.question)[:MOST_VALUES]
    if not numbers or _is_bare(passage, numbers[0]):
        return numbers
    # A number by itself can be read as an hour or a day too, but here it is asked for as a number.
    bare = {(number.start, number.end) for number in numbers if number.unit != "clock"}
    dated = passage.values("date") + passage.values("time")
    moments = {(each.start, each.end) for each in dated if each.sure} - bare
    return [
        number
        for number in numbers
        if _unit(number) == need.subject != ""
        or not any(overlap((number.start, number.end), moment) for moment in moments)
    ]


def _is_bare(passage: Passage, number: Found) -> bool:
    return not passage.between((0, len(passage.text)), [(number.start, number.end)])


def _unit(number: Found) -> str:
    return number.unit.removesuffix("s")


def _weigh(
    passage: Passage, need: Need, number: Found, spans: Sequence[Span], own: frozenset[str]
) -> Candidate | None:
    span = number.start, number.end
    candidate = Candidate(*span, number.values, sure=number.sure)
    if need.subject == "age":
        return _as_age(passage, need, number, candidate)
    if need.subject == "people" and passage.follows(passage.cues["me_and"], number.start):
        return Candidate(*span, (number.values[0] + 1, number.values[0]))
    if _names(passage, number, own):
        return candidate.weighed(NAMED + 1)
    if _counts(passage, need, number):
        return candidate.weighed(NAMED)
    if passage.precedes(passage.cues["street"], number.end) or _is_something_else(
        passage, need, number
    ):
        return None
    if _is_pronoun(passage, span):
        return candidate.weighed(-3, sure=False)
    named = context.shares_words(passage, context.lead_up(passage, span, spans), own)
    score = named + context.role_points(passage, need, span, spans) - bool(number.unit)
    if not need.topic_terms - listed("counting"):
        return candidate.weighed(score)
    strangers = max(0, context.strangers(passage, need, span) - (0 if need.alone else _FOR_OTHERS))
    if strangers > 2 or (strangers and context.is_in_question(passage, span)):
        return None
    noun = _noun_after(passage, number.end)
    other = bool(noun) and not terms(noun) & need.topic_terms
    return candidate.weighed(score - other, sure=strangers < 2)


def _counts(passage: Passage, need: Need, number: Found) -> bool:
    """Whether the number comes with the unit or the noun that the slot asks about."""
    if need.subject and need.subject == _unit(number):
        return True
    if passage.precedes(passage.cues[f"counts_{need.subject}"], number.end):
        return True
    return need.subject == "people" and passage.follows(passage.cues["party_of"], number.start)


def _names(passage: Passage, number: Found, own: frozenset[str]) -> bool:
    """Whether the number's noun is the slot's: "bedrooms" counts beds, and "baths" bathrooms."""
    nouns = terms(_noun_after(passage, number.end))
    return any(a.startswith(b) or b.startswith(a) for a in nouns for b in own)


def _noun_after(passage: Passage, position: int) -> str:
    rest = passage.folded[position : position + 40].lstrip(" -")
    if run := UNSPACED.match(rest):
        return "".join(passage.substance(position, position + min(4, len(run[0]))))
    word = WORD.match(rest)
    return word[0] if word and word_class(word[0]) in ("", "noun", "vague") else ""


def _is_something_else(passage: Passage, need: Need, number: Found) -> bool:
    if not need.subject:
        # Without a known subject the slot's words may still name a unit, as "price" does.
        described = bool(need.terms - listed("counting"))
        return described and number.unit == "clock"
    if need.subject == "rating":
        return bool(number.unit) or passage.follows(passage.cues["scale"], number.start)
    others = (subject for subject in _COUNTED if subject != need.subject)
    counted = any(passage.precedes(passage.cues[f"counts_{s}"], number.end) for s in others)
    return counted or bool(number.unit)


def _is_pronoun(passage: Passage, span: Span) -> bool:
    """Whether this is the "one" of "a cheap one"."""
    if not passage.cues["pronoun"].fullmatch(passage.folded[span[0] : span[1]]):
        return False
    return passage.follows(passage.cues["before_pronoun"], span[0])


def _as_age(passage: Passage, need: Need, number: Found, candidate: Candidate) -> Candidate | None:
    """An age is marked as one, is said of oneself, or stands nearly alone."""
    if _unit(number) not in ("", "age", "year"):
        return None
    start, end = passage.clause_at(number.start)
    marked = number.unit == "age" or passage.follows(passage.cues["age_is"], number.start)
    if is_own_age(passage, number) and not need.mentions("relative"):
        return candidate.weighed(NAMED + 1)
    if passage.has(passage.cues["someone_else"], start, number.start):
        theirs = need.mentions("relative") or (need.alone and not need.mentions("respondent"))
        plain = not _noun_after(passage, number.end) and passage.follows(
            passage.cues["is"], number.start
        )
        return candidate.weighed(NAMED - 1) if theirs and (marked or plain) else None
    if marked:
        return candidate.weighed(NAMED, sure=not context.is_in_question(passage, candidate.span))
    rest = passage.between((start, end), [candidate.span, *passage.taken])
    words = [word for part in rest for word in passage.substance(*part)]
    if set(words) <= listed("age_words"):
        return candidate
    return candidate.weighed(-1, sure=False) if len(words) == 1 else None


def is_own_age(passage: Passage, number: Found) -> bool:
    """Whether the person says "I am 28", and does not go on "minutes late"."""
    if not passage.follows(passage.cues["i_am"], number.start):
        return False
    ends = passage.precedes(passage.cues["after_age"], number.end)
    return number.unit == "age" or (not number.unit and ends)


def _implied(passage: Passage, need: Need) -> Iterator[Candidate]:
    """Numbers that are not spelt as such: "a fortnight" in days, "just me" in people."""
    if need.subject in _SECONDS:
        for length in passage.values("duration")[:MOST_VALUES]:
            values = tuple(seconds / _SECONDS[need.subject] for seconds in length.values)
            exact = length.sure and length.values[0] < _SHORTEST_MONTH
            yield Candidate(length.start, length.end, values, NAMED - 1, exact)
    if need.subject == "people":
        for size, rule in ((2, "two_people"), (1, "one_person")):
            if span := next(passage.matches(passage.cues[rule], 0, len(passage.text)), None):
                yield Candidate(*span, (size,))
                return
    if need.mentions("count") and passage.has(passage.cues["nothing"], 0, len(passage.text)):
        yield Candidate(*passage.trimmed(0, len(passage.text)), (0,))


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
