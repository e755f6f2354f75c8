"""One statement keeps an action to some, and another opens it to others."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """ "Only a manager can cancel" against "a customer can cancel", whatever the verb."""
    for line in corpus.rules:
        if not (only := line.gist.find("opposites.only")):
            continue
        holder, act = line.part(only, "who"), line.part(only, "act")
        for other in corpus.sharing(act.terms, line) if act.terms else ():
            if other.zone == "rules" and (rival := _opened(line, holder, act, other)):
                options = (rival.text, line.clause_at(only.start()).text)
                words = {"first": options[0], "second": options[1]}
                yield Gap("conflict.rules", line, "blocking", options[0], words, options, other)
                break


def _opened(line: Line, holder: Text, act: Text, other: Line) -> Text | None:
    """The clause of the other line that lets somebody else do the same."""
    everybody = other.find("opposites.everybody")
    for match in other.gist.find_all("opposites.open_to"):
        who, does = other.part(match, "who"), other.part(match, "act")
        if not (does.terms & act.terms or everybody) or other.clause_at(match.start()).find(
            "opposites.only"
        ):
            continue
        same_thing = (line.terms & other.terms) - act.terms - who.terms - holder.terms
        others = who.find("sentences.role") and not holder.terms & other.terms
        if everybody or (
            others and len(same_thing) >= min(2, len(line.clauses[0].terms) - 3) and same_thing
        ):
            return other.clause_at(match.start())
    return None
