"""A condition with no "otherwise"."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Conditions that let something through, with no word on what is stopped."""
    for condition in analysis.conditions:
        line = corpus.line_of(condition.source)
        tests = [Text(each, line.language) for each in condition.tests]
        outcome = Text(condition.outcome, line.language)
        if condition.otherwise or line.block.cells or outcome.find("gaps.stops"):
            continue
        gate = next((each for each in tests if each.find("gaps.gate")), None)
        if not gate and not line.opens("gaps.plain_if"):
            continue
        test = gate or tests[0]
        if not gate and len(tests) < 2 and not (ranges_in(test) and outcome.find("gaps.benefit")):
            continue
        if not test.find("gaps.contrary") and not _other_side(corpus, line, test):
            yield Gap("otherwise.missing", line, "suggested", test.text, {"outcome": outcome})


def _other_side(corpus: Corpus, line: Line, test: Text) -> bool:
    if line.find("gaps.contrary") and len(line.clauses) > 2:
        return True
    following = [other for other in corpus.around(line, 1) if other.position > line.position]
    if any(
        other.opens("sentences.otherwise") or other.opens("gaps.contrary") for other in following
    ):
        return True
    terms = corpus.telling(test.without("gaps.gate").terms) or test.terms
    others = corpus.sharing(terms, line, 0.5)
    if ranges_in(test):
        return any(ranges_in(other) for other in others) or len(ranges_in(line)) > 1
    return any(other.find("gaps.contrary") for other in others)
