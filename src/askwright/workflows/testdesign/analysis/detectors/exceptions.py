"""A rule that allows no exception, and a distant line that seems to make one."""

from collections.abc import Iterator
from itertools import islice

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.openness import is_statement
from askwright.workflows.testdesign.model import Analysis

_RELATED = 0.1
_ENOUGH = 3
_MOST = 2
_MOST_EXAMINED = 100


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Goes by shared words alone, so it finds clashes on any matter, and is less sure of them."""
    absolute = (line for line in corpus.rules if line.gist.find("shapes.absolute"))
    rules = islice(absolute, _MOST_EXAMINED)
    pairs = [(shared, rule, other) for rule in rules for shared, other in _rivals(corpus, rule)]
    closest: dict[Line, Line] = {}
    for _, rule, other in sorted(pairs, key=lambda pair: -pair[0]):
        closest.setdefault(rule, other)
    for rule, other in list(closest.items())[:_MOST]:
        options = (str(rule), str(other))
        words = {"first": options[0], "second": options[1]}
        yield Gap("conflict.exception", other, "suggested", options[0], words, options, rule)


def _rivals(corpus: Corpus, rule: Line) -> Iterator[tuple[int, Line]]:
    """The lines that grant something in the rule's own words, each with the evidence for it."""
    strict = [clause for clause in rule.clauses if clause.find("shapes.restricts")]
    topic = corpus.telling(term for it in strict for term in it.without("sentences.role").terms)
    for other in corpus.sharing(topic, rule, _RELATED):
        apart = other.block is not rule.block and abs(other.position - rule.position) > 1
        if not apart or other.cells or len(other.terms & rule.terms) < 2:
            continue
        signs = sum(bool(other.find(sign)) for sign in ("shapes.grants", "shapes.concedes"))
        evidence = len(other.terms & topic) + signs
        if evidence >= _ENOUGH and is_statement(other) and not other.find("shapes.restricts"):
            yield evidence, other
