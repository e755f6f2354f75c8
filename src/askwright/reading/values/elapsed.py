"""Finds lengths of time that are given by their ends: "since Monday", "from 9am to 5pm"."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import pairwise

from askwright.reading.values.dates import Dates, direction_in
from askwright.reading.values.durations import DAY
from askwright.reading.values.found import Found
from askwright.reading.values.times import find_times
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


def find_intervals(text: str, words: Vocabulary, today: date) -> list[Found]:
    """The seconds between two times or two dates. They are worked out, so they are guesses."""
    if not any(words.matches("interval_link", text)):
        return []
    intervals = []
    for first, last in _linked(find_times(text, words, ""), text, words):
        start, end = (datetime.strptime(each.values[0], "%H:%M") for each in (first, last))
        intervals.append(Found("duration", first.start, last.end, ((end - start).seconds,), False))
    for first, last in _linked(Dates(words, today, "future").find(text), text, words):
        days = (date.fromisoformat(last.values[0]) - date.fromisoformat(first.values[0])).days
        intervals.append(Found("duration", first.start, last.end, (days * DAY,), False))
    return [interval for interval in intervals if interval.values[0] > 0]


def _linked(moments: list[Found], text: str, words: Vocabulary) -> Iterator[tuple[Found, Found]]:
    for first, last in pairwise(moments):
        if (link := words.after("interval_link", text, first.end)) and not (
            text[link[1] : last.start].strip()
        ):
            yield first, last
