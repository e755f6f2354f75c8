"""A rule for one group of cases, with nothing to tell that group by."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Goes by the shape of the sentence, so it needs no list of the words that mark a group."""
    for line in corpus.rules:
        match = None if line.block.cells or line.quotations else line.gist.find("gaps.group")
        if not match or line.find("gaps.plain_fact") or line.story:
            continue
        group, mark = line.part(match, "group"), line.part(match, "mark")
        if mark.terms and not quantities_in(group) and not corpus.sharing(mark.terms, line, 0.6):
            yield Gap("term.group", line, "optional", group.text)
