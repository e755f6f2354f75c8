"""A check that cannot fail, or a branch that leads nowhere."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Level


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Checks with no word on failing, in a flow or by the system, and branches with no outcome."""
    branches = {(flow.parent, flow.at_step) for flow in analysis.flows if flow.parent}
    has_branch: dict[Line, bool] = {}
    for flow in analysis.flows:
        if flow.at_step and not flow.steps:
            level: Level = "blocking" if flow.kind == "failure" else "suggested"
            line = corpus.line_of(flow.source)
            yield Gap("otherwise.branch", line, level, flow.trigger, {"flow": flow.parent})
        for at, step in enumerate(flow.steps, 1):
            is_covered = flow.kind != "main" or (flow.name, at) in branches
            has_branch[corpus.line_of(step.source)] = is_covered
    for line in corpus.rules:
        if has_branch.get(line, not line.opens("sentences.system_acts")):
            continue
        checked = line.part(line.gist.find("gaps.check"), "what")
        if checked and not _can_fail(corpus, line, checked):
            yield Gap("otherwise.check", line, "suggested", checked.text, {"step": line})


def _can_fail(corpus: Corpus, line: Line, checked: Text) -> bool:
    near = [other for other in corpus.around(line, 1) if other.position >= line.position]
    elsewhere = corpus.sharing(checked.terms, line, 0.5)
    told = [*near, *(other for other in elsewhere if other.feature == line.feature)]
    return any(other.find("gaps.failure") for other in told)
