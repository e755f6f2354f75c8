"""Runs the recogniser of one type, in each language of a reply."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from askwright.language import detect, fold, languages_in
from askwright.reading.reply import Reply
from askwright.reading.spans import blanked
from askwright.reading.values.dates import Dates, direction_in
from askwright.reading.values.durations import find_durations
from askwright.reading.values.elapsed import find_elapsed, find_intervals
from askwright.reading.values.emails import find_emails
from askwright.reading.values.found import Direction, Found, Kind, longest
from askwright.reading.values.numbers import find_numbers
from askwright.reading.values.times import find_times
from askwright.reading.values.vocabulary import Vocabulary, vocabulary

_SUFFIX = regex.compile(r"(?<=\d)[a-z](?![a-z])")


def find_values(
    reply: Reply, type: Kind, *, prefer: Direction | None = None, question: str = ""
) -> list[Found]:
    """The values of one type, in order and not overlapping. Those of other types may overlap them.

    `prefer` says on which side of today a partial date lies. Without it the wording of the reply
    decides, then that of the question, and failing both it lies ahead.
    """
    if type == "email":
        return find_emails(reply.folded)
    # A reply without words, such as "12/1" or "3w", follows the conventions of the question.
    texts = reply.text, _SUFFIX.sub("", reply.folded)
    asked_in = detect(question, reply.language)
    languages = dict.fromkeys(each for text in texts for each in languages_in(text, asked_in))
    return longest(
        found
        for words in map(vocabulary, languages)
        for found in _doubted(_find(reply, type, words, prefer, fold(question)), reply, words)
    )


def _doubted(values: list[Found], reply: Reply, words: Vocabulary) -> Iterator[Found]:
    """A value is a guess if the words beside it bear on it and were not read: "30 odd"."""
    unread = blanked(reply.folded, ((found.start, found.end) for found in values))
    for found in values:
        before = words.before(f"unread_before_{found.type}", unread, found.start)
        after = words.after(f"unread_after_{found.type}", unread, found.end)
        yield replace(found, sure=False) if before or after else found


def _find(
    reply: Reply, type: Kind, words: Vocabulary, prefer: Direction | None, question: str
) -> list[Found]:
    text = reply.folded
    if type == "number":
        return find_numbers(reply, words)
    if type == "duration":
        return (
            find_durations(text, words)
            or find_elapsed(text, words, reply.today, question)
            or find_intervals(text, words, reply.today)
        )
    if type == "time":
        return find_times(text, words, question)
    direction = prefer or direction_in(text) or direction_in(question) or "future"
    return Dates(words, reply.today, direction).find(text)
