"""Reads the replies that a gate gets."""
