"""A change to something that is already in use, with no word on what follows."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Edits and removals whose effect on existing work is not stated."""
    for line in corpus.rules:
        gist = line.gist
        late, removal = gist.find("gaps.late_change"), gist.find("gaps.removal")
        if not (late or removal) or gist.find("gaps.forbids"):
            continue
        if any(other.find("gaps.effect") for other in corpus.around(line, 1)):
            continue
        if late:
            yield Gap("effect.change", line, "suggested", str(line))
        else:
            thing = line.part(removal, "what").text
            yield Gap("effect.removal", line, "suggested", thing, {"phrase": line.part(removal)})
