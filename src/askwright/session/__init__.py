"""The state of one interview: its position, its variables and its messages."""
