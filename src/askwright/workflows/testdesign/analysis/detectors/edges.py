"""A range with an unclear edge, a gap or an overlap."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries, likeness
from askwright.workflows.testdesign.model import Analysis, Limit


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Values that no rule covers, that two rules cover, or that may or may not be covered."""
    tiers: defaultdict[tuple[str, str, str], list[Limit]] = defaultdict(list)
    for limit in analysis.limits:
        if limit.role == "threshold" or _is_tier(corpus, limit):
            unit = Text(limit.unit, corpus.line_of(limit.source).language)
            tiers[limit.feature, limit.measure, "".join(sorted(unit.terms))].append(limit)
    for limits in tiers.values():
        for one, other in pairwise(limits):
            if gap := _between(corpus, one, other):
                yield gap
    for limit in analysis.limits:
        if limit.unclear_edge and limit.low and limit.high:
            words = {"low": limit.low.value, "high": limit.high.value, "subject": limit.subject}
            about = f"{limit.subject} {limit.low.value}-{limit.high.value}"
            yield Gap("edge.ends", corpus.line_of(limit.source), "suggested", about, words)


def _is_tier(corpus: Corpus, limit: Limit) -> bool:
    line = corpus.line_of(limit.source)
    return (
        limit.role == "input" and limit.measure != "length" and not line.cell("fields.name_column")
    )


def _between(corpus: Corpus, one: Limit, other: Limit) -> Gap | None:
    """What is wrong where two neighbouring tiers meet."""
    first, second = corpus.line_of(one.source), corpus.line_of(other.source)
    lower, upper = sorted(
        (one, other), key=lambda each: each.low.value if each.low else -Decimal("inf")
    )
    top, bottom = lower.high, upper.low
    if not top or not bottom or second.position - first.position > 2:
        return None
    tiers = one.role == other.role == "threshold" and _alike(first, second, one, other)
    unit = one.unit or other.unit
    words = {
        "subject": one.subject,
        "first": lower.inside or lower.subject,
        "second": upper.inside or upper.subject,
    }
    edge = _figure(top.value, unit, first)
    options = tuple(dict.fromkeys(each for each in (lower.inside, upper.inside) if each))
    partner = first if first is not second else None
    if top.value == bottom.value and top.inclusive == bottom.inclusive:
        variant = "both" if top.inclusive else "neither"
        return Gap(f"edge.{variant}", second, "blocking", edge, words, options, partner)
    step = one.step if any(b.value % 1 for b in (top, bottom)) else Decimal(1)
    span = " – ".join(_figure(value, unit, first) for value in sorted((top.value, bottom.value)))
    if tiers and bottom.value - top.value > (step if top.inclusive and bottom.inclusive else 0):
        next_in = bottom.value - top.value == step and top.inclusive != bottom.inclusive
        if not (lower.outside or upper.outside) and (
            lower.low or upper.high or next_in or partner is None
        ):
            return Gap("edge.gap", second, "blocking", span, words, options, partner)
    if tiers and lower.low and upper.high and lower.low.value < bottom.value < top.value:
        return Gap("edge.overlap", second, "blocking", span, words, options, partner)
    return None


def _alike(first: Line, second: Line, one: Limit, other: Limit) -> bool:
    if first is second or (first.block.cells and second.block.cells):
        return True
    subjects = (Text(each.subject, first.language).terms for each in (one, other))
    return likeness(*subjects) > 0.5


def _figure(value: Decimal, unit: str, line: Line) -> str:
    """A value as the line would write it."""
    written = (each for each in quantities_in(line) if each.value == value and each.unit)
    if figure := next(written, None):
        return line[figure.start : figure.end].text
    return str(entries(line.language, "questions")["figure"]).format(value=value, unit=unit).strip()
