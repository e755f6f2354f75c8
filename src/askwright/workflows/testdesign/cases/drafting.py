"""Runs every technique, and keeps one of each set of cases that test the same thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from askwright.workflows.testdesign.cases.answers import answers, question_key
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.boundaries import boundaries
from askwright.workflows.testdesign.cases.classes import classes
from askwright.workflows.testdesign.cases.decisions import decisions
from askwright.workflows.testdesign.cases.flows import flows
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.orders import orders
from askwright.workflows.testdesign.cases.pairwise import pairwise
from askwright.workflows.testdesign.cases.roles import roles
from askwright.workflows.testdesign.cases.statements import statement_key, statements
from askwright.workflows.testdesign.cases.states import states
from askwright.workflows.testdesign.cases.words import likeness, terms
from askwright.workflows.testdesign.plan import Case

TECHNIQUES: tuple[Callable[[Basis, Forms], Iterable[Case]], ...] = (
    flows,
    boundaries,
    orders,
    classes,
    pairwise,
    decisions,
    states,
    roles,
)

_SAME = 0.8
_MOST_COMPARED = 5


def draft_cases(basis: Basis) -> list[Case]:
    """The computed cases, feature by feature, each with its own key and title and no id yet."""
    forms = Forms(basis)
    cases = [case for technique in TECHNIQUES for case in technique(basis, forms)]
    cases = _with_statements(basis, cases)
    named = {basis.named(question): question.id for question in basis.questions}
    used = {id for case in cases for id in (*case.answers, *map(named.get, case.open_points)) if id}
    cases = _merged([*cases, *answers(basis, used)])
    features = dict.fromkeys(basis.place(each.feature) for each in basis.requirements.values())
    order = {feature: place for place, feature in enumerate(features)}
    return sorted(_told_apart(basis, cases), key=lambda case: order.get(case.feature, len(order)))


def _with_statements(basis: Basis, cases: list[Case]) -> list[Case]:
    """Adds direct checks. A case that an answer put in the place of one takes over its key."""
    # A failure that a question raised does not test the sentence that it was raised on.
    checks = [case for case in cases if not case.key.startswith(question_key(""))]
    heirs: dict[str, Case] = {}
    for case in checks:
        if case.answers and case.requirements and case.requirements[0] not in basis.modelled:
            heirs.setdefault(case.requirements[0], case)
    keys = {case.key: statement_key(id) for id, case in heirs.items()}
    renamed = [c.model_copy(update={"key": keys.pop(c.key)}) if c.key in keys else c for c in cases]
    return [*renamed, *statements(basis, {id for case in checks for id in case.requirements})]


def _merged(cases: Iterable[Case]) -> list[Case]:
    """One of each set of near-duplicates, covering what the others covered."""
    twins: list[list[Case]] = []
    similar: dict[object, list[list[Case]]] = {}
    for case in cases:
        candidates = similar.setdefault(_signature(case), [])
        same = next((s for s in candidates[-_MOST_COMPARED:] if _repeats(case, s[0])), None)
        if same is None:
            candidates.append(same := [])
            twins.append(same)
        same.append(case)
    return [_covering(same) if len(same) > 1 else same[0] for same in twins]


def _repeats(case: Case, other: Case) -> bool:
    def alike(part: str) -> bool:
        first, second = (" ".join(getattr(s, part) for s in c.steps) for c in (case, other))
        return likeness(terms(first), terms(second)) >= _SAME

    one_has_the_result = bool(case.open_points) != bool(other.open_points)
    return bool(case.boundary) or (alike("action") and (one_has_the_result or alike("expected")))


def _signature(case: Case) -> object:
    """What two cases must share before their steps are compared."""
    if case.field:
        given = None if case.boundary else tuple(case.preconditions)
        outcome = "" if case.boundary and case.verdict == "rejected" else case.outcome
        return case.feature, case.field, case.verdict, outcome, given, *case.inputs.items()
    named = None if case.technique == "flow" else (case.feature, case.verdict, *case.inputs.items())
    return terms(case.title), named


def _covering(twins: list[Case]) -> Case:
    best = min(twins, key=lambda case: (bool(case.open_points), not case.outcome))
    requirements = list(dict.fromkeys(id for case in twins for id in case.requirements))
    answers = list(dict.fromkeys(id for case in twins for id in case.answers))
    update = {"key": twins[0].key, "requirements": requirements, "answers": answers}
    return best.model_copy(update=update)


def _told_apart(basis: Basis, cases: list[Case]) -> Iterator[Case]:
    keys: Counter[str] = Counter()
    titled = grouped(cases, lambda case: case.title)
    places = {title: len({case.feature for case in same}) for title, same in titled.items()}
    for case in cases:
        keys[case.key] += 1
        key = case.key if keys[case.key] == 1 else f"{case.key}#{keys[case.key]}"
        title, namesakes = case.title, len(titled[case.title])
        if namesakes > 1:
            own = case.feature if places[title] == namesakes else next(iter(case.requirements), "")
            title = basis.words("told_apart", title=title, by=own or case.feature)
        yield case.model_copy(update={"key": key, "title": title})
