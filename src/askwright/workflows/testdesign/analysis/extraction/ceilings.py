"""Upper limits that refuse nothing: caps on a computed amount, and an "up to" that describes."""

from askwright.workflows.testdesign.analysis.extraction.deadlines import is_deadline
from askwright.workflows.testdesign.analysis.extraction.ranges import Range
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Limit


def as_ceiling(line: Line, span: Range, limit: Limit) -> Limit:
    """The limit, with what its words really say of a value above it."""
    if span.low or span.compares or limit.role == "target" or limit.outside:
        return limit
    if amount := _capped_amount(line, span, limit):
        words = entries(line.language, "questions")["cap"]
        name = amount.lower() if amount.istitle() else amount
        names = {"amount": name, "cap": line[span.quantity.start : span.quantity.end].text}
        texts = {key: words[key].format(**names) for key in ("subject", "inside", "outside")}
        return limit.model_copy(update={"role": "threshold", **texts})
    if _is_last_moment(line, span, limit):
        return limit.model_copy(update={"low": limit.high, "high": None})
    if limit.role == "input" and _only_describes(line, span, limit):
        return limit.model_copy(update={"describes": True})
    return limit


def _capped_amount(line: Line, span: Range, limit: Limit) -> str:
    """The name of the amount, if the system works it out and holds it at this figure."""
    before = line[: span.quantity.start]
    names = [before.part(each).text for each in before.find_all("limits.computed")]
    if limit.measure != "money" or not names:
        return ""
    own = before.clause_at(span.start)
    # In "the fee is 1%, and a transfer is at most $500", the limit is on something else.
    on_it = own.find("limits.computed") or not line[: span.start].clause_at(span.start).terms
    worked_out = before.find("limits.rate") or line.clause_at(span.start).find("limits.cap")
    other = Text(limit.subject, line.language).find("limits.typed_amount")
    return names[-1] if on_it and worked_out and not other else ""


def _is_last_moment(line: Line, span: Range, limit: Limit) -> bool:
    """Who may cancel "up to 48 hours before" may do so at 49, and not at 47."""
    ahead = limit.measure == "duration" and line[span.end :].opens("limits.before_event")
    return bool(ahead and line[: span.quantity.start].find("limits.undoes_until"))


def _only_describes(line: Line, span: Range, limit: Limit) -> bool:
    """Whether it tells what holds up to a figure, and allows or forbids nothing."""
    if limit.measure in ("length", "size", "date") or line.source.answer:
        return False
    clause = line.clause_at(span.start)
    if clause.find("limits.allows") or line.find("sentences.refusal"):
        return False
    if is_deadline(line, span):
        return True
    rest = line[span.end : line.clause_span(span.start)[1]].trimmed()
    tells = rest.terms and not rest.opens("limits.no_outcome") and not clause.find("limits.obliges")
    return bool(tells and line[span.start : span.end].find("limits.up_to"))
