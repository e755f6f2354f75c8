"""Candidates for phrases: the name or the thing that was asked for, and nothing around it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import regex

from askwright import limits
from askwright.language import LANGUAGES, Grammar
from askwright.reading.answers import context
from askwright.reading.answers.candidates import MARGIN, Candidate
from askwright.reading.answers.frames import framed, last_resort
from askwright.reading.answers.likeness import likeness
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span, overlap
from askwright.reading.answers.runs import runs

_QUOTED = regex.compile(r'(?<!\w)"([^"\n]{1,80})"(?!\w)|[《「“"]([^》」"\n]{1,80})[》」"]')
_ADDRESS = regex.compile(
    r"https?://[!-~]*[^\W\p{Han}]/?|(?<![\p{Latin}\d-])[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,19}(?![-\d])"
)
"""A link or a telephone number, whose punctuation does not end a clause."""
_MOST_CANDIDATES = 24
_TELLING_DIFFERENCE = 0.2
_QUOTED_SCORE, _LIKENESS_WEIGHT = 7, 4
PATTERN_SCORE = 9
"""The score of a code that fits the slot's pattern."""


def phrase_candidates(passage: Passage, need: Need, siblings: Sequence[Need]) -> list[Candidate]:
    """Whatever could be the slot's phrase, weighed by its form and by the words around it."""
    found = [
        *_quoted(passage, need),
        *framed(passage, need, siblings),
        *runs(passage, need, siblings),
    ]
    found = sorted(found, key=lambda each: -each.score)[:_MOST_CANDIDATES]
    if need.output.pattern:
        found = _by_pattern(passage, need, need.output.pattern, found)
    found = found or list(last_resort(passage, need))
    if need.subject == "self":
        found = _own_names(passage, need, found)
    spans = [each.span for each in found]
    own = context.own_terms(need, siblings)
    return context.standing(passage, [_placed(passage, need, each, spans, own) for each in found])


def _own_names(passage: Passage, need: Need, found: list[Candidate]) -> list[Candidate]:
    """Not the Sam of "I'm Sam's mother", and the name that one goes by before any other."""
    cues = passage.cues
    own = [each for each in found if not passage.has(cues["whose"], each.start, each.end + 20)]
    used = [each for each in own if passage.follows(passage.carriers["self_used"], each.start)]
    if used and need.mentions("formal"):
        return [each for each in own if not any(overlap(each.span, u.span) for u in used)] or own
    return used or own


def _placed(
    passage: Passage, need: Need, found: Candidate, spans: Sequence[Span], own: frozenset[str]
) -> Candidate:
    """Adds what the span's place in the sentence says about which slot it is for."""
    points = context.role_points(passage, need, found.span, spans) if need.subject == "place" else 0
    lead_up = context.lead_up(passage, found.span, spans)
    labelled = context.is_labelled(passage, found.start) and context.shares_words(
        passage, lead_up, own
    )
    return found.weighed(points + 2 * labelled, sure=points > -2)


def _quoted(passage: Passage, need: Need) -> Iterator[Candidate]:
    """What is set off by quotation marks, or by its own form."""
    if not need.subject:
        for start, end in islice(passage.matches(_ADDRESS, 0, len(passage.text)), _MOST_CANDIDATES):
            yield Candidate(start, end, (passage.text[start:end],), _QUOTED_SCORE)
    for match in islice(_QUOTED.finditer(passage.folded), _MOST_CANDIDATES):
        start, end = passage.trimmed(*match.span(match.lastindex or 0))
        if start < end:
            titled = need.subject not in ("place", "self", "person")
            yield Candidate(start, end, (passage.text[start:end],), _QUOTED_SCORE * titled, titled)


def _by_pattern(
    passage: Passage, need: Need, pattern: str, found: list[Candidate]
) -> list[Candidate]:
    """What fits the slot's pattern; failing that a bare reply, for the action to refuse."""
    with suppress(TimeoutError, regex.error):
        fitting = [
            each
            for each in found
            if regex.search(pattern, each.values[0], timeout=limits.PATTERN_SECONDS)
        ]
        anywhere = (
            pattern.removeprefix("^")
            if pattern.endswith(r"\$")
            else pattern.removeprefix("^").removesuffix("$")
        )
        inside = rf"(?<![\p{{Latin}}\d_-])(?:{anywhere})(?![\p{{Latin}}\d_]|-\w)"
        matches = regex.finditer(inside, passage.text, timeout=limits.PATTERN_SECONDS)
        spans = [m.span() for m in islice(matches, _MOST_CANDIDATES) if m[0].strip()]
        codes = [span for span in spans if _is_code(passage, span, found)]
        if codes or fitting:
            return [
                Candidate(a, b, (passage.text[a:b],), PATTERN_SCORE) for a, b in codes
            ] or fitting
    start, end = passage.trimmed(0, len(passage.text))
    if found or not need.alone or not passage.substance(start, end):
        return found
    return [Candidate(start, end, (passage.text[start:end],))]


def _is_code(passage: Passage, span: Span, found: Sequence[Candidate]) -> bool:
    """Whether a match is telling. A loose pattern for names matches "call me Sam" too."""
    text = passage.text[span[0] : span[1]]
    if span == passage.trimmed(0, len(passage.text)) and found:
        return False
    return bool(regex.search(r"[\d@/_#]|\p{Lu}{2}|\w\.\w", text))


def with_meaning(
    passage: Passage, offers: Mapping[Need, list[Candidate]]
) -> Mapping[Need, list[Candidate]]:
    """Lets the encoder settle which of several phrases is the city, the person or the dish."""
    if not any(_is_contested(candidates) for candidates in offers.values()):
        return offers
    return {need: _likened(passage, need, candidates) for need, candidates in offers.items()}


def _is_contested(candidates: Sequence[Candidate]) -> bool:
    best = max(candidates, key=lambda each: each.score, default=None)
    return best is not None and any(
        not overlap(each.span, best.span) and each.score > best.score - 2 * MARGIN
        for each in candidates
    )


def _likened(passage: Passage, need: Need, candidates: list[Candidate]) -> list[Candidate]:
    examples = [*Grammar("specimens", LANGUAGES).entries(need.subject)] or [need.description]
    table = candidates and likeness(
        passage.reply, [each.values[0] for each in candidates], [examples]
    )
    if not table:
        return candidates
    low, high = min(table)[0], max(table)[0]
    # Small differences mean nothing, and must not override the order of the answers.
    if high - low < _TELLING_DIFFERENCE:
        return candidates
    return [
        each.weighed(_LIKENESS_WEIGHT * (row[0] - (low + high) / 2))
        for each, row in zip(candidates, table, strict=True)
    ]
