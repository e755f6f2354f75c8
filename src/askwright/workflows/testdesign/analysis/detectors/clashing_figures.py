"""Two statements that give different figures for one thing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.quantities import Quantity, quantities_in
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.extraction.wording import actor_of
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import likeness
from askwright.workflows.testdesign.model import Analysis

_ALIKE = 0.55


@dataclass(frozen=True)
class _Claim:
    figure: Quantity
    side: str
    """Which edge it is, `low` or `high`; empty for a plain figure."""
    topic: frozenset[str]
    words: str


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Figures in one unit, on the same subject, that differ."""
    claims = {line: found for line in corpus.rules if (found := _claims(line))}
    for line, own in claims.items():
        for other in corpus.sharing(line.terms, line, 0.15):
            if other.position < line.position and other in claims and not _siblings(other, line):
                yield from _clashes(other, claims[other], line, own)


def _claims(line: Line) -> list[_Claim]:
    spans = ranges_in(line)
    named = line.cell("fields.name_column")
    claims = []
    for figure in quantities_in(line):
        span = next((each for each in spans if each.start <= figure.start < each.end), None)
        if span and span.low and span.high and span.low.value == figure.value != span.high.value:
            figure, side = (
                replace(figure, scale=span.quantity.scale, measure=span.quantity.measure),
                "low",
            )
        else:
            side = "" if not span else "high" if span.high else "low"
        clause = line.clause_at(figure.start)
        topic = (clause if len(clause.terms) > 4 else line).without("gaps.figure_words").terms
        if figure.measure and (figure.value != 1 or span):
            written = line[figure.start : figure.end].text
            claims.append(_Claim(figure, side, named.terms or topic, written))
    return claims


def _siblings(one: Line, other: Line) -> bool:
    """Rows of one table, and neighbouring lines, describe different cases."""
    rows = one.block.cells and one.block.header == other.block.header and other.block.cells
    return bool(rows) or (other.position - one.position == 1 and one.block.kind != "paragraph")


def _clashes(
    first: Line, earlier: list[_Claim], second: Line, later: list[_Claim]
) -> Iterator[Gap]:
    if {each.figure.amount for each in earlier} & {each.figure.amount for each in later}:
        earlier = [a for a in earlier if all(a.figure.amount != b.figure.amount for b in later)]
        later = [
            b for b in later if all(b.figure.amount != a.figure.amount for a in _claims(first))
        ]
    for one, other in product(earlier, later):
        if _disagree(one, other) and not _distinguished(first, second):
            words = {"first": first, "second": second, "one": one.words, "other": other.words}
            about = f"{one.words} / {other.words} ({second.feature})"
            options = (one.words, other.words)
            yield Gap(
                "conflict.figures",
                second,
                "blocking",
                about,
                words,
                options,
                first,
                one.figure.measure,
            )
            return


def _disagree(one: _Claim, other: _Claim) -> bool:
    if one.figure.scale != other.figure.scale or one.figure.amount == other.figure.amount:
        return False
    sides = {one.side, other.side}
    if sides == {"low", "high"} and one.figure.measure != "duration":
        return False
    shared = len(one.topic & other.topic)
    enough = shared > 1 or min(len(one.topic), len(other.topic)) == 1
    return enough and likeness(one.topic, other.topic) >= _ALIKE


def _distinguished(one: Line, other: Line) -> bool:
    """Whether the two are about different classes, such as standard and premium members."""
    classes = [{each[0] for each in line.find_all("gaps.class")} for line in (one, other)]
    actors = {actor_of(one), actor_of(other)} - {""}
    return classes[0] != classes[1] or len(actors) > 1
