"""Gaps found by looser evidence: a sentence that reads as open, and has a shape that needs more.

Either sign alone is too common to ask about. Together they need no list of the words of a field.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.openness import is_statement, openness
from askwright.workflows.testdesign.analysis.text import likeness
from askwright.workflows.testdesign.model import Level

_MOST = 8
_MOST_OF_A_SHAPE = 3
_MOST_EXAMINED = 200
_PLAINLY_OPEN = 1.0
_RELATED = 0.6


@dataclass(frozen=True)
class _Shape:
    rule: str
    """Its rule in `shapes.toml`. `<rule>_given` shows that what it needs is there."""
    wording: str
    least: float
    """The openness that a line must have: the commoner the shape, the more."""


_SHAPES = (
    _Shape("undecided", "placeholder.undecided", -2.0),
    _Shape("borrowed", "reference.borrowed", -1.5),
    _Shape("judgement", "term.judgement", -1.5),
    _Shape("graded", "vague.degree", -1.5),
    _Shape("split", "edge.split", -3.0),
    _Shape("transfer", "failure.transfer", -1.5),
    _Shape("amount", "calculation.amount", -1.0),
    _Shape("consent", "otherwise.consent", -1.0),
    _Shape("upheaval", "effect.upheaval", -1.2),
    _Shape("halt", "state.no_release", -4.0),
    _Shape("quality", "vague.quality", -0.5),
    _Shape("unowned", "role.unowned", -0.5),
    _Shape("timing", "period.unset", -0.5),
    _Shape("notice", "unstated.notice", 0.0),
    _Shape("entry", "input.entry", -0.5),
    _Shape("group", "term.group", 0.0),
)


def doubts_in(corpus: Corpus, asked: Collection[Line | None]) -> Iterator[Gap]:
    """A few questions on the lines that raise none so far, the most open line first."""
    unasked = [line for line in corpus.rules if line not in asked and is_statement(line)]
    scores = {line: openness(line.gist) for line in unasked}
    unasked.sort(key=lambda line: -scores[line])
    counts: Counter[str] = Counter()
    for line in unasked[:_MOST_EXAMINED]:
        gap = _doubt(corpus, line, scores[line])
        if gap and counts[gap.wording] < _MOST_OF_A_SHAPE and counts.total() < _MOST:
            counts[gap.wording] += 1
            yield gap


def _doubt(corpus: Corpus, line: Line, score: float) -> Gap | None:
    level: Level = "suggested" if score >= _PLAINLY_OPEN else "optional"
    for shape in _SHAPES:
        match = line.gist.find(f"shapes.{shape.rule}") if score >= shape.least else None
        if not match or line[: match.start()].find("vague.denied"):
            continue
        phrase = line.part(match)
        clause = line.clause_at(match.start()).without("shapes.filler")
        topic = corpus.telling((phrase if len(phrase.terms) > 2 else clause).terms)
        if not _given(corpus, line, topic, f"shapes.{shape.rule}_given"):
            words = {"phrase": phrase, "clause": clause, "line": line.without("shapes.filler")}
            return Gap(shape.wording, line, level, clause.text, words)
    return None


def _given(corpus: Corpus, line: Line, topic: frozenset[str], rule: str) -> bool:
    """Whether the line, a neighbour or another line on the same topic has the answer."""
    related = corpus.sharing(topic, line, _RELATED) if len(topic) > 1 else []
    beside = [
        other
        for other in corpus.around(line, 1)
        if likeness(other.terms, topic) >= _RELATED
        or (other.position > line.position and other.opens("shapes.goes_on"))
    ]
    return any(other.find(rule) for other in (line, *beside, *related))
