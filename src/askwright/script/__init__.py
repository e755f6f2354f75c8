"""The immutable model of a script, and its loader."""
