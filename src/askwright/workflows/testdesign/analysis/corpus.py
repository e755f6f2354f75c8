"""All the sentences of the material, indexed so that "is this said elsewhere?" is cheap."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import dropwhile, groupby

from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.model import Source

# Looking only at the nearest uses of a word keeps the whole analysis linear.
_NEAREST = 20
_SAME = 0.7


class Corpus:
    """The lines, by position and by term."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.rules = [line for line in lines if line.zone == "rules"]
        self._uses: defaultdict[str, list[int]] = defaultdict(list)
        self._by_quote: dict[tuple[str, str, str], Line] = {}
        for position, line in enumerate(lines):
            line.position = position
            self._by_quote[line.source.material, line.source.place, line.text] = line
            for term in line.terms:
                self._uses[term].append(position)

    @cached_property
    def introductions(self) -> set[Line]:
        """Each sentence that stands alone above a material's sections and says who uses it."""
        found = set()
        for _, group in groupby(self.lines, lambda line: line.source.material):
            told = dropwhile(lambda line: line.zone != "rules", lines := list(group))
            first, *rest = [line for line in told if line.zone == "rules" or _heads(line)] or lines
            above = [line for line in lines[: first.position - lines[0].position] if _heads(line)]
            # Under a heading like the next one, it is a section's only rule.
            on_top = rest and all(each.text in rest[0].block.section for each in above)
            if on_top and len(above) <= 1 and _heads(rest[0]) and _only_introduces(first):
                found.add(first)
        return found

    def line_of(self, source: Source) -> Line:
        """The line that an item came from."""
        return self._by_quote[source.material, source.place, source.quote]

    def sharing(self, terms: Iterable[str], line: Line, share: float = 1) -> list[Line]:
        """The other lines that have at least this share of the terms, in order."""
        wanted = frozenset(terms)
        near: set[int] = set()
        for term in wanted:
            uses = self._uses.get(term, [])
            at = bisect_left(uses, line.position)
            near.update(uses[max(0, at - _NEAREST) : at + _NEAREST])
        others = (self.lines[at] for at in sorted(near) if at != line.position)
        return [other for other in others if len(other.terms & wanted) >= share * len(wanted)]

    def around(self, line: Line, reach: int = 2) -> list[Line]:
        """The line and its neighbours of the same feature."""
        near = self.lines[max(0, line.position - reach) : line.position + reach + 1]
        return [other for other in near if other.feature == line.feature]

    @staticmethod
    def companions(one: Line, other: Line) -> bool:
        """Whether two lines stand together and differ enough to be two cases of one rule."""
        together = one.block is other.block or abs(one.position - other.position) == 1
        return together and len(one.terms & other.terms) < _SAME * len(one.terms | other.terms)

    def telling(self, terms: Iterable[str]) -> frozenset[str]:
        """Those of the terms that are not all over the material."""
        most = max(5, len(self.lines) // 5)
        return frozenset(term for term in terms if len(self._uses.get(term, ())) <= most)


def _heads(line: Line) -> bool:
    return line.block.kind == "heading"


def _only_introduces(line: Line) -> bool:
    rules = ("limits.digit", "sentences.binding", "sentences.if", "sentences.result")
    plain = line.block.kind == "paragraph" and len(line.clauses) == 1 and not line.quotations
    return plain and bool(line.opens("sentences.introduces")) and not any(map(line.find, rules))
