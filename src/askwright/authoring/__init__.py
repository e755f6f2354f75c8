"""The tools of script authors: checks, conversation tests, traces and the schema."""
