"""Finds in a reply the values that a question asks for."""

from askwright.reading.answers.filling import read_answers, read_value

__all__ = ["read_answers", "read_value"]
