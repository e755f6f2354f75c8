"""Runs the recogniser of one type, in each language of a reply."""

from askwright.language import detect, fold, languages_in
from askwright.reading.reply import Reply
from askwright.reading.values.dates import Dates, direction_in
from askwright.reading.values.durations import find_durations
from askwright.reading.values.elapsed import find_elapsed
from askwright.reading.values.emails import find_emails
from askwright.reading.values.found import Direction, Found, Kind, longest
from askwright.reading.values.numbers import find_numbers
from askwright.reading.values.times import find_times
from askwright.reading.values.vocabulary import Vocabulary, vocabulary


def find_values(
    reply: Reply, type: Kind, *, prefer: Direction | None = None, question: str = ""
) -> list[Found]:
    """The values of one type, in order and not overlapping. Those of other types may overlap them.

    `prefer` says on which side of today a partial date lies. Without it the wording of the reply
    decides, then that of the question, and failing both it lies ahead.
    """
    if type == "email":
        return find_emails(reply.folded)
    # A reply without letters, such as "12/1", follows the conventions of the question.
    languages = languages_in(reply.text, detect(question, reply.language))
    return longest(
        found
        for language in languages
        for found in _find(reply, type, vocabulary(language), prefer, fold(question))
    )


def _find(
    reply: Reply, type: Kind, words: Vocabulary, prefer: Direction | None, question: str
) -> list[Found]:
    text = reply.folded
    if type == "number":
        return find_numbers(reply, words)
    if type == "duration":
        return find_durations(text, words) or find_elapsed(text, words, reply.today, question)
    if type == "time":
        return find_times(text, words, question)
    direction = prefer or direction_in(text) or direction_in(question) or "future"
    return Dates(words, reply.today, direction).find(text)
