"""Finds in a reply the values that a question asks for."""

from askwright.reading.answers.filling import is_counted, read_answers, read_value

__all__ = ["is_counted", "read_answers", "read_value"]
