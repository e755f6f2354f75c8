"""Limits that refuse nothing: caps on a computed amount, and ranges that only describe."""

from askwright.workflows.testdesign.analysis.extraction.deadlines import is_deadline
from askwright.workflows.testdesign.analysis.extraction.ranges import Range
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Limit


def as_ceiling(line: Line, span: Range, limit: Limit) -> Limit:
    """The limit, with what its words really say of a value beyond it."""
    if limit.role == "target" or limit.outside:
        return limit
    if amount := _capped_amount(line, span, limit):
        words = entries(line.language, "questions")["cap"]
        name = amount.lower() if amount.istitle() else amount
        names = {"amount": name, "cap": line[span.quantity.start : span.quantity.end].text}
        texts = {key: words[key].format(**names) for key in ("subject", "inside", "outside")}
        return limit.model_copy(update={"role": "threshold", **texts})
    if _is_last_moment(line, span, limit):
        limit = limit.model_copy(update={"low": limit.high, "high": None})
    if limit.role == "input" and _only_describes(line, span, limit):
        return limit.model_copy(
            update={"describes": True, "inside": str(line.clause_at(span.start))}
        )
    return limit


def _capped_amount(line: Line, span: Range, limit: Limit) -> str:
    """The name of the amount, if the system works it out and holds it at this figure."""
    if span.low or span.compares or not _is_payable(line, limit):
        return ""
    before = line[: span.quantity.start]
    names = [before.part(each).text for each in before.find_all("limits.computed")]
    # In "the fee is 1%, and a transfer is at most $500", the limit is on something else.
    is_afterthought = not line[: span.start].clause_at(span.start).terms
    if not names:
        worked_out = before.find("limits.rate") and not line[: span.start].find("limits.allows")
        unnamed: str = entries(line.language, "questions")["cap"]["unnamed"]
        return unnamed if is_afterthought and worked_out else ""
    on_it = is_afterthought or before.clause_at(span.start).find("limits.computed")
    worked_out = before.find("limits.rate") or line.clause_at(span.start).find("limits.cap")
    other = Text(limit.subject, line.language).find("limits.typed_amount")
    return names[-1] if on_it and worked_out and not other else ""


def _is_payable(line: Line, limit: Limit) -> bool:
    unit = Text(limit.unit, line.language)
    return limit.measure == "money" or bool(unit.is_only("limits.earned"))


def _is_last_moment(line: Line, span: Range, limit: Limit) -> bool:
    """Who may cancel "up to 48 hours before" may do so at 49, and not at 47."""
    ahead = limit.measure == "duration" and line[span.end :].opens("limits.before_event")
    return bool(ahead and line[: span.quantity.start].find("limits.undoes_until"))


def _only_describes(line: Line, span: Range, limit: Limit) -> bool:
    """Whether it tells what holds in a range, and allows or forbids nothing."""
    start, end = line.clause_span(span.start)
    clause, before, rest = line[start:end], line[start : span.start], line[span.end : end].trimmed()
    if line.source.answer or limit.measure == "date" or line[start:].find("sentences.refusal"):
        return False
    if line[start : span.quantity.start].find("limits.no_demand"):
        return True
    if limit.measure in ("length", "size") or clause.find("limits.allows"):
        return False
    if is_deadline(line, span):
        return True
    if before.find("limits.obliges"):
        return False
    if span.compares:
        return not Text(limit.subject, line.language).is_only("fields.input")
    if not rest.terms or rest.opens("limits.no_outcome"):
        return False
    # In "invoices of at least $500 need two approvers", the range only says which are meant.
    if before.find("limits.selects_before") or rest.opens("limits.selects_after"):
        return True
    is_up_to = line[span.start : span.end].find("limits.up_to")
    return bool(is_up_to) and not rest.find("limits.obliges")
