"""Pieces of a reply that could fill a slot, and the contest between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span, overlap
from askwright.reading.commands import Answer, Unsure

MARGIN = 0.75
"""A rival that scores within this of the winner makes the reply ambiguous."""
NAMED = 3
"""The points for a number whose unit or noun is the one that was asked for."""
_MOST_OPTIONS = 4
_SURE, _UNSURE = 0.9, 0.5


@dataclass(frozen=True)
class Candidate:
    """A span, the values that it may stand for, and how well it suits one slot."""

    start: int
    end: int
    values: tuple[Any, ...]
    score: float = 0
    sure: bool = True
    shared: bool = False
    """Whether the same words may fill other slots too, as "neither" does."""

    @property
    def span(self) -> Span:
        return self.start, self.end

    def weighed(self, points: float = 0, *, sure: bool = True) -> Self:
        return replace(self, score=self.score + points, sure=self.sure and sure)


@dataclass(frozen=True)
class Fill:
    """The candidate that won a slot, and those that came too close to be ignored."""

    need: Need
    winner: Candidate
    rivals: Sequence[Candidate] = ()

    @property
    def sure(self) -> bool:
        return self.winner.sure and len(self.winner.values) == 1 and not self.rivals

    def doubted(self) -> Self:
        return replace(self, winner=self.winner.weighed(sure=False))

    def command(self, text: str) -> Answer | Unsure:
        sure, slot = self.sure, self.need.slot
        options: dict[str, Answer] = {}
        for candidate in (self.winner, *self.rivals):
            quote, confidence = text[candidate.start : candidate.end], _SURE if sure else _UNSURE
            for value in candidate.values:
                answer = Answer(
                    name=slot.name, at=slot.at, value=value, quote=quote, confidence=confidence
                )
                options.setdefault(repr(value), answer)
        first, *others = options.values()
        if sure:
            return first
        return Unsure(
            options=[first, *others[: _MOST_OPTIONS - 1]], quote=first.quote, confidence=_UNSURE
        )


def share_out(passage: Passage, offers: Mapping[Need, Sequence[Candidate]]) -> list[Fill]:
    """Gives each slot its best free piece, the best matches first and equal ones in order."""
    needs = sorted(offers, key=lambda need: need.role == "end")
    pairs = [(need, candidate) for need in needs for candidate in offers[need]]
    pairs.sort(key=lambda pair: (-pair[1].score, needs.index(pair[0]), pair[1].start))
    winners: dict[Need, Candidate] = {}
    for need, candidate in pairs:
        if need not in winners and (candidate.shared or passage.is_free(*candidate.span)):
            winners[need] = candidate
            passage.taken.append(candidate.span)
    return [
        Fill(need, winner, [each for each in offers[need] if _rivals(passage, each, winner)])
        for need, winner in winners.items()
    ]


def _rivals(passage: Passage, candidate: Candidate, winner: Candidate) -> bool:
    if overlap(candidate.span, winner.span) or not passage.is_free(*candidate.span):
        return False
    if _says_the_same(candidate.values[0], winner.values[0]):
        return False
    gap = passage.trimmed(min(candidate.end, winner.end), max(candidate.start, winner.start))
    either = passage.cues["either"].fullmatch(passage.folded[gap[0] : gap[1]])
    return bool(either) or candidate.score > winner.score - MARGIN


def _says_the_same(one: Any, other: Any) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        return one.lower().partition(",")[0] == other.lower().partition(",")[0]
    return bool(one == other)
