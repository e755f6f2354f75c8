"""Finds times of day."""

from askwright.reading.values.found import Found, longest
from askwright.reading.values.numerals import whole
from askwright.reading.values.vocabulary import Match, Vocabulary, captured, has

_MINUTES_A_DAY = 24 * 60


def find_times(text: str, words: Vocabulary, question: str) -> list[Found]:
    """The times of a folded text. One that could be in either half of the day has two values."""
    text = words.without("not_a_time", text)
    cue = _cue(text, words) or _cue(words.without("not_a_time", question), words)
    times = longest(_time(match, words, cue) for match in words.matches("time", text))
    return [time for time in times if time.values]


def _cue(text: str, words: Vocabulary) -> int | None:
    """The part of the day that a text speaks of, if it speaks of only one."""
    matches = words.matches("period_cue", text)
    periods = {words.meaning("period_cue", phrase) for phrase in {match[0] for match in matches}}
    return periods.pop() if len(periods) == 1 else None


def _time(match: Match, words: Vocabulary, cue: int | None) -> Found:
    minute = whole(captured(match, "minute") or "0", words)
    away = words.of(match, "part_hour") or whole(captured(match, "minutes") or "0", words)
    hours = _hours(match, words, cue) if 0 <= minute < 60 and 0 <= away <= 60 else []
    offset = minute - away if has(match, "short") else minute + away
    moments = (divmod((hour * 60 + offset) % _MINUTES_A_DAY, 60) for hour in hours)
    values = tuple(f"{hour:02}:{minute:02}" for hour, minute in moments)
    return Found("time", *match.span(), values, sure=not has(match, "doubt"))


def _hours(match: Match, words: Vocabulary, cue: int | None) -> list[int]:
    if has(match, "named_time"):
        return [words.of(match, "named_time")]
    hour = whole(match["hour"], words)
    if not 0 < hour <= 12:
        return [hour] if 0 <= hour <= 24 else []
    if has(match, "last_hour"):  # "11 to 1pm" begins in the twelve hours before it ends
        last = _within(whole(match["last_hour"], words), words.of(match, "period"))
        return [_within(hour, last - 11)]
    if has(match, "period"):
        return [_within(hour, words.of(match, "period"))]
    if match["hour"].startswith("0") or has(match, "leading_zero"):
        return [hour]
    if cue is not None:
        return [_within(hour, cue)]
    if has(match, "colon") and hour >= 10:  # written as a 24-hour clock writes it
        return [hour]
    by_day = _within(hour, 7)
    return [by_day, by_day + 12]


def _within(hour: int, first: int) -> int:
    """The hour of the clock face, among the twelve hours that begin at `first`."""
    return first + (hour - first) % 12
