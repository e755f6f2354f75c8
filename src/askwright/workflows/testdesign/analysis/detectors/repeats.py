"""Repeated or concurrent submission."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.openness import openness
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Asks once about a race for something scarce, and once about a double submission."""
    for sort in ("race", "double"):
        if any(line.find(f"gaps.{sort}_handled") for line in corpus.rules):
            continue
        found = [
            (line, match) for line in corpus.rules if (match := line.gist.find(f"gaps.{sort}"))
        ]
        found = [
            (line, match)
            for line, match in found
            if not line.find("gaps.forbids") and not line.find("gaps.summary")
        ]
        if found:
            line, match = max(found, key=lambda each: _fitness(each[0]))
            words = {"clause": line[: len(line.gist.text)].clause_at(match.start())}
            yield Gap(f"repeat.{sort}", line, "suggested", words=words)


def _fitness(line: Line) -> tuple[bool, float]:
    """The line to quote is the one that takes the stock, or else the one that settles least."""
    return bool(line.find("gaps.takes_stock")), openness(line)
