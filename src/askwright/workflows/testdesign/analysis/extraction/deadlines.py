"""Deadlines: a time within which to act, and what happens once it has passed."""

from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.extraction.ranges import Range, ranges_in
from askwright.workflows.testdesign.analysis.extraction.wording import message_in, turns_away
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Bound, Limit


def time_to_act(line: Line, span: Range) -> str:
    """The name of a deadline's time, "time to pay", where the line says what is to be done."""
    if not is_deadline(line, span):
        return ""
    before, after = _around(line, span)
    words = entries(line.language, "questions")
    act = before.said("limits.act_before", "act")
    if not after.find("limits.entitles"):
        act = act or after.part(after.opens("limits.act_after"), "act").text
    if not act and before.find("limits.may_within"):
        act = after.part(after.opens("limits.act_in_time"), "act").text
    if act:
        return str(words["time_to"]).format(act=act)
    done = before.said("limits.done_before", "done")
    return str(words["time_until"]).format(done=done) if done else ""


def as_deadline(line: Line, span: Range, limit: Limit) -> Limit:
    """The limit of a "within", with each outcome on the side where the sentence puts it."""
    if limit.role == "target" or limit.measure != "duration" or not is_deadline(line, span):
        return limit
    before, after = _around(line, span)
    clause = line.clause_at(span.start)
    alone = len(quantities_in(clause)) == 1  # else it is the window of another limit
    update: dict[str, object]
    if before.find("limits.missed_before") or after.opens("limits.missed_after"):
        late = _consequence(line, span)
        if not late or Text(late, line.language).find("limits.entitles"):
            return limit
        update = {"role": "threshold", "inside": "", "outside": late}
    elif alone and (before.find("limits.banned_before") or after.opens("limits.banned_after")):
        low = span.high and Bound(value=span.high.value, inclusive=False)
        update = {"role": "input", "low": low, "high": None, "inside": "", "outside": str(clause)}
    elif alone and (before.find("limits.denied_before") or after.opens("limits.denied_after")):
        return limit.model_copy(update={"role": "threshold", "inside": str(clause)})
    elif _has_penalty(line, limit):
        # "Pay within a day and get 5% off, otherwise …" has an outcome for being in time too.
        rewarded = limit.outside not in limit.inside and not before.find("sentences.modal")
        update = {"role": "threshold", "inside": limit.inside if rewarded else ""}
    else:
        return limit
    return limit.model_copy(update=update | {"subject": time_to_act(line, span) or limit.subject})


def is_window(line: Line, span: Range) -> bool:
    """Whether it only says over what time another limit counts: "at most 3 within a day"."""
    if not is_deadline(line, span):
        return False
    start, end = line.clause_span(span.start)
    counts = (each for each in ranges_in(line) if each.quantity.measure == "count")
    return any(start <= each.start < end and (each.compares or each.high) for each in counts)


def with_lateness(limit: Limit, following: Line) -> Limit:
    """The limit, with what the next sentence says of being late: "After that it is refused"."""
    late = following.part(following.opens("sentences.too_late"), "outcome")
    if not late or limit.measure != "duration" or (limit.low and limit.high) or limit.outside:
        return limit
    role = limit.role if turns_away(late) or limit.role == "target" else "threshold"
    update = {"role": role, "outside": str(late), "message": message_in(late)}
    return limit.model_copy(update=update)


def is_deadline(line: Line, span: Range) -> bool:
    """Whether the range is a time within which something is done."""
    timed = span.quantity.measure == "duration" and not span.low
    return timed and bool(line[span.start : span.end].opens("limits.within"))


def _around(line: Line, span: Range) -> tuple[Text, Text]:
    """The words of its clause before the range, and all those after it."""
    return line[line.clause_span(span.start)[0] : span.start], line[span.end :]


def _has_penalty(line: Line, limit: Limit) -> bool:
    """Whether an "or else" follows that is more than the refusal of an input."""
    refuses = limit.role == "input" and Text(limit.outside, line.language).find("sentences.refusal")
    return bool(limit.outside and line.unquoted.find("sentences.otherwise")) and not refuses


def _consequence(line: Line, span: Range) -> str:
    """What follows from missing it: the sentence without its condition."""
    before, after = _around(line, span)
    if (condition := before.find("limits.unless")) and before[: condition.start()].terms:
        return str(before[: condition.start()])
    stop = after.unquoted.find("limits.outcome_end")
    after = after[: stop.start()] if stop else after
    if next_clause := after[after.clause_span(0)[1] :].trimmed():
        return str(next_clause.without("limits.outcome_filler"))
    if act := after.opens("limits.act_after"):
        return str(after[act.end() :].without("limits.outcome_filler"))
    verb = after.find("limits.verb") or after.find("limits.deciding")
    if verb and (missed := before.find("limits.missed_before")):
        return f"{before[: missed.start()].without('limits.relative')} {after[verb.start() :]}"
    return ""
