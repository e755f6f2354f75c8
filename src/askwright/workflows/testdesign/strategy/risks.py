"""The risk of each feature, and from it the priority of each requirement."""

from collections import Counter
from collections.abc import Sequence

from askwright.language import LANGUAGES, Grammar, fold
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.cases.basis import Basis, Sourced, grouped, unsettled
from askwright.workflows.testdesign.cases.ranking import lowered
from askwright.workflows.testdesign.cases.words import Words
from askwright.workflows.testdesign.model import Requirement
from askwright.workflows.testdesign.plan import RISK_PREFIX, Edits, Grade, Priority, Risk, numbered

_SIGNS = Grammar("risk_signs", LANGUAGES, LANGUAGE_FILES)
_STAKES = ("money", "access", "loss", "safety")
_HAZARDS = ("outside", "timing")
_MOST_NAMED = 3
_PRIORITY: dict[tuple[Grade, Grade], Priority] = {  # by impact, then likelihood
    ("high", "high"): "P0",
    ("high", "medium"): "P0",
    ("high", "low"): "P1",
    ("medium", "high"): "P1",
    ("medium", "medium"): "P1",
    ("medium", "low"): "P2",
    ("low", "high"): "P2",
    ("low", "medium"): "P2",
    ("low", "low"): "P3",
}


class Assessment:
    """Weighs the features of one analysis."""

    def __init__(self, basis: Basis, edits: Edits, words: Words) -> None:
        self._basis, self._edits, self._words = basis, edits, words
        rules: list[Sourced] = [*basis.limits, *basis.conditions, *basis.transitions]
        self._rules = Counter(rule.feature for rule in rules)
        self._unsettled = grouped(filter(unsettled, basis.questions), lambda each: each.feature)
        self._guarded = {
            p.source.requirement for p in basis.permissions if p.exclusive or not p.allowed
        }
        main = [flow for flow in basis.flows if flow.kind == "main"]
        self._with_flow = {flow.feature for flow in main}
        self._steps = {s.source.requirement for f in main if not f.story for s in f.steps}
        self._signs = {id: self._signs_in(each) for id, each in basis.requirements.items()}

    def risks(self) -> list[Risk]:
        """One for each feature, the gravest first."""
        features = grouped(
            self._basis.requirements.values(), lambda each: self._basis.place(each.feature)
        )
        numbers = numbered(self._edits.risk_numbers, list(features))
        risks = [
            self._risk(f"{RISK_PREFIX}{numbers[name]}", name, features[name]) for name in features
        ]
        return sorted(risks, key=lambda risk: risk.priority)

    def priorities(self, risks: Sequence[Risk]) -> dict[str, Priority]:
        """A requirement has its feature's priority if it carries the risk, else the next lower."""
        found = {}
        for risk in risks:
            for id in risk.requirements:
                central = risk.edited or id in self._steps or self._signs[id] & set(_STAKES)
                by_risk = lowered(risk.priority, 0 if central or risk.impact != "high" else 1)
                found[id] = self._edits.priorities.get(id, by_risk)
        return {id: found[id] for id in self._basis.requirements}

    def _risk(self, id: str, feature: str, requirements: list[Requirement]) -> Risk:
        impact, stakes = self._impact(requirements)
        likelihood, hazards = self._likelihood(requirements)
        words = self._words
        reason = words.sentences(
            words("risk.impact", why=words("risk.between").join(stakes)),
            words("risk.likelihood", why=words("risk.between").join(hazards)),
        )
        return Risk(
            id=id,
            feature=feature,
            likelihood=likelihood,
            impact=impact,
            reason=reason,
            priority=self._edits.priorities.get(id, _PRIORITY[impact, likelihood]),
            requirements=[each.id for each in requirements],
            edited=id in self._edits.priorities,
        )

    def _impact(self, requirements: list[Requirement]) -> tuple[Grade, list[str]]:
        if stakes := self._shown(_STAKES, requirements):
            return "high", stakes
        if amounts := self._shown(["amounts"], requirements):
            return "medium", amounts
        feature = requirements[0].feature
        if feature in self._with_flow:
            return "medium", [self._words("risk.main_flow")]
        if self._rules[feature]:
            return "medium", [self._words("risk.decides")]
        return "low", [self._words("risk.nothing_at_stake")]

    def _likelihood(self, requirements: list[Requirement]) -> tuple[Grade, list[str]]:
        words, feature = self._words, requirements[0].feature
        hazards = self._shown(_HAZARDS, requirements)
        points = len(hazards)
        if rules := self._rules[feature]:
            hazards.append(words("risk.rules", count=rules))
            points += (rules >= 3) + (rules >= 8)
        if questions := [each for each in self._unsettled[feature] if each.level != "optional"]:
            hazards.append(words("risk.questions", ids=self._some([q.id for q in questions])))
            points += 1 + any(question.level == "blocking" for question in questions)
        grade: Grade = "high" if points >= 3 else "medium" if points else "low"
        return grade, hazards or [words("risk.plain")]

    def _shown(self, signs: Sequence[str], requirements: list[Requirement]) -> list[str]:
        found = {sign: [r.id for r in requirements if sign in self._signs[r.id]] for sign in signs}
        return [self._words(f"risk.{s}", ids=self._some(ids)) for s, ids in found.items() if ids]

    def _some(self, ids: list[str]) -> str:
        more = len(ids) - _MOST_NAMED
        named = self._words("comma").join(ids[:_MOST_NAMED])
        return self._words("and_more", ids=named, more=more) if more > 0 else named

    def _signs_in(self, requirement: Requirement) -> set[str]:
        text = fold(requirement.text)
        signs = {sign for sign in (*_STAKES, *_HAZARDS, "amounts") if _SIGNS[sign].search(text)}
        return signs | {"access"} if requirement.id in self._guarded else signs
