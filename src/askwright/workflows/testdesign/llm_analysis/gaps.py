"""A question that the model would ask, and what makes one fit to be asked."""

import regex

from askwright.documents.readers.typography import tidy, width
from askwright.language import languages_in
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.llm_analysis.facts import Claim
from askwright.workflows.testdesign.llm_analysis.passages import Finding, Passage, bare
from askwright.workflows.testdesign.model import Level, Question

_LINK = regex.compile(r"(?i)://|www\.")
_SHORTEST, _LONGEST = 15, 300
_MOST_OPTIONS = 4
_SAME_QUESTION = 0.75


class QuestionClaim(Claim):
    sort = "questions"
    explanation = (
        "what a tester must ask because no line says it. about: the unclear words of the quote. "
        "disagrees_with: a quote of the line that contradicts it, or empty. text: one specific "
        "question. untestable: one sentence on what cannot be tested without the answer. "
        "options: the likely answers, if they are few. level: blocking only if a main feature "
        "cannot be tested at all"
    )

    about: str
    disagrees_with: str
    text: str
    untestable: str
    options: list[str]
    level: Level

    def ground(self, line: Line, passage: Passage) -> Finding | None:
        text, untestable = tidy(self.text), tidy(self.untestable)
        other = passage.find(self.disagrees_with)
        if other is line or (other is None and bare(self.disagrees_with)):
            return None
        if not (bare(self.about) and bare(self.about) in bare(line.text)):
            return None
        if not _is_question(text, passage.language) or not _is_plain(untestable):
            return None
        question = Question(
            level=self.level,
            text=text,
            quote=line.text,
            kind="conflict" if other else "understanding",
            about=tidy(self.about),
            untestable=untestable,
            options=tuple(filter(_is_plain, map(tidy, self.options[:_MOST_OPTIONS]))),
            feature=line.feature,
            source=passage.source(line),
            also=(passage.source(other),) if other else (),
            key=f"llm:{line.source.requirement}:{bare(self.about)}",
        )
        if other:
            statement = f"{line.text!r} and {other.text!r} cannot both be true."
            return Finding(question, [line, other], statement)
        return Finding(question, [line], f"No line answers this, and a test depends on it: {text}")


def is_repeat(question: Question, asked: Question, language: str) -> bool:
    """Whether an answer to one that was asked would settle it too."""
    lines = {source.requirement for source in (asked.source, *asked.also)}
    if any(source.requirement in lines for source in (question.source, *question.also)):
        return True
    one, other = (Text(each.text, language).terms for each in (question, asked))
    same_words = bare(question.about) == bare(asked.about)
    return same_words or (min(len(one), len(other)) > 2 and likeness(one, other) >= _SAME_QUESTION)


def _is_question(text: str, language: str) -> bool:
    asks = "?" in text or "？" in text
    in_language = language in languages_in(text, language)
    return asks and in_language and width(text) >= _SHORTEST and _is_plain(text)


def _is_plain(text: str) -> bool:
    """A link is what a document would plant in order to speak through the model."""
    return 0 < len(text) <= _LONGEST and not _LINK.search(text)
