"""Reads the lines of the material into the model."""

from collections.abc import Sequence
from itertools import zip_longest

from askwright.documents.material import Material
from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction import overview
from askwright.workflows.testdesign.analysis.extraction.conditions import conditions_in
from askwright.workflows.testdesign.analysis.extraction.deadlines import with_lateness
from askwright.workflows.testdesign.analysis.extraction.fields import (
    described_field,
    entered_fields,
    limited_field,
)
from askwright.workflows.testdesign.analysis.extraction.flows import flows_in, without_restated
from askwright.workflows.testdesign.analysis.extraction.limits import limits_in, up_to_next
from askwright.workflows.testdesign.analysis.extraction.permissions import permissions_in
from askwright.workflows.testdesign.analysis.extraction.requirements import requirements_in
from askwright.workflows.testdesign.analysis.extraction.states import Lifecycle
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.model import Analysis, Field, Limit


def extract(materials: Sequence[Material], corpus: Corpus, language: str) -> Analysis:
    """Everything that the material states, without questions."""
    rules = corpus.rules
    fields, limits = _fields_and_limits(rules)
    flows = flows_in([line for line in corpus.lines if line not in corpus.introductions])
    lifecycle = Lifecycle([line for line in corpus.lines if line.zone in ("rules", "glossary")])
    permissions = [each for line in rules for each in permissions_in(line)]
    conditions = tuple(each for line in rules for each in conditions_in(line))
    requirements = requirements_in(corpus, flows, fields, conditions)
    features = overview.distinct(each.feature for each in requirements)
    sut, sut_source = overview.system_in(materials, corpus.lines)
    acting, granted = [r.actor for r in requirements], [p.role for p in permissions]
    told = {flow.feature for flow in flows}
    parts = tuple(each for each in features if each != sut or each in told)
    return Analysis(
        language=language,
        materials=tuple(each.name for each in materials),
        title=next((each.title for each in materials if each.title), ""),
        sut=sut,
        sut_source=sut_source,
        scope=overview.scope_in(corpus.lines) or parts or overview.distinct([sut]),
        out_of_scope=overview.exclusions_in(corpus.lines),
        features=features,
        actors=overview.actors_in(corpus.lines, acting, granted),
        requirements=tuple(requirements),
        flows=tuple(without_restated(flows)),
        fields=tuple(fields),
        limits=tuple(limits),
        conditions=conditions,
        states=tuple(lifecycle.states),
        transitions=tuple(lifecycle.transitions),
        permissions=tuple(permissions),
    )


def _fields_and_limits(lines: Sequence[Line]) -> tuple[list[Field], list[Limit]]:
    fields: dict[tuple[str, str], Field] = {}
    mentioned: list[Field] = []
    limits: list[Limit] = []
    own: list[Limit] = []
    for line, following in zip_longest(lines, lines[1:]):
        described = described_field(line)
        before = own[-1] if own and own[-1].feature == line.feature else None
        own = limits_in(line, described.name if described else "", before)
        if own and before:
            limits[-1] = up_to_next(limits[-1], own[0], line)
        if own and following and following.feature == line.feature:
            own[-1] = with_lateness(own[-1], following)
        for field in [described] if described else [limited_field(line, each) for each in own]:
            if field:
                fields.setdefault((field.name.casefold(), field.feature), field)
        for limit in own:
            named = fields.get((limit.subject.casefold(), limit.feature))
            limits.append(limit.model_copy(update={"subject": named.name}) if named else limit)
        mentioned += [] if described else entered_fields(line)
    known = {name for name, _ in fields}
    for field in mentioned:
        if field.name.casefold() not in known:
            known.add(field.name.casefold())
            fields[field.name.casefold(), field.feature] = field
    return list(fields.values()), limits
