"""What kind of yes/no question was asked, and which way a reply leans."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from askwright.language import Grammar
from askwright.reading.phrasing import clause_texts, respelled
from askwright.reading.reply import Reply

_LONGEST = 400


class Leaning(NamedTuple):
    """A yes or a no, and how far its grounds can be trusted."""

    value: bool
    confidence: float

    def at_most(self, confidence: float) -> "Leaning":
        return Leaning(self.value, min(self.confidence, confidence))


STATED = 0.97
IMPLIED = 0.85
DOUBTFUL = 0.6


@dataclass(frozen=True)
class Question:
    """The part of a message that asks for a yes or a no."""

    text: str
    grammar: Grammar

    def has(self, rule: str) -> bool:
        return bool(self.grammar[rule].search(self.text))

    @property
    def welcomes_approval(self) -> bool:
        """Whether "great" means yes. To "Do you have trouble sleeping?" it does not."""
        inviting = not self.text or self.has("offer") or self.has("taste")
        return inviting and not self.is_inverted

    @property
    def is_inverted(self) -> bool:
        """Whether good news may be a no, and bad news a yes."""
        return self.has("trouble") or self.has("objection") or self.has("negative_question")


@lru_cache(maxsize=64)
def question_in(message: str, language: str) -> Question:
    """The last clause of the message that is worded as a yes/no question, or else its last."""
    asked = respelled(Reply(message[-_LONGEST:], language))
    grammar = asked.grammar("yes_no")
    parts = [
        part.strip(" ?")
        for clause in clause_texts(asked)
        for part in grammar["next_question"].sub("\n", clause).split("\n")
    ]
    polar = [part for part in parts if grammar["polar"].search(part)]
    return Question((polar or parts or [""])[-1], grammar)
