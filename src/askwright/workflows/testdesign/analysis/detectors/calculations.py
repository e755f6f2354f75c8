"""A calculation with no rate, source or rounding rule."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Level

_SORTS: tuple[tuple[str, Level], ...] = (
    ("conversion", "blocking"),
    ("share", "blocking"),
    ("remainder", "blocking"),
    ("charge", "blocking"),
    ("derived", "blocking"),
    ("ranking", "suggested"),
)
_EXPLAINED_BY = {"conversion": "gaps.rate_source", "remainder": "gaps.leftover"}


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Results that a tester could not work out by hand."""
    rounded = any(line.find("gaps.rounding") for line in corpus.lines)
    for line in corpus.rules:
        if gap := _unexplained(corpus, line):
            yield gap
        elif not rounded and (match := line.gist.find("gaps.fraction")):
            rounded = True
            yield Gap("calculation.rounding", line, "suggested", line.clause_at(match.start()).text)


def _unexplained(corpus: Corpus, line: Line) -> Gap | None:
    for sort, level in _SORTS:
        if match := line.gist.find(f"gaps.{sort}"):
            topic = line.part(match, "what") or line.part(match)
            if _explained(corpus, line, topic, sort):
                return None
            words = {"clause": line.clause_at(match.start())}
            return Gap(f"calculation.{sort}", line, level, topic.text, words)
    return None


def _explained(corpus: Corpus, line: Line, topic: Text, sort: str) -> bool:
    rule = _EXPLAINED_BY.get(sort, "gaps.formula")
    if any(
        clause.find(rule)
        for clause in line.clauses
        if sort != "charge" or clause.terms & topic.terms
    ):
        return True
    others = corpus.sharing(topic.terms, line) if topic.terms else []
    return any(other.find(rule) for other in others)
