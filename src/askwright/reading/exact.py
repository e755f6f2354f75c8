"""Replies that need no understanding: a slash command, a choice, its number, a bare number."""

from collections.abc import Sequence
from typing import cast, get_args

import regex

from askwright.language import fold, say
from askwright.reading.commands import Answer, Chosen, Command, Request, Said, Wish
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.reply import Reply
from askwright.script.outputs import Choice, Output

_SLASH_WISHES = set(get_args(Wish)) - {"aside", "wait"}
_SLASH_COMMAND = regex.compile(r"/\s?(\w+)")
_INTEGER = regex.compile(r"0|[1-9][0-9]{0,17}")
_TRAILING = " .!)。"


def choices_for(expectation: Expectation, language: str) -> Sequence[Choice]:
    """The choices to show with a question."""
    if expectation.choices:
        return [Choice(value=label) for label in expectation.choices]
    slot = _sole_slot(expectation)
    if slot and slot.output.type == "boolean":
        return [Choice(value=word == "yes", label=say(language, word)) for word in ("yes", "no")]
    return slot.output.choices if slot and slot.output.type == "choice" else []


def can_be_numbered(labels: Sequence[str]) -> bool:
    """Among choices such as 2, 4 and 8, the reply "2" cannot also mean the second."""
    return not any(label.strip().isdecimal() for label in labels)


def read_exact(reply: Reply, expectation: Expectation) -> list[Command] | None:
    """The commands of a reply in an exact form, else None."""
    words, text = reply.folded.strip().rstrip(_TRAILING), reply.text.strip()
    if (slash := _SLASH_COMMAND.fullmatch(words)) and slash[1] in _SLASH_WISHES:
        return [Request(wish=cast(Wish, slash[1]), quote=text)]
    choices = choices_for(expectation, reply.language)
    index = _picked(words, choices, reply.language)
    if not expectation.slots:
        if index is not None:
            return [Chosen(index=index, quote=text)]
        return None if text else [Said()]
    if not text:
        return []
    if not (slot := _sole_slot(expectation)):
        return None
    if index is not None:
        return [Answer(name=slot.name, at=slot.at, value=choices[index].value, quote=text)]
    if slot.output.type in ("integer", "number") and _INTEGER.fullmatch(words):
        return [Answer(name=slot.name, at=slot.at, value=int(words), quote=text)]
    return None


def read_offer(reply: Reply, labels: Sequence[str]) -> int | None:
    """Which of the offered meanings the reply picks. The last one turns them all down."""
    from askwright.reading.answers import read_value
    from askwright.reading.yes_no import plain_yes_no

    choices = [Choice(value=label) for label in labels]
    index = _picked(reply.folded.strip().rstrip(_TRAILING), choices, reply.language)
    if index is not None:
        return index
    agrees = plain_yes_no(reply)
    if agrees is False:
        return len(labels) - 1
    if len(labels) == 2:
        return 0 if agrees else None
    named = read_value(reply, Slot(Output(get="meaning", type="choice", choices=choices)))
    return list(labels).index(named.value) if isinstance(named, Answer) else None


def _sole_slot(expectation: Expectation) -> Slot | None:
    slots = expectation.slots
    return slots[0] if len(slots) == 1 or (slots and expectation.focused) else None


def _picked(words: str, choices: Sequence[Choice], language: str) -> int | None:
    for index, choice in enumerate(choices):
        if words in (fold(spelling).rstrip(_TRAILING) for spelling in choice.spellings):
            return index
    if _INTEGER.fullmatch(words) and 1 <= int(words) <= len(choices):
        return int(words) - 1 if can_be_numbered([c.shown(language) for c in choices]) else None
    return None
