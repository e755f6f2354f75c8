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
    ("charge", "blocking"),
    ("derived", "blocking"),
    ("ranking", "suggested"),
)


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Results that a tester could not work out by hand."""
    rounded = any(line.find("gaps.rounding") for line in corpus.lines)
    for line in corpus.rules:
        gist = line.gist
        sort, level, match = next(
            ((s, lv, m) for s, lv in _SORTS if (m := gist.find(f"gaps.{s}"))),
            ("", "optional", None),
        )
        if match:
            clause = line.clause_at(match.start())
            topic = line.part(match, "what") or line.part(match)
            if not _explained(corpus, line, topic, sort):
                level = "suggested" if line.find("sentences.story") else level
                yield Gap(f"calculation.{sort}", line, level, topic.text, {"clause": clause})
                continue
        if not rounded and (match := gist.find("gaps.fraction")):
            rounded = True
            yield Gap("calculation.rounding", line, "suggested", line.clause_at(match.start()).text)


def _explained(corpus: Corpus, line: Line, topic: Text, sort: str) -> bool:
    rule = "gaps.rate_source" if sort == "conversion" else "gaps.formula"
    if line.find(rule) or line.folded.endswith(":"):
        return True
    others = corpus.sharing(topic.terms, line) if topic.terms else []
    return any(
        other.find(rule) or other.heading.terms >= topic.terms
        for other in others
        if other.find(rule) or other.block.cells
    )
