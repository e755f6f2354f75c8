"""Two reductions that can both apply, with no word on how they combine."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Asks once, at the second reduction. Tiers of one scale cannot both apply."""
    offers = [
        (line, clause)
        for line in corpus.rules
        if line.gist.find("gaps.reduction") and not line.block.cells
        for clause in line.split("gaps.offer_end")
        if clause.find("gaps.reduction")
    ]
    if len(offers) < 2 or any(line.find("gaps.combination") for line in corpus.rules):
        return
    origin, first = offers[0]
    for line, second in offers[1:]:
        if not _scales(first) & _scales(second):
            words = {"first": first, "second": second}
            other = origin if origin is not line else None
            yield Gap("calculation.stacking", line, "blocking", words=words, other=other)
            return


def _scales(offer: Text) -> set[str]:
    """What an offer depends on, where that is a range of something, or a rank."""
    ranks = {"rank"} if offer.find("gaps.rank") else set()
    return ranks | {span.quantity.scale for span in ranges_in(offer)}
