"""A period with no starting point, or a day with no time zone."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Deadlines that two testers would count differently."""
    zoned = any(line.find("gaps.time_zone") for line in corpus.lines)
    for line in corpus.rules:
        match = line.gist.find("gaps.period")
        if match and not line.find("gaps.period_start") and not line.block.cells:
            yield Gap("period.start", line, "suggested", line.part(match).text)
        elif not zoned and (match := line.gist.find("gaps.day_edge")):
            zoned = True
            yield Gap("period.zone", line, "optional", line.part(match).text)
