"""The test basis: the part of the analysis that is in scope, indexed for the techniques."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Protocol, Self, TypeVar

from askwright.language import fold
from askwright.workflows.testdesign.cases.bands import with_bands
from askwright.workflows.testdesign.cases.words import CUES, Words, bare, capital, clipped, says
from askwright.workflows.testdesign.model import (
    LEVELS,
    Analysis,
    Flow,
    FlowStep,
    Limit,
    Question,
    Requirement,
    Source,
)
from askwright.workflows.testdesign.plan import Case, Step, Technique


class Sourced(Protocol):
    """An item of the analysis."""

    @property
    def feature(self) -> str: ...
    @property
    def source(self) -> Source: ...
    def model_copy(self, *, update: Mapping[str, Any]) -> Self: ...


_MOST_ACTORS = 50
_OF_A_WORD = ("vague", "placeholder", "term")
_ON_MEANING = (*_OF_A_WORD, "conflict", "reference", "calculation")

T = TypeVar("T")
S = TypeVar("S", bound=Sourced)
K = TypeVar("K", bound=Hashable)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """The items by their key, in order. A key that has none gives an empty list."""
    groups: dict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def unsettled(question: Question) -> bool:
    return question.in_scope and question.status in ("open", "accepted")


@dataclass(frozen=True)
class Caveats:
    """Sentences to follow a result, with the answers and the open points that they tell of."""

    remarks: Sequence[str] = ()
    answers: Sequence[Source] = ()
    open_points: Sequence[str] = ()


class Basis:
    """What the techniques read, and how each of them makes a case."""

    def __init__(self, analysis: Analysis, language: str) -> None:
        self.analysis = analysis
        self.words = Words(language)
        self.requirements = {r.id: self._placed(r) for r in analysis.requirements if r.in_scope}
        self.following = {one.id: other for one, other in pairwise(self.requirements.values())}
        self._answers = {each.id: each.answer for each in analysis.questions}
        self._retired = {each.id for each in analysis.requirements if not each.in_scope}
        self.fields = self.in_scope(analysis.fields)
        limits = [x for x in self.in_scope(analysis.limits) if not self._is_target(x)]
        self.limits = list(with_bands(limits, self.sentence))
        self.conditions = self.in_scope(analysis.conditions)
        self.conditions_of = grouped(self.conditions, lambda each: each.source.requirement)
        self.transitions = self.in_scope(analysis.transitions)
        self.permissions = self.in_scope(analysis.permissions)
        flows = self.in_scope(analysis.flows)
        self.flows = self._walkable(flows)
        self.with_flow = {f.feature for f in self.flows if f.kind == "main" and not f.story}
        self.questions = [each for each in self.in_scope(analysis.questions) if each.in_scope]
        self._questions_on: dict[str, list[Question]] = defaultdict(list)
        for question in sorted(self.questions, key=lambda each: LEVELS.index(each.level)):
            for id in {source.requirement for source in (question.source, *question.also)} - {""}:
                self._questions_on[id].append(question)
        self.actors = [actor for actor in analysis.actors if _is_person(actor)][:_MOST_ACTORS]
        self._acting: dict[str, set[str]] = defaultdict(set)
        for each in self.requirements.values():
            self._acting[each.feature] |= {each.actor} if _is_person(each.actor) else set()
        self._roles = self._usual_roles(flows)

    def in_scope(self, items: Iterable[S]) -> list[S]:
        """Those of no retired requirement. One without a feature takes its requirement's."""
        kept = []
        for item in items:
            requirement = self.requirements.get(item.source.requirement)
            if requirement and requirement.feature and not item.feature:
                kept.append(item.model_copy(update={"feature": requirement.feature}))
            elif item.source.requirement not in self._retired:
                kept.append(item)
        return kept

    @cached_property
    def modelled(self) -> set[str]:
        """The requirements from whose own words some technique can work."""
        steps = (step for flow in self.flows for step in flow.steps)
        items: Iterable[Any] = chain(self.flows, steps, self.fields, self._rules)
        return {item.source.requirement for item in items if not item.source.answer}

    def place(self, feature: str) -> str:
        """The name of a feature, or of the system for what belongs to no feature."""
        return feature or self.analysis.sut or self.words("general")

    def role(self, item: Sourced) -> str:
        """Who acts or is named in the item's requirement, or else mostly acts in its feature."""
        requirement = self.requirements.get(item.source.requirement)
        if requirement and requirement.kind == "field":
            requirement = None  # whoever fills in "Driver age" need be no driver
        if requirement and _is_person(requirement.actor):
            return requirement.actor
        named = self.role_in(requirement.text) if requirement else ""
        # Who starts the main flow need not be the one who acts where the material names others.
        default = self._roles.get(None, "")
        is_alone = self._acting[item.feature] <= {default}
        usual = self._roles.get(item.feature) or (default if is_alone else "")
        return named or usual or self.words("some_user")

    def role_in(self, text: str) -> str:
        """The first role that the text names, if any."""
        folded = CUES["possessor"].sub("", fold(text))
        named = [(folded.find(fold(role)), -len(role), role) for role in self.actors]
        return min((each for each in named if each[0] >= 0), default=(0, 0, ""))[2]

    def sentence(self, source: Source) -> str:
        """The requirement that an item came from, with the answer if it came from one."""
        requirement = self.requirements.get(source.requirement)
        if requirement is None:
            return bare(source.quote)
        answer = bare(self._answers.get(source.answer) or source.quote)
        said = {"text": bare(requirement.text), "id": source.answer, "answer": answer}
        return self.words("with_answer", **said) if source.answer else said["text"]

    def open_on(self, requirement: str, *kinds: str) -> list[Question]:
        """The unsettled questions on a requirement, the gravest first; of these kinds, if any."""
        found = filter(unsettled, self._questions_on.get(requirement, ()))
        return [question for question in found if not kinds or question.kind in kinds]

    def answered_on(self, requirement: str) -> list[Question]:
        found = self._questions_on.get(requirement, ())
        return [question for question in found if question.status == "resolved" and question.answer]

    def open_point(self, source: Source, unsaid: str, *kinds: str) -> str:
        """The question that would give a result, or else what nobody has said."""
        questions = self.open_on(source.requirement, *kinds) if kinds else []
        return self.named(questions[0]) if questions else unsaid

    def named(self, question: Question) -> str:
        return self.words("question", id=question.id, text=question.text)

    def answers(self, source: Source, kind: str) -> list[Source]:
        """The answers to the questions of one kind on an item's requirement."""
        return [Source(answer=q.id) for q in self.answered_on(source.requirement) if q.kind == kind]

    def unfinished(self, requirement: str) -> list[Question]:
        """The questions, in any status, on a placeholder that stands in the requirement."""
        return [q for q in self._questions_on.get(requirement, ()) if q.kind == "placeholder"]

    def caveats(self, source: Source) -> Caveats:
        """What the questions on the meaning of a sentence add to its result."""
        answered = [q for q in self.answered_on(source.requirement) if q.kind in _ON_MEANING]
        points = [self.named(q) for q in self.open_on(source.requirement, *_ON_MEANING)[:1]]
        return Caveats(
            remarks=[*map(self.as_answered, answered), *map(self.to_confirm, points)],
            answers=[Source(answer=question.id) for question in answered],
            open_points=points,
        )

    def unconfirmed(self, caveats: Caveats, unsaid: str) -> Caveats:
        """The caveats of a sentence with no result: its questions, or else what is unsaid."""
        return caveats if caveats.remarks else Caveats([self.to_confirm(unsaid)], (), [unsaid])

    def as_answered(self, question: Question) -> str:
        """The answer as a result. One that gives a meaning is clear without its question."""
        named = question.about and not says("only_times", question.about)
        key = "meaning" if named and question.kind in _OF_A_WORD else "result"
        asked = {"id": question.id, "question": question.text, "about": question.about}
        return self.words(f"answer.{key}", answer=bare(question.answer or ""), **asked)

    def to_confirm(self, point: str) -> str:
        return self.words.sentences(self.words("to_confirm", point=point))

    def case(
        self,
        technique: Technique,
        item: Sourced,
        key: str,
        title: str,
        steps: Sequence[Step],
        *,
        given: Sequence[str] = (),
        also: Sequence[Source] = (),
        role: str = "",
        **details: Any,
    ) -> Case:
        """A case for an item, which covers its source and those in `also`."""
        sources = [item.source, *also]
        role = role or self.role(item)
        preconditions = [self.words("acting_as", role=role), *filter(None, given)]
        if details.get("open_points"):
            details.setdefault("verdict", "unknown")
        return Case(
            key=f"{technique}:{item.feature}:{key}",
            title=capital(clipped(title)),
            feature=self.place(item.feature),
            technique=technique,
            role=role,
            preconditions=[self.words.sentences(each) for each in dict.fromkeys(preconditions)],
            steps=list(steps),
            requirements=list(dict.fromkeys(s.requirement for s in sources if s.requirement)),
            answers=list(dict.fromkeys(s.answer for s in sources if s.answer)),
            **details,
        )

    @property
    def _rules(self) -> list[Sourced]:
        return [*self.limits, *self.conditions, *self.transitions, *self.permissions]

    def _walkable(self, flows: list[Flow]) -> list[Flow]:
        """A numbered list of nothing but rules has no order in which to walk it."""
        ruled = {rule.source.requirement for rule in self._rules} - {""}

        def is_rule(step: FlowStep) -> bool:
            is_done = step.by_system or says("command", step.text)
            return says("speed", step.text) or (step.source.requirement in ruled and not is_done)

        return [f for f in flows if f.kind != "main" or f.story or not all(map(is_rule, f.steps))]

    def _is_target(self, limit: Limit) -> bool:
        """A figure to reach, such as the answer to "how fast?", has no side that is refused."""
        asked_on = self.requirements.get(limit.source.requirement) if limit.source.answer else None
        if asked_on and limit.role == "input" and limit.measure != "length":
            speed = limit.measure == "duration" and says("speed", asked_on.text)
            return speed or asked_on.kind == "quality"
        return limit.role == "target"

    def _placed(self, requirement: Requirement) -> Requirement:
        """With its own id in its source, like any other item. Loose stories go by their role."""
        feature = requirement.feature
        if not feature and requirement.kind == "story" and requirement.actor:
            feature = self.words("stories_of", role=requirement.actor)
        source = requirement.source.model_copy(update={"requirement": requirement.id})
        return requirement.model_copy(update={"feature": feature, "source": source})

    def _usual_roles(self, flows: list[Flow]) -> dict[str | None, str]:
        """By feature, the one who does most of it; under None, the one who starts every flow."""
        roles: dict[str | None, str] = {}
        for feature, same in grouped(self.requirements.values(), lambda r: r.feature).items():
            counts = Counter(each.actor for each in same if _is_person(each.actor))
            for actor, count in counts.items():
                if 2 * count > counts.total() and 4 * count >= len(same):
                    roles[feature] = actor
        starting = [flow for flow in flows if flow.kind == "main" and _is_person(flow.actor)]
        roles |= {flow.feature: flow.actor for flow in reversed(starting) if not flow.story}
        if len({flow.actor for flow in starting}) == 1:
            roles[None] = starting[0].actor
        return roles


def _is_person(actor: str) -> bool:
    return bool(actor) and not says("system", actor)
