"""Finds dates, whole or partial, and places them around today."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise

from askwright.language import LANGUAGES, detect
from askwright.reading.values import almanac
from askwright.reading.values.durations import DAY, find_stretches, seconds
from askwright.reading.values.found import Direction, Found, longest
from askwright.reading.values.numerals import whole
from askwright.reading.values.vocabulary import Match, Vocabulary, captured, has, vocabulary

_LEAP_CYCLE = 8  # the most years between one 29 February and the next
_PLACING = ("month", "month_digits", "month_shift", "months", "weekday")


def direction_in(text: str) -> Direction | None:
    """The side of today that a folded text speaks of, if it speaks of only one."""
    words = vocabulary(detect(text, LANGUAGES[0]))
    past, future = (any(words.matches(cue, text)) for cue in ("past_cue", "future_cue"))
    if past == future:
        return None
    return "past" if past else "future"


def _following(last: Found, found: Found) -> Found:
    """Puts "the 12th" in the month of the "9 April" before it, or else perhaps in the next."""
    if found.unit != "day" or last.unit or len(last.values) != 1 or not found.values:
        return found
    anchor, day = last.values[0], found.values[0].day
    shifts = (0,) if day >= anchor.day else (1, 0)
    days = almanac.dated((almanac.month_from(anchor, shift) for shift in shifts), day)
    return replace(found, values=tuple(days), unit="")


@dataclass(frozen=True)
class Dates:
    """Reads the dates of one language, as seen from one day."""

    words: Vocabulary
    today: date
    direction: Direction

    def find(self, text: str) -> list[Found]:
        """The dates of a folded text."""
        named = longest(self._named(self.words.without("not_a_date", text)))
        named[1:] = [_following(last, found) for last, found in pairwise(named)]
        # An impossible date keeps its span until now, so that no part of it is read alone.
        dates = longest([*named, *self._offsets(text, named), *self._beside(text, named)])
        return [
            replace(found, values=tuple(dict.fromkeys(day.isoformat() for day in found.values)))
            for found in dates
            if found.values
        ]

    def _named(self, text: str) -> Iterator[Found]:
        readers = {
            "calendar_date": self._calendar,
            "numeric_date": self._numeric,
            "weekday_date": self._weekday,
            "counted_date": self._counted,
            "relative_date": self._relative,
        }
        for rule, read in readers.items():
            for match in self.words.matches(rule, text):
                days = tuple(day for day in read(match) if day)
                weekday = self.words.of(match, "weekday")
                fitting = tuple(day for day in days if weekday in (None, day.isoweekday()))
                sure = bool(fitting) and not has(match, "doubt")
                start = match.end() - len(match[0].lstrip())
                end = start + len(match[0].strip())
                is_bare = has(match, "day") and not any(has(match, part) for part in _PLACING)
                yield Found("date", start, end, fitting or days, sure, "day" if is_bare else "")

    def _calendar(self, match: Match) -> list[date | None]:
        if holiday := self.words.of(match, "holiday"):
            return [self._place(match, *holiday)]
        return [self._place(match, self._month(match), whole(match["day"], self.words))]

    def _numeric(self, match: Match) -> list[date | None]:
        first, second = (whole(each, self.words) for each in match.captures("either"))
        return [self._place(match, first, second), self._place(match, second, first)]

    def _weekday(self, match: Match) -> list[date | None]:
        ahead = self.words.of(match, "weekday") - self.today.isoweekday()
        side = self.words.of(match, "side")
        if (weeks := self._shift(match, "week")) is not None:
            ahead += 7 * weeks
        elif times := captured(match, "times"):
            sign = -1 if has(match, "ago") else 1
            ahead = sign * ((sign * ahead % 7 or 7) + 7 * (whole(times, self.words) - 1))
        elif (side or self.direction) == "past":
            ahead = ahead % 7 - 7
        else:
            ahead = ahead % 7 or (7 if side else 0)
        return [self.today + timedelta(ahead + self._days_on(match))]

    def _shift(self, match: Match, unit: str) -> int | None:
        """How many weeks, months or years away the match lies: "next month", "two years ago"."""
        if count := captured(match, f"{unit}s"):
            return whole(count, self.words) * (-1 if has(match, "ago") else 1)
        shift: int | None = self.words.of(match, f"{unit}_shift", "shift")
        return shift

    def _days_on(self, match: Match) -> int:
        """What the "week" of "Monday week" adds."""
        return int(self.words.of(match, "days_on") or 0)

    def _counted(self, match: Match) -> list[date | None]:
        """The likes of "the second Monday of May" and "the last day of next month"."""
        weekday = self.words.of(match, "weekday")
        count = whole(numeral, self.words) if (numeral := captured(match, "nth")) else 1
        nth, edge = (-count, 12) if has(match, "final") else (count - 1, 1)
        days: list[date] = []
        for month in self._months(match, edge if has(match, "of_year") else self._month(match)):
            alike = [day for day in almanac.days_in(month) if weekday in (None, day.isoweekday())]
            days += alike[nth:][:1]
        return [almanac.nearest(days, self.today, self.direction)]

    def _relative(self, match: Match) -> list[date | None]:
        """The likes of "tomorrow" and "this day last month"."""
        ahead = (self.words.of(match, "named_day") or 0) + self._days_on(match)
        away = {unit: Fraction(self._shift(match, unit) or 0) for unit in ("week", "month", "year")}
        return [almanac.moved(self.today + timedelta(ahead), away, 1)]

    def _place(self, match: Match, month: int | None, day: int) -> date | None:
        """The day meant, among those that have this month and day."""
        days = almanac.dated(self._months(match, month), day)
        first = "past" if has(match, "ago") else self.direction
        sides: tuple[Direction, ...] = (first, "past", "future")
        closest = [almanac.nearest(days, self.today, side) for side in sides]
        weekday = self.words.of(match, "weekday")
        return next((each for each in closest if each and each.isoweekday() == weekday), closest[0])

    def _months(self, match: Match, month: int | None) -> list[almanac.Month]:
        """The months that the match could be in."""
        if (shift := self._shift(match, "month")) is not None:
            return [almanac.month_from(self.today, shift)]
        if month is None:
            return [almanac.month_from(self.today, shift) for shift in range(-2, 3)]
        if (year := self._year(match)) is not None:
            return [(year, month)]
        return [(self.today.year + shift, month) for shift in range(-_LEAP_CYCLE, _LEAP_CYCLE + 1)]

    def _month(self, match: Match) -> int | None:
        numeral = captured(match, "month_digits")
        return whole(numeral, self.words) if numeral else self.words.of(match, "month")

    def _year(self, match: Match) -> int | None:
        if (shift := self._shift(match, "year")) is not None:
            return self.today.year + shift
        if century := captured(match, "century"):
            return whole(century, self.words) * 100 + whole(match["in_century"], self.words)
        if not (numeral := captured(match, "year", "long_year", "short_year")):
            return None
        year = whole(numeral, self.words)
        return almanac.full_year(year, self.today, self.direction) if 0 <= year < 100 else year

    def _beside(self, text: str, named: list[Found]) -> Iterator[Found]:
        """The likes of "the Friday before Christmas"."""
        anchors = {edge: found for found in named for edge in (found.start, found.end)}
        for match in self.words.matches("weekday_beside", text):
            if anchor := anchors.get(match.start("anchor")):
                weekday, sign = self.words.of(match, "weekday"), -1 if has(match, "ago") else 1
                days = (almanac.next_weekday(day, weekday, sign) for day in anchor.values)
                start, end = min(anchor.start, match.start()), max(anchor.end, match.end())
                yield Found("date", start, end, tuple(filter(None, days)), anchor.sure)

    def _offsets(self, text: str, named: list[Found]) -> Iterator[Found]:
        """The likes of "two weeks ago" and "three days after Friday"."""
        anchors = {edge: found for found in named for edge in (found.start, found.end)}
        for stretch in find_stretches(text, self.words):
            if seconds(stretch.values[0]) < DAY:
                continue
            for sign, origin in self._origins(stretch, text, anchors):
                days = (
                    almanac.moved(day, each, sign)
                    for day in origin.values
                    for each in stretch.values
                )
                values = tuple(day for day in days if day)
                # Which days are worked is not known.
                worked = any(self.words.matches("working", text[stretch.start : stretch.end]))
                sure = stretch.sure and origin.sure and not worked
                yield replace(origin, values=values, sure=sure, unit="")

    def _origins(
        self, stretch: Found, text: str, anchors: dict[int, Found]
    ) -> Iterator[tuple[int, Found]]:
        """Which way the stretch runs and from what day, with the span of the whole phrase."""
        if link := self.words.after("offset_link", text, stretch.end):
            sign, end = link
            # "Three days from Friday" is a date, but "for three days from Friday" is a stay.
            is_stay = self.words.before("stay", text, stretch.start)
            if (anchor := anchors.get(end + 1)) and not is_stay:
                yield sign, replace(anchor, start=stretch.start)
        link = self.words.before("offset_from", text, stretch.start)
        if link and (anchor := anchors.get(link[1])):
            yield link[0], replace(anchor, end=stretch.end)
        if ending := self.words.after("offset_after", text, stretch.end):
            yield ending[0], Found("date", stretch.start, ending[1], (self.today,))
        elif opening := self.words.before("offset_before", text, stretch.start):
            yield 1, Found("date", opening[1], stretch.end, (self.today,))
