"""An action with no permitted role, or a hand-over to nobody."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Level


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Sentences that leave out who acts, or who receives."""
    for line in corpus.rules:
        gist = line.gist
        if match := gist.find("gaps.hand_over"):
            if not _named(corpus, line, line.part(match, "act"), "gaps.recipient"):
                clause = line.clause_at(match.start()).text
                yield Gap(
                    "role.recipient", line, "suggested", clause, {"act": line.part(match, "act")}
                )
        elif match := gist.find("gaps.somebody"):
            yield Gap("role.unnamed", line, "suggested", line.part(match).text, {"line": line})
        elif (match := gist.find("gaps.agentless")) and len(analysis.actors) > 0:
            act = line.part(match, "act")
            told = line.find("sentences.role") or line.lead.find("sentences.role")
            if not told and not _named(corpus, line, act, "sentences.role"):
                level: Level = "blocking" if act.find("gaps.weighty") else "suggested"
                clause = line.clause_at(match.start()).text
                yield Gap("role.actor", line, level, clause, options=analysis.actors[:5])


def _named(corpus: Corpus, line: Line, act: Text, rule: str) -> bool:
    others = corpus.sharing(act.terms, line) if act.terms else []
    return any(
        clause.terms >= act.terms and clause.find(rule)
        for other in (line, *others)
        for clause in other.clauses
    )
