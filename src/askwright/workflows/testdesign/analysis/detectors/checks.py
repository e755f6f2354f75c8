"""A check that cannot fail, or a branch that leads nowhere."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import Analysis, Level


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Steps that validate with no branch for failing, and branches with no outcome."""
    branches = {(flow.parent, flow.at_step) for flow in analysis.flows if flow.parent}
    for flow in analysis.flows:
        if flow.at_step and not flow.steps:
            level: Level = "blocking" if flow.kind == "failure" else "suggested"
            line = corpus.line_of(flow.source)
            yield Gap("otherwise.branch", line, level, flow.trigger, {"flow": flow.parent})
        for at, step in enumerate(flow.steps if flow.kind == "main" else (), 1):
            line = corpus.line_of(step.source)
            if (flow.name, at) in branches or not (match := line.gist.find("gaps.check")):
                continue
            near = [other for other in corpus.around(line, 1) if other.position >= line.position]
            checked = line.part(match, "what")
            elsewhere = corpus.sharing(checked.terms, line, 0.5)
            told = [*near, *(other for other in elsewhere if other.feature == line.feature)]
            if not any(other.find("gaps.failure") for other in told):
                yield Gap("otherwise.check", line, "suggested", checked.text, {"step": step.text})
