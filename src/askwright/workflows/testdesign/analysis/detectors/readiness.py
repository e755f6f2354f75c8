"""No system under test, or no flow."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """What the Definition of Ready needs and the material does not give."""
    if not analysis.sut:
        yield Gap("system.missing", None, "blocking")
    if not any(flow.kind == "main" for flow in analysis.flows):
        yield Gap("flow.missing", None, "blocking")
