"""Finds where a reply changes an earlier answer."""

from askwright.reading.corrections.finder import read_corrections

__all__ = ["read_corrections"]
