"""A reference to something that is not there."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis

_MOST_HEADINGS = 500


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Sections, appendices and other documents that a rule leans on and the material lacks."""
    labels = {label for line in corpus.lines for label in _labels(line)}
    headings = [line.terms for line in corpus.lines if line.zone == "label"][:_MOST_HEADINGS]
    headings += [Text(name, analysis.language).terms for name in analysis.materials]
    for line in corpus.rules:
        if match := line.gist.find("gaps.numbered_reference"):
            if match["label"].rstrip(".") not in labels:
                yield Gap("reference.numbered", line, "blocking", line.part(match, "what").text)
        elif match := line.find("gaps.named_reference"):
            name = line.part(match, "what")
            terms = name.without("gaps.reference_filler").terms
            if not any(terms and terms <= heading for heading in headings):
                words = {"clause": line.clause_at(match.start())}
                yield Gap("reference.named", line, "suggested", name.text, words)


def _labels(line: Line) -> Iterator[str]:
    """The numbers and ids that a line goes by."""
    yield line.marker.lower().strip(".):#")
    opening = line.opens("gaps.own_label")
    if opening and (
        line.zone == "label"
        or not line.opens("gaps.numbered_reference")
        or line.opens("gaps.caption")
    ):
        yield opening["label"].rstrip(".")
