"""Equivalence classes: one everyday value of each field, and one of each way to be invalid."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from askwright.language import table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.edges import edges, plain, step_of, typical
from askwright.workflows.testdesign.cases.forms import MOST_FIELDS, Form, Forms
from askwright.workflows.testdesign.cases.samples import (
    NUMERIC,
    Datum,
    amount,
    file_named,
    measuring,
    quantity,
    rule_of,
)
from askwright.workflows.testdesign.cases.words import bare, says
from askwright.workflows.testdesign.model import Field, Limit, Requirement, Source
from askwright.workflows.testdesign.plan import Case, Step


@dataclass(frozen=True)
class _Invalid:
    """A class of values that a field must refuse. Its name finds its wording."""

    name: str
    datum: Datum


def classes(basis: Basis, forms: Forms) -> Iterator[Case]:
    unmodelled = (each for each in basis.requirements.values() if each.id not in basis.modelled)
    lead_ins = grouped(filter(_only_fills_in, unmodelled), lambda each: each.feature)
    for form in forms.all:
        specified = list(filter(form.specified, form.fields))
        if specified or len(form.fields) > 2:
            yield from _valid_forms(form, [r.source for r in lead_ins[form.fields[0].feature]])
        for field in specified:
            if field.type == "choice" and field.options:
                yield _choices(form, field)
            for invalid in _invalid_classes(form, field):
                yield _refusal(form, field, invalid)
    loose = (x for x in basis.limits if x.role == "input" and not forms.field_of(x))
    for same in grouped(loose, lambda x: (x.feature, x.subject, x.measure, x.unit)).values():
        usual = typical(same)
        between = any(x.low for x in same) and any(x.high for x in same)
        if between and all(edge.value != usual for x in same for edge in edges(x)):
            yield _within(basis, same[0], usual)


def _only_fills_in(requirement: Requirement) -> bool:
    text = requirement.text
    return says("entering", text) and says("form", text) and not says("checkable", text)


def _within(basis: Basis, limit: Limit, value: Decimal) -> Case:
    """The valid class of a range that belongs to no form."""
    words, subject = basis.words, limit.subject
    size = amount(limit, value, words)
    datum = measuring(Field(name=subject, source=limit.source), limit, value, words)
    step = Step(
        action=words("boundary.try_input", quantity=quantity(limit, value, words)),
        data=words("entry", field=subject, value=datum.shown),
        expected=words.sentences(words("class.within")),
    )
    return basis.case(
        "class",
        limit,
        f"{subject}:{limit.measure}:within",
        words("class.title_within", subject=subject, amount=size),
        [step],
        given=[words("boundary.rule", rule=basis.sentence(limit.source))],
        field=subject,
        inputs={subject: datum.value},
    )


def _valid_forms(form: Form, lead_ins: list[Source]) -> Iterator[Case]:
    """`lead_ins` are the sentences that say no more than that the form is filled in."""
    words = form.basis.words
    for start in range(0, len(form.fields), MOST_FIELDS):
        fields = form.fields[start : start + MOST_FIELDS]
        names = [field.name for field in fields]
        what = words.listed(names) if len(names) < 4 else form.name
        yield form.case(
            "class",
            fields[0],
            f"valid:{form.name}:{start}",
            words("class.valid", what=what),
            form.everyday(fields),
            form.accepted(),
            also=[*(field.source for field in fields), *lead_ins],
        )
    if optional := [field for field in form.fields if field.required is False][:MOST_FIELDS]:
        empty = {field.name: Datum("", words("empty")) for field in optional}
        title = words("class.optional", fields=words.listed(empty))
        sources = [field.source for field in optional]
        yield form.case(
            "class",
            optional[0],
            f"optional:{form.name}",
            title,
            empty,
            form.accepted(),
            also=sources,
        )


def _choices(form: Form, field: Field) -> Case:
    basis, words = form.basis, form.basis.words
    expected = words.sentences(
        words("class.offers", options=words.listed(field.options)),
        words("class.default", value=field.default) if field.default else "",
    )
    return basis.case(
        "class",
        field,
        f"{field.name}:options",
        words("class.options", field=field.name),
        [Step(action=words("class.look", field=field.name), expected=expected)],
        given=[words("form.open", form=form.name)],
        field=field.name,
    )


def _invalid_classes(form: Form, field: Field) -> Iterator[_Invalid]:
    words = form.basis.words
    samples = table(words.language, "case_data", LANGUAGE_FILES)["invalid"]
    preset = field.default and field.type == "choice"
    if (field.required or field.required_when) and not preset:
        yield _Invalid("empty", Datum("", words("empty")))
    counted = any(limit.measure == "count" for limit in form.limits[field])
    measured = any(limit.measure in ("value", "money") for limit in form.limits[field])
    is_number = field.type in NUMERIC or (field.type == "text" and measured)
    if is_number and (not counted or says("typed_number", rule_of(field))):
        yield _Invalid("number", Datum.of(samples["number"]))
        yield from _too_fine(form, field)
    elif field.type in ("date", "email", "phone"):
        yield _Invalid(field.type, Datum.of(samples[field.type]))
    elif field.type == "file" and field.options:
        taken = {option.lower().lstrip("*.") for option in field.options}
        for other in [each for each in samples["file_types"] if each not in taken][:1]:
            yield _Invalid("file", Datum.of(file_named(field, words, other)))
    elif field.type == "text":
        yield from _wrong_characters(form, field)
    if field.unique:
        yield _Invalid("taken", form.valid[field.name])


def _too_fine(form: Form, field: Field) -> Iterator[_Invalid]:
    limits = [limit for limit in form.limits[field] if limit.measure != "length"]
    usual = typical(limits) if limits else Decimal(1)
    if field.type == "integer":
        name, value = "fraction", usual + Decimal("0.5")
    elif limits and says("decimal_places", rule_of(field)):
        name, value = "decimals", usual + step_of(limits[0]) / 10
    else:
        return
    yield _Invalid(name, Datum(plain(value), str(value)))


def _wrong_characters(form: Form, field: Field) -> Iterator[_Invalid]:
    """The valid value with its length kept, so that only its characters can be at fault."""
    rule, valid = form.own_rule(field), str(form.valid[field.name].value)
    if says("must_contain", rule):
        if says("digits", rule):
            lettered = "".join("x" if each.isdigit() else each for each in valid)
            yield _Invalid("no_digit", Datum.of(lettered))
        if says("capitals", rule):
            yield _Invalid("no_capital", Datum.of(valid.lower()))
        if says("needs_symbol", rule):
            plain_text = "".join(each if each.isalnum() else "x" for each in valid)
            yield _Invalid("no_symbol", Datum.of(plain_text))
    elif says("only_these_characters", rule) and not says("needs_symbol", rule):
        yield _Invalid("character", Datum.of(valid[:-1] + "#"))


def _refusal(form: Form, field: Field, invalid: _Invalid) -> Case:
    words = form.basis.words
    title, rule = (
        text.format(field=field.name, options=words.listed(field.options), rule=bare(field.format))
        for text in words.table["invalid"][invalid.name]
    )
    told = _message(form, field, invalid)
    message = words("message", text=told) if told else ""
    taken = words("class.exists", field=field.name, value=invalid.datum.value)
    return form.case(
        "class",
        field,
        f"{field.name}:{invalid.name}",
        title,
        {field.name: invalid.datum},
        form.refused(field, rule, message),
        given=[taken] if invalid.name == "taken" else [],
        field=field.name,
        verdict="rejected",
    )


def _message(form: Form, field: Field, invalid: _Invalid) -> str:
    """A field's message is for its own rule, which for a unique field is that it be unique."""
    if invalid.name == "taken":
        requirement = form.basis.requirements.get(field.source.requirement)
        return field.message or (requirement.message if requirement else "")
    return "" if field.unique or invalid.name == "empty" else field.message
