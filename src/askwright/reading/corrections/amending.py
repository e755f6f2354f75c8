"""Changes a part of an earlier answer: the 3 of "about 3 months", or a misspelt word."""

from dataclasses import replace
from difflib import get_close_matches

import regex

from askwright.reading.corrections.new_values import Proposal, is_all, loosely
from askwright.reading.expectation import Slot
from askwright.reading.reply import Reply
from askwright.reading.values import Found, find_values
from askwright.reading.values.found import Kind

_KINDS: tuple[Kind, ...] = ("duration", "date", "time")
_LONGEST_ANSWER = 500
_WORD = regex.compile(r"\p{Latin}{4,}")
_FIGURE = regex.compile(r"\d+")
_NEARLY = 0.8


def amended(old: Reply, new: Reply, slot: Slot) -> Proposal | None:
    """For "6 months, not 3": the answer with the one value that has a 3 in it replaced."""
    said = _wording(slot, new)
    for kind in (each for each in _KINDS if slot.output.type in ("text", each)):
        values, fresh = find_values(said, kind), find_values(new, kind)
        for value in values:
            if len(fresh) == 1 and _is_meant(old, said, value, fresh[0]):
                return _spliced(said, value, _words(new, fresh[0]), slot)
    return _with_word(old.text, new.text, slot) if _WORD.fullmatch(new.text) else None


def spelt_anew(reply: Reply, slot: Slot) -> Proposal | None:
    """For "sorry, Whitlock with a c": the name, with the word that is nearly that one replaced."""
    held = _WORD.findall(str(slot.value))
    for word in _WORD.findall(reply.text):
        if close := get_close_matches(word, held, 1, _NEARLY):
            return _with_word(close[0], word, slot)
    return None


def restated(new: Reply, slot: Slot) -> Proposal | None:
    """For "I meant 6 months": an open answer with its only duration, date or time replaced."""
    said = _wording(slot, new)
    for kind in _KINDS if slot.output.type == "text" else ():
        values, fresh = find_values(said, kind), find_values(new, kind)
        if len(values) == len(fresh) == 1 and is_all(new, fresh[0]) and fresh[0].sure:
            proposal = _spliced(said, values[0], _words(new, fresh[0]), slot)
            return proposal and replace(proposal, sure=False)
    return None


def renumbered(new: Reply, slot: Slot) -> Proposal | None:
    """For "sorry, 21 Mill Lane": an open answer that has these words with another figure."""
    around = _FIGURE.split(new.text)
    if slot.output.type != "text" or len(around) < 2 or not any(around):
        return None
    shape = _FIGURE.pattern.join(map(regex.escape, around))
    value, count = regex.subn(f"(?i){shape}", lambda _: new.text, _wording(slot, new).text)
    return Proposal(slot, (value,)) if count == 1 else None


def _with_word(old: str, new: str, slot: Slot) -> Proposal | None:
    """A name or an e-mail address with one of its words replaced."""
    if slot.output.type not in ("phrase", "email"):
        return None
    value, count = regex.subn(rf"(?i)\b{regex.escape(old)}\b", lambda _: new, str(slot.value))
    return Proposal(slot, (value,)) if count == 1 else None


def _wording(slot: Slot, like: Reply) -> Reply:
    text = str(slot.value) if slot.output.type == "text" else slot.quote
    return replace(like, text=text if len(text) <= _LONGEST_ANSWER else "")


def _is_meant(old: Reply, said: Reply, value: Found, fresh: Found) -> bool:
    """Whether the old words are the value, or its bare number beside a new one of its unit."""
    if any(each.values == value.values for each in find_values(old, value.type)):
        return True
    bare = [each.values for each in find_values(old, "number") if is_all(old, each)]
    within = find_values(replace(said, text=_words(said, value)), "number")
    same_unit = value.type != "duration" or value.unit == fresh.unit
    return same_unit and any(each.values in bare for each in within)


def _spliced(said: Reply, value: Found, words: str, slot: Slot) -> Proposal | None:
    if slot.output.type == "text":
        words = said.text[: value.start] + words + said.text[value.end :]
    return loosely(replace(said, text=words), slot)


def _words(reply: Reply, value: Found) -> str:
    return reply.text[value.start : value.end].strip()
