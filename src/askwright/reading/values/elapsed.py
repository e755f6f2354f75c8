"""Finds lengths of time that are given by their first day: "since Monday"."""

from datetime import date

from askwright.reading.values.dates import Dates, direction_in
from askwright.reading.values.durations import DAY
from askwright.reading.values.found import Found
from askwright.reading.values.vocabulary import Vocabulary


def find_elapsed(text: str, words: Vocabulary, today: date, question: str) -> list[Found]:
    """The whole days, in seconds, from each such day of a folded text until today."""
    if not any(any(words.matches(rule, text)) for rule in ("since", "onwards")):
        return []
    # 从周一开始 may just as well lie ahead.
    looks_back = (direction_in(text) or direction_in(question)) == "past"
    elapsed = []
    for day in Dates(words, today, "past").find(text):
        opening = words.before("since", text, day.start)
        ending = words.after("onwards", text, day.end)
        values = tuple((today - date.fromisoformat(each)).days * DAY for each in day.values)
        if (opening or ending) and min(values) > 0:
            span = opening[1] if opening else day.start, ending[1] if ending else day.end
            elapsed.append(Found("duration", *span, values, day.sure and looks_back, "day"))
    return elapsed
