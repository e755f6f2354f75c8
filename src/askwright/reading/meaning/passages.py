"""Cuts a reply into pieces that the encoder can judge. In a long text one sentence is drowned."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from askwright.reading.meaning.stance import Span, clauses, sentences
from askwright.reading.reply import Reply

_LONGEST_BYTES = 150  # about 30 words of English, or 50 characters of Chinese
_SHORTEST_BYTES = 12


def passages(reply: Reply) -> Iterator[Span]:
    """Each sentence, a long one in parts; then a short reply as a whole."""
    spans = sentences(reply)
    for start, end in spans:
        if _is_short(reply.text[start:end]):
            yield start, end
        else:
            for first, last in _parts(replace(reply, text=reply.text[start:end])):
                yield start + first, start + last
    if len(spans) > 1 and _is_short(reply.text):
        yield spans[0][0], spans[-1][1]


def excerpts(reply: Reply) -> list[Span]:
    """Each clause and each two in a row, unless it is a passage or too short to mean much."""
    whole, single = set(passages(reply)), clauses(reply)
    spans = [*single, *((first[0], last[1]) for first, last in pairwise(single))]
    texts = ((span, reply.text[slice(*span)]) for span in spans if span not in whole)
    return [span for span, text in texts if _SHORTEST_BYTES <= _size(text) <= _LONGEST_BYTES]


def _parts(sentence: Reply) -> Iterator[Span]:
    """Each clause, or where there is no punctuation to go by, overlapping stretches."""
    for start, end in clauses(sentence):
        clause = sentence.text[start:end]
        width = _LONGEST_BYTES * len(clause) // _size(clause)
        for first in range(start, max(end - width // 2, start + 1), width // 2):
            yield first, min(first + width, end)


def _is_short(text: str) -> bool:
    return _size(text) <= _LONGEST_BYTES


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
