"""The case that a user asks for in a few words."""

import regex

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis
from askwright.workflows.testdesign.cases.words import CUES, bare, capital, clipped, terms
from askwright.workflows.testdesign.model import Analysis, Requirement
from askwright.workflows.testdesign.plan import Case, Step

_REQUIREMENT = regex.compile(r"(?<![A-Z\d])R\d+")


def users_case(wish: str, analysis: Analysis, language: str, expected: str = "") -> Case:
    """The case for "an expired coupon", to give to `Edits.adding`.

    Its result is `expected`, or what follows "expect" in the wish, or else is to be confirmed.
    """
    basis = Basis(analysis, language)
    words = basis.words
    if not expected and (cue := CUES["expectation"].search(fold(wish), pos=1)):
        wish, expected = wish[: cue.start()], wish[cue.end() :].lstrip(" :：")
    wish = bare(wish)
    about = _requirements(basis, wish)
    role = basis.role(about[0]) if about else words("some_user")
    points = [] if bare(expected) else [words("wish.unsaid", wish=wish)]
    step = Step(
        action=words.sentences(words("wish.action", wish=wish)),
        expected=basis.to_confirm(points[0]) if points else words.sentences(expected),
    )
    return Case(
        title=capital(clipped(wish)),
        priority="P1",
        feature=about[0].feature if about else "",
        role=role,
        preconditions=[words.sentences(words("acting_as", role=role))],
        steps=[step],
        requirements=[requirement.id for requirement in about],
        open_points=points,
        verdict="unknown",
        origin="user",
    )


def _requirements(basis: Basis, wish: str) -> list[Requirement]:
    """Those that the wish names, or else the one that has at least half of its words."""
    named = dict.fromkeys(_REQUIREMENT.findall(wish.upper()))
    if found := [basis.requirements[id] for id in named if id in basis.requirements]:
        return found
    wanted = terms(wish)
    shared = {id: len(wanted & terms(each.text)) for id, each in basis.requirements.items()}
    best = max(shared, key=shared.__getitem__, default=None)
    return [basis.requirements[best]] if best and 2 * shared[best] >= len(wanted) > 0 else []
