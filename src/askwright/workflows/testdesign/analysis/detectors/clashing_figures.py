"""Two statements that give different figures for one thing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.quantities import Quantity, quantities_in
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.extraction.wording import actor_of
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import Analysis

_RELATED = 0.15
_ALIKE = 0.55
_MOST_FIGURES = 30  # of one sentence


@dataclass(frozen=True)
class _Claim:
    figure: Quantity
    side: str
    """Which edge it is, `low` or `high`; empty for a plain figure."""
    topic: frozenset[str]
    words: str
    in_range: bool
    compares: bool
    """A threshold inside a range of valid values does not contradict it."""


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Figures in one unit, on the same subject, that differ."""
    claims = {line: found for line in corpus.rules if (found := _claims(line))}
    for line, own in claims.items():
        for other in corpus.sharing(line.terms, line, _RELATED):
            if other.position < line.position and other in claims and not _siblings(other, line):
                yield from _clashes(other, claims[other], line, own)


def _claims(line: Line) -> list[_Claim]:
    if not quantities_in(line):
        return []
    spans = ranges_in(line)
    named = line.cell("fields.name_column")
    claims = []
    for figure in quantities_in(line)[:_MOST_FIGURES]:
        span = next((each for each in spans if each.start <= figure.start < each.end), None)
        if span and span.low and span.high and span.low.value == figure.value != span.high.value:
            figure, side = (
                replace(figure, scale=span.quantity.scale, measure=span.quantity.measure),
                "low",
            )
        else:
            side = "" if not span else "high" if span.high else "low"
        clause = line.clause_at(figure.start)
        topic = _topic((clause if len(clause.terms) > 4 else line).text, line.language)
        if figure.measure and (figure.value != 1 or span):
            written = line[figure.start : figure.end].text
            claims.append(
                _Claim(
                    figure,
                    side,
                    named.terms or topic,
                    written,
                    bool(span and span.low and span.high),
                    bool(span and span.compares),
                )
            )
    return claims


@lru_cache(maxsize=1_000)
def _topic(text: str, language: str) -> frozenset[str]:
    return Text(text, language).without("gaps.figure_words").terms


def _siblings(one: Line, other: Line) -> bool:
    """Rows of one table, and neighbouring lines, describe different cases."""
    rows = one.block.cells and one.block.header == other.block.header and other.block.cells
    return bool(rows) or Corpus.companions(one, other)


def _clashes(
    first: Line, earlier: list[_Claim], second: Line, later: list[_Claim]
) -> Iterator[Gap]:
    agreed = {each.figure.amount for each in earlier} & {each.figure.amount for each in later}
    differing = ([c for c in each if c.figure.amount not in agreed] for each in (earlier, later))
    for one, other in product(*differing):
        if not _comparable(one, other):
            continue
        if _same_thing(one, other) and not _distinguished(first, second):
            yield Gap(
                "conflict.figures",
                second,
                "blocking",
                about=f"{one.words} / {other.words} ({second.feature})",
                words={"first": first, "second": second, "one": one.words, "other": other.words},
                options=(one.words, other.words),
                other=first,
                expects=one.figure.measure,
            )
            return


def _comparable(one: _Claim, other: _Claim) -> bool:
    if one.in_range != other.in_range and (one.compares or other.compares):
        return False
    opposite = {one.side, other.side} == {"low", "high"} and one.figure.measure != "duration"
    return one.figure.scale == other.figure.scale and not opposite


def _same_thing(one: _Claim, other: _Claim) -> bool:
    enough = len(one.topic & other.topic) > 1 or min(len(one.topic), len(other.topic)) == 1
    return enough and likeness(one.topic, other.topic) >= _ALIKE


def _distinguished(one: Line, other: Line) -> bool:
    """Whether the two are about different classes, such as standard and premium members."""
    classes = [{each[0] for each in line.find_all("gaps.class")} for line in (one, other)]
    actors = {actor_of(one), actor_of(other)} - {""}
    return classes[0] != classes[1] or len(actors) > 1
