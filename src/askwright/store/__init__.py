"""Sessions in a database: a turn appends one row and swaps one small head."""

from askwright.store.grants import Grant
from askwright.store.store import Pulse, SessionSummary, Store

__all__ = ["Grant", "Pulse", "SessionSummary", "Store"]
