"""Pairwise combinations: every option of a form meets every option of each other field."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from allpairspy import AllPairs

from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.forms import Form, Forms
from askwright.workflows.testdesign.cases.samples import Datum, file_named
from askwright.workflows.testdesign.model import Field
from askwright.workflows.testdesign.plan import Case

_MOST_FACTORS = 8
_MOST_OPTIONS = 8

Row = tuple[int, ...]


def pairwise(basis: Basis, forms: Forms) -> Iterator[Case]:
    for form in forms.all:
        factors = [field for field in form.fields if len(_options(form, field)) > 1]
        for start in range(0, len(factors), _MOST_FACTORS):
            yield from _combinations(form, factors[start : start + _MOST_FACTORS])


def covering_rows(sizes: Sequence[int]) -> list[Row]:
    """Rows of option numbers in which every pair of options occurs."""
    if len(sizes) == 1:
        return [(option,) for option in range(sizes[0])]
    rows: list[Row] = [tuple(row) for row in AllPairs([list(range(size)) for size in sizes])]
    # The library stops at the first row that adds nothing, which can leave pairs out.
    for first, second in combinations(range(len(sizes)), 2):
        met = {(row[first], row[second]) for row in rows}
        for pair in product(range(sizes[first]), range(sizes[second])):
            if pair not in met:
                chosen = dict(zip((first, second), pair, strict=True))
                rows.append(tuple(chosen.get(n, len(rows) % size) for n, size in enumerate(sizes)))
    return rows


def _options(form: Form, field: Field) -> list[Datum]:
    words, options = form.basis.words, field.options[:_MOST_OPTIONS]
    if field.type == "boolean" and not field.required:
        return [Datum(True, words("ticked")), Datum(False, words("unticked"))]
    if field.type == "file":
        return [Datum.of(file_named(field, words, option)) for option in options]
    return [Datum.of(option) for option in options if field.type == "choice"]


def _combinations(form: Form, factors: Sequence[Field]) -> Iterator[Case]:
    """With one factor there are no pairs, and each option is a class of its own."""
    words, alone = form.basis.words, len(factors) == 1
    options = [_options(form, field) for field in factors]
    for row in covering_rows([len(each) for each in options]):
        values = {f.name: each[n] for f, each, n in zip(factors, options, row, strict=True)}
        chosen = " + ".join(datum.shown for datum in values.values())
        yield form.case(
            "class" if alone else "pairwise",
            factors[0],
            f"{factors[0].name}:{chosen}",
            words("pairwise.title", values=form.shown(values) if alone else chosen),
            values,
            form.accepted(),
            also=[field.source for field in factors],
            field=factors[0].name if alone else "",
        )
