"""TBD and its kin."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Match
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Lines that say of themselves that they are not finished."""
    states = {state.name.casefold() for state in analysis.states}
    for line in corpus.lines:
        if line.zone in ("excluded", "background"):
            continue
        marks = line.unquoted.find_all("gaps.placeholder")
        if match := next((each for each in marks if each[0] not in states), None):
            yield _gap(line, match)
        elif match := line.unquoted.find("gaps.deferral"):
            asked = corpus.lines[line.position - 1]
            topic = asked if line.position and asked.find("sentences.asks") else line
            yield Gap(
                "placeholder.deferred", line, "blocking", str(topic), {"mark": line.part(match)}
            )
        elif line.zone == "rules" and line.unquoted.find("gaps.open_question"):
            yield Gap("placeholder.question", line, "suggested", str(line))


def _gap(line: Line, match: Match) -> Gap:
    start, _ = line.clause_span(match.start())
    topic = line[start : match.start()].without("gaps.before_placeholder")
    if line.block.cells and not topic.terms:
        topic = line.cell("fields.name_column") or line.cells[0][1]
    words = {"mark": line.part(match), "line": line}
    if not topic.terms or topic.find("gaps.verb"):
        return Gap("placeholder.unnamed", line, "blocking", str(line), words)
    return Gap("placeholder.named", line, "blocking", topic.text, words)
