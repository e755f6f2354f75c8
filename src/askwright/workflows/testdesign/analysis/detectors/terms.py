"""A deciding term that is never defined."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.ranges import ranges_in
from askwright.workflows.testdesign.analysis.extraction.states import state_key
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Level


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Classes of people or things that get their own treatment, with no test for membership."""
    settled = {state_key(state.name) for state in analysis.states}
    for line in corpus.rules:
        for match in line.gist.find_all("gaps.deciding_term"):
            quality = line.part(match, "quality")
            if quality.terms in settled:
                continue
            settled.add(quality.terms or frozenset([quality.folded]))
            if not any(
                _defines(each, quality) for each in (line, *corpus.sharing(quality.terms, line))
            ):
                level: Level = "blocking" if line.find("gaps.consequence") else "suggested"
                yield Gap("term.undefined", line, level, line.part(match).text)


def _defines(line: Line, quality: Text) -> bool:
    at = line.folded.find(quality.folded)
    if at < 0:
        return False
    if line.zone in ("glossary", "label") or (
        line.block.cells and quality.terms <= line.cells[0][1].terms and ranges_in(line)
    ):
        return True
    before, after = line[:at], line[at + len(quality.text) :]
    return bool(after.opens("gaps.defined_after") or before.find("gaps.defined_before"))
