"""What to do, and what to look for, to check one sentence directly."""

from collections.abc import Callable

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.effects import RULES, effect_of
from askwright.workflows.testdesign.cases.words import (
    CUES,
    bare,
    clauses_of,
    occasion_in,
    says,
    without_opener,
)
from askwright.workflows.testdesign.model import Requirement

Probe = tuple[str, str]
"""An action and its result. The result is empty where the sentence gives nothing to see."""

_LONGEST_SUBJECT = 60


def probes(basis: Basis, requirement: Requirement) -> list[Probe]:
    """The steps of the first shape that the sentence has."""
    sentence = _Sentence(basis, requirement)
    return next(found for shape in _SHAPES if (found := shape(sentence)))


def subject_of(text: str) -> str:
    """The words before the verb, where the verb is one that is known."""
    verb = CUES["verb"].search(fold(text[:_LONGEST_SUBJECT]), pos=1)
    return bare(text[: verb.start()]) if verb else ""


class _Sentence:
    """Each shape gives the steps for a sentence that has it, and otherwise none."""

    def __init__(self, basis: Basis, requirement: Requirement) -> None:
        self._requirement, self._words = requirement, basis.words
        self._text, self._place = bare(requirement.text), basis.place(requirement.feature)
        self._folded, self._subject = fold(self._text), subject_of(self._text)
        self._has_flow = requirement.feature in basis.with_flow
        self._is_answered = bool(basis.answered_on(requirement.id))
        self._is_vague = bool(basis.open_on(requirement.id, "vague"))

    def either_way(self) -> list[Probe]:
        turn = CUES["otherwise"].search(self._folded, pos=1)
        if not turn:
            return []
        rule, otherwise = bare(self._text[: turn.start()]), self._text[turn.end() :].lstrip(",， ")
        kept = self._say("keep", rule=rule), self._say("kept", otherwise=otherwise)
        return [kept, (self._say("break"), otherwise)]

    def quality(self) -> list[Probe]:
        if self._requirement.kind != "quality" and not says("speed", self._text):
            return []
        if any(map(str.isdigit, self._text)):
            return [(self._say("measure"), self._say("measured"))]
        return [(self._say("measure" if self._is_answered else "assess"), "")]

    def occasion(self) -> list[Probe]:
        occasion = occasion_in(self._text)
        result = self._text.replace(occasion, "", 1).strip(",， ")
        event = without_opener(occasion)
        return [(self._say("bring_about", occasion=event), result)] if occasion else []

    def calculation(self) -> list[Probe]:
        found = CUES["calculated_as"].search(self._folded, pos=1)
        if not found or not self._is_about_a_thing:
            return []
        rule = self._text[found.end() :].strip()
        return [(self._say("work_out", subject=self._subject, rule=rule), self._say("worked_out"))]

    def order(self) -> list[Probe]:
        found = RULES["sorted_by"].search(self._folded)
        if not found:
            return []
        key = self._text[slice(*found.span("key"))]
        order = self._text[found.start() :]
        return [(self._say("sort", key=key), self._say("sorted", order=order))]

    def need(self) -> list[Probe]:
        found = RULES["needs"].search(self._folded)
        if not found or says("negation", self._text):
            return []
        step = self._text[slice(*found.span("step"))]
        given = self._say("provide", rule=self._text, step=step), self._say("provided")
        return [given, (self._say("omit", step=step), self._say("omitted"))]

    def contents(self) -> list[Probe]:
        verb = RULES["holds_things"].search(self._folded, pos=1)
        if not verb or not self._is_about_a_thing or says("negation", self._text):
            return []
        rest = self._text[verb.end() :].lstrip(":： ")
        cuts = [0, *(at for c in RULES["between_things"].finditer(fold(rest)) for at in c.span())]
        spans = zip(cuts[::2], [*cuts[1::2], len(rest)], strict=True)
        things = [bare(rest[start:end]) for start, end in spans if bare(rest[start:end])]
        listed = self._say("listed", items=self._words("between_entries").join(things))
        return [(self._look(), listed)] if len(things) > 1 else []

    def possibility(self) -> list[Probe]:
        """Something can be done to a thing, or cannot."""
        found = RULES["can_be"].search(self._folded, pos=1)
        if not found:
            return []
        subject, done = bare(self._text[: found.start()]), self._text[found.start("done") :]
        is_banned = says("negation", self._text[: found.start("done")])
        result = self._words("role.refused") if is_banned else self._say("is_done", done=done)
        return [(self._say("have_done", subject=subject, done=done), result)]

    def deed(self) -> list[Probe]:
        """Someone does something, or must not."""
        actor, action = self._requirement.actor, bare(self._requirement.action)
        if not action or says("stative", action) or says("system", actor):
            return []
        if says("narrows_actor", action):
            return [(self._say("act_out"), self._stated)]
        if actor and says("narrated", action):
            return [(self._say("act_out"), self._result_of(action))]
        if says("negation", self._text.replace(action, "", 1)):
            return [(self._say("attempt", action=action), self._words("role.refused"))]
        return [(self._say("do", action=action), self._result_of(action))]

    def response(self) -> list[Probe]:
        """The system does something. That is the result, so it is no part of the action."""
        if not says("system", self._subject) and not says("system", self._requirement.actor):
            return []
        deed = self._text[len(self._subject or self._requirement.actor) :].strip()
        if self._has_flow:
            return [(self._say("follow_flow"), "" if self._is_vague else self._text)]
        return [(self._say("watch", text=deed), self._result_of(deed))]

    def fact(self) -> list[Probe]:
        if CUES["opener"].match(self._folded):  # what stands before the verb is then no name
            return [(self._say("go_through"), self._stated)]
        if self._is_about_a_thing:
            return [(self._look(), self._stated)]
        if self._has_flow:
            return [(self._say("follow_flow"), self._stated)]
        shown = CUES["shows_words"].search(self._folded)
        message = self._text[shown.start() :] if shown else ""
        return [(self._say("go_through"), self._requirement.outcome or message)]

    @property
    def _is_about_a_thing(self) -> bool:
        subject = self._subject
        is_name = len(clauses_of(subject)) == 1 and not says("pronoun", subject)
        return is_name and not self._requirement.actor and not says("system", subject)

    @property
    def _stated(self) -> str:
        """The sentence itself as the result, if it tells of something to see and is not vague."""
        return self._text if says("to_be_seen", self._text) and not self._is_vague else ""

    def _result_of(self, action: str) -> str:
        requirement = self._requirement
        message = self._words("message", text=requirement.message) if requirement.message else ""
        return requirement.outcome or message or effect_of(action, self._words)

    def _look(self) -> str:
        if CUES["indefinite"].match(fold(self._subject)):  # "a declined card" is not just there
            return self._say("produce", subject=self._subject)
        return self._say("look_after" if self._has_flow else "look", subject=self._subject)

    def _say(self, key: str, /, **values: str) -> str:
        known = {"place": self._place, "text": self._text}
        return self._words(f"statement.{key}", **(known | values))


_SHAPES: tuple[Callable[[_Sentence], list[Probe]], ...] = (
    _Sentence.either_way,
    _Sentence.quality,
    _Sentence.occasion,
    _Sentence.calculation,
    _Sentence.order,
    _Sentence.need,
    _Sentence.contents,
    _Sentence.possibility,
    _Sentence.deed,
    _Sentence.response,
    _Sentence.fact,
)
