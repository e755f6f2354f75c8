"""Sessions in a database: a turn appends one row and swaps one small head."""

from askwright.store.store import SessionSummary, Store

__all__ = ["SessionSummary", "Store"]
