"""Calendar arithmetic: from the parts of a date that were said to the day that is meant."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import MAXYEAR, MINYEAR, date, timedelta
from fractions import Fraction

from askwright.reading.values.durations import DAY, Stretch, seconds
from askwright.reading.values.found import Direction

Month = tuple[int, int]
"""A year, and a month of it."""

_YEARS_AHEAD = 20


def month_from(day: date, months: int) -> Month:
    """The month that lies so many months from the day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return year, month + 1


def days_in(month: Month) -> list[date]:
    """Every day of the month; none if there is no such month."""
    if not (MINYEAR <= month[0] <= MAXYEAR and 1 <= month[1] <= 12):
        return []
    return [date(*month, day + 1) for day in range(monthrange(*month)[1])]


def dated(months: Iterable[Month], day: int) -> list[date]:
    """That day of each of the months that has one."""
    return [days[day - 1] for days in map(days_in, months) if 1 <= day <= len(days)]


def nearest(days: list[date], today: date, direction: Direction) -> date | None:
    """The closest day on that side of today, or failing that on the other. Today counts."""
    sign = 1 if direction == "future" else -1
    return min(
        days, key=lambda day: ((day - today).days * sign < 0, abs(day - today)), default=None
    )


def full_year(short: int, today: date, direction: Direction) -> int:
    """The year that two digits stand for."""
    latest = today.year + (_YEARS_AHEAD if direction == "future" else 0)
    return latest - (latest - short) % 100


def next_weekday(day: date, weekday: int, sign: int) -> date | None:
    """The first such weekday after the day, or with a sign of -1, the last before it."""
    return moved(day, {"day": Fraction(sign * (weekday - day.isoweekday()) % 7 or 7)}, sign)


def moved(day: date, stretch: Stretch, sign: int) -> date | None:
    """The day that lies the stretch away, by calendar months; None if it is off the calendar."""
    months, part = divmod(stretch.get("year", 0) * 12 + stretch.get("month", 0), 1)
    rest = {unit: count for unit, count in stretch.items() if unit not in ("year", "month")}
    days = round(part * 30 + seconds(rest) / DAY)
    month = days_in(month_from(day, sign * int(months)))
    try:
        return month[: day.day][-1] + timedelta(sign * days) if month else None
    except OverflowError:
        return None
