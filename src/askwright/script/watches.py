"""Situations that a script looks for in every reply."""

from typing import Literal

from askwright.script.parts import Name, Part, Pattern, Wording
from askwright.script.steps import Condition, Invocation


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


class Watch(Signs, Invocation):
    """A situation, and what to do when it arises."""

    watch_id: Name
    label: Wording = ""
    """What the page calls its flag; by default its id."""
    description: str = ""
    """The situation in a sentence, for the LLM."""
    when: Condition | None = None
    """A condition that also fires the watch, when a reply makes it true."""
    include: list[str] = []
    """YAML files with more phrases, patterns, exceptions, examples and counter-examples."""
    then: Literal["resume", "stop"] = "resume"
    """What becomes of the interview afterwards."""
    stop_if: Condition | None = None
    """A condition on the technique's variables that stops the interview instead of resuming it."""
