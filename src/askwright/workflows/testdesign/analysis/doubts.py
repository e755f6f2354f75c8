"""Gaps found by looser evidence: a sentence that reads as open, and has a shape that needs more.

Together the two signs need no list of the words of a field. A shape alone is too common to ask
about, and of a rule that only reads as open, all that can be asked is an example.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from askwright.language import fold
from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.openness import is_statement, openness
from askwright.workflows.testdesign.analysis.text import likeness
from askwright.workflows.testdesign.model import Analysis, Level, Question

_MOST = 8
_MOST_OF_A_SHAPE = 3
_MOST_EXAMINED = 200
_PLAINLY_OPEN = 1.0
_EXAMPLE = "unstated.example"
_MOST_EXAMPLES = 4
_WANTS_EXAMPLE = 0.6
_RELATED = 0.6
_FULL_STOPS = ".", "。"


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


def doubts_in(corpus: Corpus, analysis: Analysis, asked: Collection[Line | None]) -> Iterator[Gap]:
    """A few questions on the lines that raise none so far, the most open line first."""
    unasked = [
        line
        for line in corpus.rules
        if line not in asked and line not in corpus.introductions and is_statement(line)
    ]
    scores = {line: openness(line.gist) for line in unasked}
    unasked.sort(key=lambda line: -scores[line])
    counts: Counter[str] = Counter()
    shapeless = []
    for line in unasked[:_MOST_EXAMINED]:
        gap = _doubt(corpus, line, scores[line])
        if gap and counts[gap.wording] < _MOST_OF_A_SHAPE and counts.total() < _MOST:
            counts[gap.wording] += 1
            yield gap
        elif not gap and scores[line] >= _WANTS_EXAMPLE:
            shapeless.append(line)
    for line in _bare_rules(shapeless, analysis)[:_MOST_EXAMPLES]:
        yield Gap(_EXAMPLE, line, "optional", str(line), {"line": line})


def is_specific(question: Question) -> bool:
    """False for a request for an example, which must not keep a better question off its line."""
    return not question.key.startswith(_EXAMPLE)


def _bare_rules(lines: list[Line], analysis: Analysis) -> list[Line]:
    """Those that are whole sentences, and have given the model nothing to make a case from."""
    steps = {each.id for each in analysis.requirements if each.kind == "step"}
    sorts = (analysis.limits, analysis.transitions, analysis.states, analysis.fields)
    used = {each.source.requirement for items in sorts for each in items}
    states = [fold(state.name) for state in analysis.states]
    return [
        line
        for line in lines
        if line.source.requirement not in used
        and line.text.rstrip().endswith(_FULL_STOPS)
        and not any(state in fold(line.text) for state in states)
        and not (line.block.marker[:1].isdecimal() and line.source.requirement in steps)
        and not (line.block.cells or line.find("shapes.has_figure") or line.find("shapes.plain"))
    ]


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
