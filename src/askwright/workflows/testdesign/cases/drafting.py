"""Runs every technique, and keeps one of each set of cases that test the same thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from askwright.workflows.testdesign.cases.answers import answers
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.boundaries import boundaries
from askwright.workflows.testdesign.cases.classes import classes
from askwright.workflows.testdesign.cases.decisions import decisions
from askwright.workflows.testdesign.cases.flows import flows
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.pairwise import pairwise
from askwright.workflows.testdesign.cases.roles import roles
from askwright.workflows.testdesign.cases.statements import statements
from askwright.workflows.testdesign.cases.states import states
from askwright.workflows.testdesign.cases.words import likeness, terms
from askwright.workflows.testdesign.plan import Case

TECHNIQUES: tuple[Callable[[Basis, Forms], Iterable[Case]], ...] = (
    flows,
    boundaries,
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
    named = {basis.named(question): question.id for question in basis.questions}
    used = {id for case in cases for id in (*case.answers, *map(named.get, case.open_points)) if id}
    asked = list(answers(basis, used))
    # What a question adds, such as a failure, does not test the sentence that raised it.
    checking = [*cases, *(case for case in asked if case.technique == "statement")]
    covered = {id for case in checking for id in case.requirements}
    cases = _merged([*cases, *statements(basis, covered), *asked])
    features = dict.fromkeys(basis.place(each.feature) for each in basis.requirements.values())
    order = {feature: place for place, feature in enumerate(features)}
    return sorted(_told_apart(basis, cases), key=lambda case: order.get(case.feature, len(order)))


def _merged(cases: Iterable[Case]) -> list[Case]:
    """The first of each set of near-duplicates, covering what the others covered."""
    kept: list[Case] = []
    alike: dict[object, list[tuple[int, frozenset[str]]]] = {}
    for case in cases:
        candidates = alike.setdefault(_signature(case), [])
        content = terms(" ".join(f"{step.action} {step.expected}" for step in case.steps))
        recent = candidates[-_MOST_COMPARED:]
        twin = next((n for n, other in recent if likeness(content, other) >= _SAME), None)
        if twin is None and case.boundary and recent:
            twin = recent[0][0]
        if twin is None:
            candidates.append((len(kept), content))
            kept.append(case)
        else:
            kept[twin] = _covering(kept[twin], case)
    return kept


def _signature(case: Case) -> object:
    """What two cases must share before their words are compared."""
    if case.boundary:
        return case.feature, case.boundary, case.verdict, case.title.partition(":")[0], case.outcome
    if case.field:
        return (
            case.feature,
            case.field,
            case.verdict,
            tuple(case.inputs.items()),
            tuple(case.preconditions),
        )
    return terms(case.title), case.verdict, tuple(case.inputs.items())


def _covering(case: Case, twin: Case) -> Case:
    requirements = list(dict.fromkeys([*case.requirements, *twin.requirements]))
    answers = list(dict.fromkeys([*case.answers, *twin.answers]))
    return case.model_copy(update={"requirements": requirements, "answers": answers})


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
