"""What an answer does to the limits: adds one, settles an edge, or picks one of two."""

from decimal import Decimal

from askwright.language import detect
from askwright.workflows.testdesign.analysis.answered_edges import with_edges_settled
from askwright.workflows.testdesign.analysis.answered_periods import as_period
from askwright.workflows.testdesign.analysis.extraction.limits import limits_in
from askwright.workflows.testdesign.analysis.extraction.quantities import Quantity, quantities_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Bound, Limit, Question


def limits_after(analysis: Analysis, question: Question, answer: Line) -> tuple[Limit, ...]:
    """All the limits, once this answer is taken in."""
    asked = {each.requirement for each in (question.source, *question.also)} - {""}
    concerned = [each for each in analysis.limits if each.source.requirement in asked]
    if question.kind == "edge":
        return with_edges_settled(analysis.limits, concerned, question, answer)
    if question.kind == "conflict" and question.expects:
        changed = _overruled(concerned, question, answer)
        return tuple(dict.fromkeys(changed.get(each, each) for each in analysis.limits))
    return (*analysis.limits, *_added(analysis, question, answer))


def _added(analysis: Analysis, question: Question, answer: Line) -> list[Limit]:
    about = Text(question.about, answer.language)
    fields = (f for f in analysis.fields if f.source == question.source or f.name == question.about)
    field = next(
        (f for f in fields if f.format or Text(f.name, about.language).terms & about.terms), None
    )
    if field is None and question.kind == "placeholder":
        named = (f for f in analysis.fields if Text(f.name, about.language).terms <= about.terms)
        field = next(named, None)
    stated = limits_in(answer, field.name if field else "")
    if field and field.type not in ("file", "text"):  # "5 MB" beside it is about something else
        stated = [each for each in stated if each.measure != "size"]
    figures = quantities_in(answer)
    if not stated and question.expects and figures:
        stated = [_bare(figures[0], question, answer)]
    limits = []
    for limit in stated:
        own_subject = not question.expects and limit.subject in answer.text
        subject = field.name if field else limit.subject if own_subject else question.about
        measure = limit.measure if limit.unit else question.expects or limit.measure
        update = {"subject": subject or limit.subject, "measure": measure}
        if field:
            update["feature"] = field.feature
        limits.append(limit.model_copy(update=update))
    if _counts_retries(question):
        # How often the system tries again is something to observe, and nothing to enter.
        limits = [each.model_copy(update={"role": "target"}) for each in limits]
    elif question.key.startswith("vague.count"):
        limits[:1] = [_as_threshold(each, question) for each in limits[:1]]
    if question.key.startswith(("vague.duration", "vague.moment")) and len(limits) == 1:
        limits = [as_period(limits[0], question)]
    return [each for each in limits if each.unit or each.measure not in ("duration", "size")]


def _bare(figure: Quantity, question: Question, answer: Line) -> Limit:
    """A figure by itself is the most that is allowed, or the count at which something happens."""
    edge = Bound(value=figure.value)
    reached = question.key.startswith(("vague.count", "vague.amount", "vague.load"))
    target = question.key.startswith(("vague.speed", "vague.load", "vague.frequency"))
    # Of a time alone it is not known on which side anything happens, until `as_period` tells.
    target = target or question.key.startswith(("vague.duration", "vague.moment"))
    exponent = min(0, int(figure.value.as_tuple().exponent))
    return Limit(
        subject=question.about,
        low=edge if reached else None,
        high=None if reached else edge,
        measure=figure.measure or question.expects or "value",
        unit=figure.unit,
        step=Decimal(10) ** (min(exponent, -2) if figure.measure == "money" else exponent),
        role="target" if target else "threshold" if reached else "input",
        inside=question.quote if reached and not target else "",
        feature=question.feature,
        source=answer.source,
    )


def _counts_retries(question: Question) -> bool:
    quote = Text(question.quote, detect(question.quote, "en"))
    count = quote.find("vague.count")
    if question.key.startswith("vague.count") and count:
        is_the_outcome = not quote[count.end() :].terms  # unlike "after several retries, …"
        return is_the_outcome and bool(quote.clause_at(count.start()).find("unstated.retry"))
    return question.key.startswith("unstated.retry")


def _as_threshold(limit: Limit, question: Question) -> Limit:
    """What the line says will happen is the outcome of reaching the count."""
    quote = Text(question.quote, detect(question.quote, "en"))
    count = quote.find("vague.count")
    outcome = str(quote[count.end() :].without("answers.outcome_filler")) if count else str(quote)
    side = "inside" if limit.low else "outside"
    return limit.model_copy(update={"role": "threshold", side: outcome or str(quote)})


def _overruled(limits: list[Limit], question: Question, answer: Line) -> dict[Limit, Limit]:
    """The limits with the answer's figure in place of the two that disagreed."""
    chosen = quantities_in(answer)
    rivals = [
        q for option in question.options for q in quantities_in(Text(option, answer.language))
    ]
    if len(chosen) != 1:
        return {}
    changed = {}
    for limit in limits:
        update: dict[str, object] = {}
        for side, bound in (("low", limit.low), ("high", limit.high)):
            rival = next((each for each in rivals if bound and each.value == bound.value), None)
            if bound and rival:
                value = chosen[0].amount / rival.factor if chosen[0].unit else chosen[0].value
                update[side] = Bound(value=value, inclusive=bound.inclusive)
                update["source"] = limit.source.model_copy(update={"answer": answer.source.answer})
        changed[limit] = limit.model_copy(update=update)
    return changed
