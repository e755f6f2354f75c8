"""Recognisers for numbers, dates, times, durations and e-mail addresses."""

from askwright.reading.values.finder import find_values
from askwright.reading.values.found import Found

__all__ = ["Found", "find_values"]
