"""An outside call, a payment or an upload with no failure or time-out path."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Level

_SORTS: tuple[tuple[str, Level], ...] = (
    ("service", "blocking"),
    ("payment", "blocking"),
    ("device", "suggested"),
    ("import", "suggested"),
    ("upload", "suggested"),
    ("message", "optional"),
)


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Asks once about each outside party that is never said to fail."""
    failing = [line for line in corpus.rules if line.find("gaps.failure")]
    handled = {sort for sort, _ in _SORTS for line in failing if line.find(f"gaps.{sort}_topic")}
    branches = {(flow.parent, flow.at_step) for flow in analysis.flows if flow.kind == "failure"}
    covered = {
        step.source.requirement
        for flow in analysis.flows
        for at, step in enumerate(flow.steps, 1)
        if (flow.name, at) in branches
    }
    itself = Text(analysis.sut, analysis.language).terms
    for line in corpus.rules:
        for sort, level in _SORTS:
            match = line.gist.find(f"gaps.{sort}")
            if not match or line.find("gaps.failure") or line.source.requirement in covered:
                continue
            party = line.part(match, "party")
            if party.terms and party.terms <= itself:
                break
            if sort not in handled and not _fails(corpus, line, party):
                about = party.text if sort in ("service", "device") else ""
                words = {"clause": line.clause_at(match.start())}
                yield Gap(f"failure.{sort}", line, level, about, words)
            break


def _fails(corpus: Corpus, line: Line, party: Text) -> bool:
    terms = party.without("gaps.party_kind").terms or party.terms
    named = corpus.sharing(terms, line, 0.5) if terms else []
    following = [other for other in corpus.around(line, 1) if other.position > line.position]
    return any(other.find("gaps.call_refused") for other in named) or any(
        other.find("gaps.call_fails") for other in following
    )
