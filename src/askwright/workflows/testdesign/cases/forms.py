"""The fields of one feature, and the case that submits them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, Sourced, grouped
from askwright.workflows.testdesign.cases.samples import Datum, everyday, rule_of
from askwright.workflows.testdesign.cases.successions import Succession, successions
from askwright.workflows.testdesign.cases.words import bare, names, says, terms
from askwright.workflows.testdesign.model import Field, Limit, Requirement, Source
from askwright.workflows.testdesign.plan import Case, Step, Technique

MOST_FIELDS = 30
"""How many other fields a case spells out, so that a huge form does not square the plan."""


class Form:
    """Fields that are entered together."""

    def __init__(
        self,
        basis: Basis,
        name: str,
        limits: dict[Field, list[Limit]],
        refusal: Requirement | None,
        successions: Sequence[Succession],
    ) -> None:
        self.basis, self.name, self.limits = basis, name, limits
        self.fields = fields = list(limits)
        self.refusal = refusal
        """The requirement that says what happens to any invalid value."""
        self._required = [field for field in fields if field.required][: MOST_FIELDS + 1]
        self._conditional = [field for field in fields if field.required_when][:MOST_FIELDS]
        self._choices = [field for field in fields if field.type == "choice"][:MOST_FIELDS]
        self._unstated = [f for f in fields if f.required is None and not f.required_when]
        self._places = {field.name: place for place, field in enumerate(fields)}
        within = (s for s in successions if {s.earlier, s.later} <= self._places.keys())
        self.successions = list(islice(within, MOST_FIELDS))

    def specified(self, field: Field) -> bool:
        """Whether the material says more of the field than its name."""
        rules = (self.limits[field], field.options, field.format, field.unique, field.required_when)
        return field.required is not None or any(rules)

    def own_rule(self, field: Field) -> str:
        """Its part of a sentence that sets out several fields: from its name to the next."""
        rule = rule_of(field)
        others = [f.name for f in self.fields if f.source == field.source and f != field]
        start = max(rule.find(field.name), 0) if others else 0
        ends = (rule.find(name, start + len(field.name)) for name in others)
        return rule[start : min((end for end in ends if end > 0), default=None)]

    @cached_property
    def valid(self) -> dict[str, Datum]:
        """An everyday value for each field."""
        words = self.basis.words
        valid = {field.name: everyday(field, self.limits[field], words) for field in self.fields}
        limited = {field.name for field in self.fields if self.limits[field]}
        for rule in self.successions:
            if rule.earlier not in limited:
                valid[rule.earlier] = rule.usual(words)[0]
        return valid | {rule.later: rule.datum("well_after", words) for rule in self.successions}

    def everyday(self, fields: Sequence[Field]) -> dict[str, Datum]:
        return {f.name: self.valid[f.name] for f in fields[:MOST_FIELDS] if f.name in self.valid}

    def filled(self, values: Mapping[str, Datum]) -> dict[str, Datum]:
        """These values, and valid ones for every other field that is or may be required."""
        needed = [*self._required, *self._unstated[:MOST_FIELDS]][:MOST_FIELDS]
        data = {field.name: self.valid[field.name] for field in needed}
        data |= values
        for field in self._conditional:
            if field.name in values:
                data |= self._requiring(field)
        for field in self._conditional:
            wanted = self._requiring(field)
            if all(data.get(name) == datum for name, datum in wanted.items()):
                data.setdefault(field.name, self.valid[field.name])
        for rule in self.successions:
            data |= {name: d for name, d in self._in_order(rule, values).items() if name in data}
        return dict(sorted(data.items(), key=lambda item: self._places[item[0]]))

    def shown(self, data: Mapping[str, Datum]) -> str:
        words = self.basis.words
        pairs = [words("entry", field=name, value=datum.shown) for name, datum in data.items()]
        return words("between_entries").join(pairs)

    def accepted(self) -> str:
        return self.basis.words("form.accepted")

    def refused(self, field: Field, rule: str, *stated: str) -> str:
        """The result for a value that breaks this rule, with all that the material says of it."""
        words = self.basis.words
        general = self.refusal.text if self.refusal and not any(stated) else ""
        return words.sentences(words("form.refused", field=field.name, rule=rule), *stated, general)

    def case(
        self,
        technique: Technique,
        item: Sourced,
        key: str,
        title: str,
        values: Mapping[str, Datum],
        expected: str,
        *,
        given: Sequence[str] = (),
        also: Sequence[Source] = (),
        **details: Any,
    ) -> Case:
        """The case that submits these values in a form that is otherwise valid."""
        words, data = self.basis.words, self.filled(values)
        name = details.get("field")
        action = words("form.submit_field", field=name) if name else words("form.submit")
        given = [words("form.open", form=self.name), *given]
        given += [
            words("form.applies", field=field.name, when=bare(field.required_when))
            for field in self._conditional
            if field.name == name and not self._requiring(field)
        ]
        if len(self._required) > MOST_FIELDS:
            given.append(words("form.rest_valid"))
        if self.refusal and details.get("verdict") == "rejected":
            also = [*also, Source(requirement=self.refusal.id)]
        step = Step(action=action, data=self.shown(data), expected=expected)
        inputs = {name: datum.value for name, datum in data.items()}
        return self.basis.case(
            technique, item, key, title, [step], given=given, also=also, inputs=inputs, **details
        )

    def chosen_in(self, text: str) -> dict[str, Datum]:
        """The options that a rule names, as "a dog over 25 kg" does."""
        named = (
            (field.name, option)
            for field in self._choices
            for option in reversed(field.options)
            if terms(option) and names(text, option)
        )
        return {name: Datum.of(option) for name, option in named}

    def _in_order(self, rule: Succession, tried: Mapping[str, Datum]) -> dict[str, Datum]:
        """What keeps two fields in order while one of them is tried, so that it alone decides."""
        words, earlier, later = self.basis.words, tried.get(rule.earlier), tried.get(rule.later)
        if earlier and not later and isinstance(earlier.value, str):  # empty, or no date
            return {rule.later: rule.usual(words)[1]}
        if later and not earlier and not isinstance(later.value, str):
            return {rule.earlier: rule.datum("before", words, other=rule.later)}
        return {}

    def _requiring(self, field: Field) -> dict[str, Datum]:
        """The choice that makes a field required, as a category does with "Meals only"."""
        when = terms(field.required_when)
        for choice in self._choices:
            for option in choice.options:
                if terms(option) and terms(option) <= when:
                    return {choice.name: Datum.of(option)}
        return {}


class Forms:
    """Every form: one for the fields that a story names, and one for the rest of each feature."""

    def __init__(self, basis: Basis) -> None:
        stories = {flow.source.requirement: flow.name for flow in basis.flows if flow.story}
        sets = grouped(basis.fields, lambda f: (f.feature, stories.get(f.source.requirement, "")))
        limits = grouped(
            (limit for limit in basis.limits if limit.role == "input"),
            lambda limit: (limit.feature, fold(limit.subject)),
        )
        largest = max(sets, key=lambda place: len(sets[place]), default=("", ""))
        refusals = [r for r in basis.requirements.values() if says("any_invalid_value", r.text)]
        refusal_in = {requirement.feature: requirement for requirement in reversed(refusals)}
        if len(refusals) == 1 and len(sets.get((refusals[0].feature, ""), ())) < 2:
            refusal_in[largest[0]] = refusals[0]  # as when a flow describes a form set out apart
        self.successions = list(successions(basis))
        ordered = grouped(self.successions, lambda rule: rule.requirement.feature)
        forms = {
            (feature, story): Form(
                basis,
                story or basis.place(feature),
                {field: limits[feature, fold(field.name)] for field in fields},
                refusal_in.get(feature),
                ordered[feature],
            )
            for (feature, story), fields in sets.items()
        }
        self.all = list(forms.values())
        self.largest = forms.get(largest)
        self.of_feature = {feature: form for (feature, story), form in forms.items() if not story}
        self.of_field = {field: form for form in self.all for field in form.fields}
        self.named_in = grouped(basis.fields, lambda field: field.source.requirement)
        """The fields by the id of their requirement."""
        self._fields = {(field.feature, fold(field.name)): field for field in basis.fields}
        self._namesakes = grouped(basis.fields, lambda field: fold(field.name))

    def field_of(self, limit: Limit) -> Field | None:
        """The field of that name in the limit's feature; for a threshold, the only one anywhere."""
        name = fold(limit.subject)
        elsewhere = self._namesakes[name] if limit.role == "threshold" else []
        return self._fields.get(
            (limit.feature, name), elsewhere[0] if len(elsewhere) == 1 else None
        )
