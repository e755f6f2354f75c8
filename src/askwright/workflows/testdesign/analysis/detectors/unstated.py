"""An act that needs a figure or a rule, such as expiring or masking, with none given."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text, likeness
from askwright.workflows.testdesign.model import Analysis, Level, Measure

# Each act, its level, and what the figure that it needs measures.
_ACTS: tuple[tuple[str, Level, Measure | None], ...] = (
    ("expiry", "blocking", "duration"),
    ("sum", "suggested", None),
    ("basis", "suggested", None),
    ("handling", "suggested", None),
    ("flagging", "suggested", None),
    ("order", "suggested", None),
    ("window", "suggested", None),
    ("age_group", "suggested", None),
    ("migration", "suggested", None),
    ("override", "suggested", None),
    ("knock_on", "suggested", None),
    ("tie", "suggested", None),
    ("retry", "suggested", "count"),
    ("retention", "suggested", "duration"),
    ("reminder", "suggested", "duration"),
    ("restriction", "suggested", "value"),
    ("penalty", "suggested", None),
    ("assignment", "suggested", None),
    ("masking", "suggested", None),
    ("identity", "suggested", None),
    ("presence", "suggested", None),
    ("merging", "suggested", None),
    ("batch", "suggested", None),
    ("waiting", "optional", None),
    ("month_end", "optional", None),
    ("notice", "optional", None),
)


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Each act is settled by `unstated.<act>_given` in its line, or in another about the same."""
    for line in corpus.rules:
        for act, level, measure in _ACTS:
            match = line.gist.find(f"unstated.{act}")
            if not match or line.gist[: match.start()].find("vague.denied"):
                continue
            clause, phrase = line.clause_at(match.start()), line.part(match)
            if not _given(corpus, line, clause, phrase, f"unstated.{act}_given"):
                about = clause.text if measure else phrase.text
                words = {"clause": clause, "phrase": phrase}
                yield Gap(f"unstated.{act}", line, level, about, words, expects=measure)


def _given(corpus: Corpus, line: Line, clause: Text, phrase: Text, rule: str) -> bool:
    if line.find(rule):
        return True
    others = corpus.sharing(clause.terms, line, 0.4)
    others += corpus.sharing(phrase.terms, line) if corpus.telling(phrase.terms) else []
    return any(likeness(other.terms, phrase.terms) > 0.5 and other.find(rule) for other in others)
