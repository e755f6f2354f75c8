"""Turns ranges into limits: on what, in which steps, and with what on either side."""

from decimal import Decimal
from typing import Literal

from askwright.workflows.testdesign.analysis.extraction.ceilings import as_ceiling
from askwright.workflows.testdesign.analysis.extraction.deadlines import (
    as_deadline,
    is_deadline,
    is_window,
    time_to_act,
)
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.extraction.ranges import Range, ranges_in
from askwright.workflows.testdesign.analysis.extraction.wording import (
    message_in,
    other_side,
    otherwise_in,
    turns_away,
)
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Bound, Limit, Measure

_CENT = Decimal("0.01")
_LONGEST_SUBJECT = 48
_SUBJECT_RULES = ("limits.owner", "limits.subject")


def limits_in(line: Line, field: str = "", before: Limit | None = None) -> list[Limit]:
    """The limits that a line states, all on the field if it describes one.

    `before` is the last limit of the line before, whose tiers this line may continue.
    """
    limits: list[Limit] = []
    spans = [each for each in ranges_in(line) if not line[each.start :].opens("limits.no_limit")]
    spans = [each for each in spans if not is_window(line, each)]
    for at, span in enumerate(spans):
        end = spans[at + 1].start if at + 1 < len(spans) else len(line.text)
        own = field or _subject(line, span)
        subject = own or (limits[-1].subject if limits else "")
        is_person = Text(subject, line.language).is_only("sentences.role")
        if not field and (not subject or is_person or line[: span.start].find("limits.may_within")):
            subject = time_to_act(line, span) or subject
        if (
            own
            and not field
            and (act := line[: span.quantity.start].said("limits.counted_act", "act"))
        ):
            subject = _counted(line, span, subject, act)
        limit = _limit(line, span, subject or _unnamed(line, span), end, field)
        tier = limits[-1] if limits else before
        if tier and not own and _continues(tier, limit) and (outcome := _outcome(line, span, end)):
            update = {"subject": tier.subject, "role": "threshold", "inside": str(outcome)}
            limit = limit.model_copy(update=update)
        limits.append(limit if field else as_ceiling(line, span, as_deadline(line, span, limit)))
    return limits or _column_limits(line, field)


def up_to_next(tier: Limit, following: Limit, line: Line) -> Limit:
    """A tier with an unclear top stops short of a figure that the next line expressly includes."""
    top, bottom = tier.high, following.low
    if not (tier.unclear_edge and top and top == bottom) or tier.low:
        return tier
    if not line.find("limits.edge_word"):
        return tier
    return tier.model_copy(update={"high": _opposite(top), "unclear_edge": False})


def _counted(line: Line, span: Range, subject: str, act: str) -> str:
    """A person and a period are no name for what is counted in that period."""
    wording = str(entries(line.language, "questions")["count_of"])
    return wording.format(subject=subject, act=act) if span.quantity.measure == "count" else subject


def _continues(tier: Limit, limit: Limit) -> bool:
    """Whether a limit that names no subject begins where a tier ends, or ends where it begins."""
    units = {each.unit.casefold().removesuffix("s") for each in (tier, limit)}
    pairs = ((tier.high, limit.low), (limit.high, tier.low))
    meets = any(top and bottom and 0 <= bottom.value - top.value <= 1 for top, bottom in pairs)
    refuses = limit.role == "input" and limit.outside
    return tier.role == "threshold" and len(units) == 1 and meets and not refuses


def _is_refusal(outcome: Text) -> bool:
    """In "needs a note, which cannot be a photo", the ban is on something else."""
    own = outcome.clause_at(0) if outcome.opens("limits.needs") else outcome
    return bool(own.find("sentences.refusal"))


def _limit(line: Line, span: Range, subject: str, end: int, field: str) -> Limit:
    outcome = _outcome(line, span, end)
    measure = _measure(line, span, subject)
    low, high = span.low, span.high
    role = _role(line, span, outcome, field)
    inside, outside = "", otherwise_in(line)
    if role == "threshold":
        inside, outside = str(outcome), other_side(line, outcome)
    if span.compares and role == "input" and _is_refusal(outcome):
        # "Files over 10 MB are refused" describes what is outside the limit.
        low, high, outside = _opposite(high), _opposite(low), str(outcome)
    elif role == "input" and not outside:
        later = line[line.clause_span(span.end)[1] : end].clauses
        beyond = next((each for each in later if each.find("limits.when_outside")), line[0:0])
        outside = str(beyond)
        if beyond and not field and not turns_away(beyond):
            # "At most 30; further ones join the waiting list" has an outcome for each side.
            role, inside = "threshold", str(line.clause_at(span.start))
    elif not (low and high) and not outside:
        outside = (
            line[span.end : end].said("limits.the_rest", "rest") if end == len(line.text) else ""
        )
    if measure == "date":
        low, high = _from_today(line, low, high)
    return Limit(
        subject=subject,
        low=low,
        high=high,
        measure=measure,
        unit=span.quantity.unit,
        step=_step(line, span, measure),
        role=role,
        inside=inside,
        outside=outside,
        message=message_in(Text(outside, line.language)),
        unclear_edge=span.unclear,
        feature=line.feature,
        source=line.source,
    )


def _role(
    line: Line, span: Range, outcome: Text, field: str
) -> Literal["input", "threshold", "target"]:
    clause = line.clause_at(span.start)
    if not field and clause.find("limits.performance"):
        return "target"
    if line[span.start :].opens("limits.triggers") and outcome:
        return "threshold"
    if span.compares and not (span.low and span.high) and _is_refusal(outcome):
        return "input"
    if span.quantity.measure == "length" and not span.compares:
        return "input"
    if field or line[: span.start].clause_at(span.start).find("limits.demands"):
        return "input"
    # "Refunds up to $100 are instant" does not forbid a larger one.
    described = span.quantity.measure == "money" and outcome.opens("limits.describes")
    decides = span.compares or _is_tier(line, span) or described or clause.find("limits.deciding")
    return "threshold" if decides and outcome else "input"


def _is_tier(line: Line, span: Range) -> bool:
    """Whether the range is all that a cell of a table says."""
    words = line.clause_at(span.start).without("limits.quantity").without("limits.edge_word")
    return line.block.kind == "row" and not words.terms


def _outcome(line: Line, span: Range, end: int) -> Text:
    """What follows for the values in the range."""
    if span.compares and line[: span.start].find("limits.refuses"):
        return line.clause_at(span.start)
    if line.block.header and not line[: span.start].terms and end == len(line.text):
        return Text(_later_cells(line, span.start), line.language)
    rest = line[span.end : end]
    if stop := rest.unquoted.find("limits.outcome_end"):
        rest = rest[: stop.start()]
    elif end < len(line.text) and (joint := rest.find("limits.next_case")):
        rest = rest[: joint.start()]
    start = line.clause_span(span.start)[0]
    opening = line[start : span.start].trimmed()
    if opening.opens("sentences.if") and len(rest.clauses) > 1:
        rest = rest[rest.clause_span(0)[1] :]
    rest = rest.trimmed().without("limits.outcome_filler")
    if rest.opens("limits.anchor"):
        colon = rest.unquoted.find("limits.before_outcome")
        rest = rest[colon.end() if colon else rest.clause_span(0)[1] :]
        rest = rest.trimmed() or line[start : span.start].trimmed()
    trailing = opening.find("sentences.if") or opening.find("limits.for_case")
    if trailing and trailing.start() and len(rest.terms) < 3:
        return opening[: trailing.start()].trimmed()
    return rest


def _later_cells(line: Line, position: int) -> str:
    """The rest of a row. A cell such as "1%" says nothing without the name of its column."""
    wording = entries(line.language, "questions")["cells"]
    later = line.cells[line.text.count(" | ", 0, position) + 1 :]
    named = (
        wording["named"].format(name=name, cell=cell)
        if name and not name.is_only("sentences.outcome_column")
        else str(cell)
        for name, cell in later
        if cell
    )
    return str(wording["joint"]).join(named)


def _subject(line: Line, span: Range) -> str:
    start = line.clause_span(span.start)[0]
    before = line[start : span.start].without("limits.earlier_case")
    if line.block.cells and not before.terms:
        return _column(line, span.start)
    if named := line[: span.start].said("limits.labelled", "subject"):
        return named
    years = not span.quantity.unit and line[: span.quantity.start].find("limits.age_of_role")
    of_a_person = years and before.without("sentences.role_filler").is_only("sentences.role")
    if of_a_person or line[max(0, span.start - 14) : span.end].find("limits.age"):
        return str(entries(line.language, "questions")["age"])
    counted = span.quantity.unit if span.quantity.measure == "count" else ""
    if counted and (thing := line[span.end :].said("limits.counted_thing")):
        return thing
    if counted and Text(counted, line.language).is_only("limits.names_itself"):
        return counted
    earlier = [each for each in line[:start].clauses[::-1] if not quantities_in(each)]
    candidates = [
        (line[span.start : span.quantity.start].trimmed(), "limits.named_in_cue"),
        *((words, rule) for words in (before, *earlier) for rule in _SUBJECT_RULES),
    ]
    for words, rule in candidates:
        name = words.part(words.find(rule), "subject").without("limits.subject_filler")
        if 1 < len(name.text) <= _LONGEST_SUBJECT and not name.is_only("sentences.empty_word"):
            return name.text
    return ""


def _unnamed(line: Line, span: Range) -> str:
    """What to call a limit whose subject the line does not name."""
    words = entries(line.language, "questions")
    by_measure = words["measure"][span.quantity.measure or "value"]
    return str(words["time_passed"] if is_deadline(line, span) else by_measure)


def _column(line: Line, position: int) -> str:
    at = min(line.text.count(" | ", 0, position), len(line.cells) - 1)
    name, _ = line.cells[at]
    return str(name if name and not name.is_only("fields.rule_column") else line.cells[0][1])


def _column_limits(line: Line, field: str) -> list[Limit]:
    """Bare figures under headings such as "Max length"."""
    bounds = [
        Bound(value=figures[0].value) if (figures := quantities_in(line.cell(rule))) else None
        for rule in ("fields.min_column", "fields.max_column")
    ]
    if not field or not any(bounds):
        return []
    length = any(name.find("limits.length_subject") for name, _ in line.cells)
    return [
        Limit(
            subject=field,
            low=bounds[0],
            high=bounds[1],
            measure="length" if length else "value",
            feature=line.feature,
            source=line.source,
        )
    ]


def _measure(line: Line, span: Range, subject: str) -> Measure:
    name = Text(subject, line.language)
    measure = span.quantity.measure
    if measure == "duration" and name.find("fields.date") and line.find("limits.from_today"):
        return "date"
    if measure:
        return measure
    if name.find("limits.length_subject") or line.cell("fields.type_column").find("fields.text"):
        return "length"
    column = Text(_column(line, span.start), line.language) if line.block.cells else name
    if column.find("limits.length_subject"):
        return "length"
    return "money" if name.find("fields.money") else "value"


def _step(line: Line, span: Range, measure: Measure) -> Decimal:
    if measure in ("length", "count", "date"):
        return Decimal(1)
    if stated := quantities_in(line.part(line.find("limits.step"), "step")):
        return stated[0].value or Decimal(1)
    if places := quantities_in(line.part(line.find("limits.places"))):
        return Decimal(10) ** -min(int(places[0].value), 9)
    edges = [bound.value for bound in (span.low, span.high) if bound]
    written = Decimal(10) ** min(0, *(int(edge.as_tuple().exponent) for edge in edges))
    whole = line.find("fields.integer")
    return min(written, _CENT) if measure == "money" and not whole else written


def _from_today(
    line: Line, low: Bound | None, high: Bound | None
) -> tuple[Bound | None, Bound | None]:
    low = low or (Bound(value=Decimal(0)) if line.find("limits.today") else None)
    if not line.find("limits.past"):
        return low, high
    first, last = (b and Bound(value=0 - b.value, inclusive=b.inclusive) for b in (high, low))
    return first, last


def _opposite(bound: Bound | None) -> Bound | None:
    return bound and Bound(value=bound.value, inclusive=not bound.inclusive)
