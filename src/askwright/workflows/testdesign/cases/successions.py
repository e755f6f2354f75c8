"""Rules that put one date or time after another, such as an end after its start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.samples import Datum
from askwright.workflows.testdesign.cases.words import CUES, Words, bare, clauses_of, says
from askwright.workflows.testdesign.model import Field, Requirement

Gap = Literal["well_after", "after", "same", "before"]

_LONGEST_NAME = 40
_MOST_FIELDS = 30


@dataclass(frozen=True)
class Succession:
    """`later` must follow `earlier`. They are names of fields, where a form has such fields."""

    earlier: str
    later: str
    may_coincide: bool
    requirement: Requirement

    def datum(self, gap: Gap, words: Words, *, other: str = "") -> Datum:
        """A value told by its distance from the other one, so that it suits any value of that."""
        return Datum.of(words(f"{self._scale}.{gap}", other=other or self.earlier))

    def usual(self, words: Words) -> tuple[Datum, Datum]:
        """Two values in order that stand on their own."""
        return Datum.of(words(f"{self._scale}.first")), Datum.of(words(f"{self._scale}.second"))

    @property
    def _scale(self) -> str:
        return "by_clock" if says("time_of_day", self.later) else "by_calendar"


def successions(basis: Basis) -> Iterator[Succession]:
    moments = [field for field in basis.fields if says("moment", field.name)]
    in_feature = grouped(moments, lambda field: field.feature)
    in_row = grouped(moments, lambda field: field.source.requirement)
    for requirement in basis.requirements.values():
        if says("compared", requirement.text):
            own, near = in_row[requirement.id], in_feature[requirement.feature][:_MOST_FIELDS]
            row = own[0].name if requirement.kind == "field" and len(own) == 1 else ""
            clauses = clauses_of(requirement.text)
            yield from filter(None, (_read(each, requirement, row, near) for each in clauses))


def _read(
    clause: str, requirement: Requirement, row: str, fields: Sequence[Field]
) -> Succession | None:
    """`row` names the field whose row of a table this is, which needs no subject or "must"."""
    relation = CUES["compared"].search(fold(clause))
    if relation is None or CUES["opener"].match(fold(clause)):
        return None
    left, right = clause[: relation.start()], clause[relation.end() :]
    binding = CUES["binding"].search(fold(left))
    if not (row or binding) or says("figure", left.rpartition("|")[2] + right):
        return None  # "2 days after the start" is a span of time, not an order
    if binding and not CUES["linking"].fullmatch(fold(left[binding.end() :])):
        return None  # "must be shown after" is about something else
    first = row or _moment(left[: binding.start() if binding else 0], fields)
    second = _moment(right.partition("|")[0], fields)
    if not (first and second) or first == second:
        return None
    # "Not before" turns the order round, and lets the two coincide.
    is_negated = says("negation", left[binding.start() if binding else -len("not ") :])
    if says("follows", relation[0]) == is_negated:
        first, second = second, first
    return Succession(second, first, is_negated != says("or_same", relation[0]), requirement)


def _moment(text: str, fields: Sequence[Field]) -> str:
    """The date or time that the words name: a field, or else the words themselves."""
    named = [field.name for field in fields if fold(field.name) in fold(text)]
    article = CUES["article"].match(fold(text.strip()))
    name = max(named, key=len, default=bare(text.strip()[article.end() if article else 0 :]))
    return name if says("moment", name) and len(name) <= _LONGEST_NAME else ""
