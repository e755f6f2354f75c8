"""What a length of time means when it answers words such as "for a while"."""

from askwright.language import detect
from askwright.workflows.testdesign.analysis.text import Text, entries
from askwright.workflows.testdesign.model import Limit, Question


def as_period(limit: Limit, question: Question) -> Limit:
    """The limit as the least that is needed, how long something lasts, or a wait."""
    line = Text(question.quote, detect(question.quote, "en"))
    vague = line.find("vague.duration") or line.find("vague.moment")
    edge = limit.high or limit.low
    if not vague or not edge or limit.measure != "duration" or (limit.low and limit.high):
        return limit
    words = entries(line.language, "questions")
    start, end = line.clause_span(vague.start())
    before, rest = line[start : vague.start()], line[vague.start() : end]
    ends_clause = not line[vague.end() : end].terms
    update: dict[str, object]
    if state := before.said("answers.least_before", "state"):
        subject = words["time_in_state"].format(state=state)
        update = {"subject": subject, "role": "input", "low": edge, "high": None, "inside": ""}
        return limit.model_copy(update=update)
    lasts = before.find("answers.lasting_before")
    if lasts and ends_clause and rest.opens("answers.lasting"):
        holds = str(before.part(lasts, "holds").without("answers.earlier_event"))
        if Text(holds, line.language).opens("sentences.determiner"):
            holds = holds[0].lower() + holds[1:]
        subject = words["time_in_state"].format(state=before.part(lasts, "state"))
        update = {"subject": subject, "inside": holds}
        update["outside"] = words["no_longer"].format(holds=holds)
    elif rest.opens("answers.waited") and line[start:].terms - line.part(vague).terms:
        outcome = line[start:] if rest.terms - line.part(vague).terms else line
        update = {"subject": words["time_passed"], "inside": "", "outside": str(outcome)}
    elif line.find("sentences.modal"):
        return limit
    else:  # nothing is demanded, so nothing is refused
        return limit.model_copy(update={"role": "target"})
    update |= {"role": "threshold", "low": None, "high": edge, "unclear_edge": True}
    return limit.model_copy(update=update)
