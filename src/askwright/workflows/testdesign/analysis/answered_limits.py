"""What an answer does to the limits: adds one, settles an edge, or picks one of two."""

from decimal import Decimal

from askwright.language import detect
from askwright.reading.meaning.stance import is_negative
from askwright.reading.reply import Reply
from askwright.workflows.testdesign.analysis.extraction.limits import limits_in
from askwright.workflows.testdesign.analysis.extraction.quantities import Quantity, quantities_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import Analysis, Bound, Limit, Question


def limits_after(analysis: Analysis, question: Question, answer: Line) -> tuple[Limit, ...]:
    """All the limits, once this answer is taken in."""
    asked = {each.requirement for each in (question.source, *question.also)} - {""}
    concerned = [each for each in analysis.limits if each.source.requirement in asked]
    if question.kind == "edge":
        changed = _settled(concerned, question, answer)
        return tuple(changed.get(each, each) for each in analysis.limits)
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
    if question.key.startswith("vague.count"):
        limits[:1] = [_as_threshold(each, question) for each in limits[:1]]
    return [each for each in limits if each.unit or each.measure not in ("duration", "size")]


def _bare(figure: Quantity, question: Question, answer: Line) -> Limit:
    """A figure by itself is the most that is allowed, or the count at which something happens."""
    edge = Bound(value=figure.value)
    reached = question.key.startswith(("vague.count", "vague.amount", "vague.load"))
    target = question.key.startswith(("vague.speed", "vague.load", "vague.frequency"))
    timed = question.key.startswith(("vague.duration", "vague.moment"))
    exponent = min(0, int(figure.value.as_tuple().exponent))
    return Limit(
        subject=question.about,
        low=edge if reached else None,
        high=None if reached else edge,
        measure=figure.measure or question.expects or "value",
        unit=figure.unit,
        step=Decimal(10) ** (min(exponent, -2) if figure.measure == "money" else exponent),
        role="target" if target else "threshold" if reached or timed else "input",
        inside=question.quote if reached and not target else "",
        feature=question.feature,
        source=answer.source,
    )


def _as_threshold(limit: Limit, question: Question) -> Limit:
    """What the line says will happen is the outcome of reaching the count."""
    quote = Text(question.quote, detect(question.quote, "en"))
    count = quote.find("vague.count")
    outcome = str(quote[count.end() :].without("answers.outcome_filler")) if count else str(quote)
    side = "inside" if limit.low else "outside"
    return limit.model_copy(update={"role": "threshold", side: outcome or str(quote)})


def _settled(limits: list[Limit], question: Question, answer: Line) -> dict[Limit, Limit]:
    """The limits with the disputed edge on the side that the answer names."""
    if question.key.startswith("edge.ends"):
        inclusive = not answer.find("answers.excluded")
        values = [
            b.value for each in limits if each.unclear_edge for b in (each.low, each.high) if b
        ]
        return {
            each: _with_edges(each, values, inclusive, answer)
            for each in limits
            if each.unclear_edge
        }
    disputed = [each.value for each in quantities_in(Text(question.about, answer.language))]
    fits = [_fit(Text(each.inside, answer.language), answer) for each in limits]
    if len(disputed) != 1 or not any(fits) or fits.count(max(fits)) > 1:
        return {}
    return {
        each: _with_edges(each, disputed, fit == max(fits), answer)
        for each, fit in zip(limits, fits, strict=True)
    }


def _fit(outcome: Text, answer: Line) -> float:
    """How far the answer names this outcome. "Gets the refund" does not name "no refund"."""
    denials = {is_negative(Reply(each.text, each.language)) for each in (outcome, answer)}
    return likeness(outcome.terms, answer.terms) if len(denials) == 1 else 0


def _with_edges(limit: Limit, values: list[Decimal], inclusive: bool, answer: Line) -> Limit:
    low, high = (
        Bound(value=bound.value, inclusive=inclusive) if bound and bound.value in values else bound
        for bound in (limit.low, limit.high)
    )
    source = limit.source.model_copy(update={"answer": answer.source.answer})
    return limit.model_copy(
        update={"low": low, "high": high, "unclear_edge": False, "source": source}
    )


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
