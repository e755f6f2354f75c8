"""Reads agreement, and the answer to a yes/no question."""

from askwright.reading.yes_no.answer import YesNo, read_yes_no
from askwright.reading.yes_no.plain import plain_yes_no

__all__ = ["YesNo", "plain_yes_no", "read_yes_no"]
