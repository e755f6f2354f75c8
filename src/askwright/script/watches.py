"""Situations that a script looks for in every reply."""

from typing import Literal

from pydantic import JsonValue

from askwright.script.outputs import Output
from askwright.script.parts import Name, Part, Pattern


class Signs(Part):
    """How a situation shows in a reply. The lists may mix languages."""

    phrases: list[str] = []
    """Words that show it, unless they are denied ("I never ...")."""
    patterns: list[Pattern] = []
    """The same as regular expressions, matched against lower-case text."""
    exceptions: list[Pattern] = []
    """Regular expressions for figures of speech, which are passed over."""
    examples: list[str] = []
    """Replies that show it. The encoder finds others that mean the same."""
    counter_examples: list[str] = []
    """Replies that look alike but do not show it."""


class Watch(Signs):
    """A situation, and what to do when it arises."""

    watch_id: Name
    description: str = ""
    """The situation in a sentence, for the LLM."""
    when: str | None = None
    """A condition that also fires the watch, when a reply makes it true."""
    technique: str | None = None
    """What to run. Without one the session is only flagged."""
    inputs: dict[Name, JsonValue] = {}
    output: list[Output] = []
    then: Literal["resume", "stop"] = "resume"
