"""Role by action: each cell of the matrix that the material fills."""

from collections.abc import Iterator
from itertools import islice

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.effects import effect_of
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.words import bare, says, terms
from askwright.workflows.testdesign.model import Permission
from askwright.workflows.testdesign.plan import Case, Step

_MOST_OTHER_ROLES = 4


def roles(basis: Basis, forms: Forms) -> Iterator[Case]:
    named = [*(permission.role for permission in basis.permissions), *basis.analysis.actors]
    everyone = {terms(role): role for role in named if role and not says("system", role)}
    stories = {flow.source.requirement for flow in basis.flows if flow.story} - {""}
    for same in grouped(_rights(basis), lambda each: fold(bare(each.action))).values():
        stated = [terms(permission.role) for permission in same]
        for permission in same:
            told = permission.source.requirement in stories and not permission.source.answer
            if not (told and permission.allowed):
                yield _case(basis, permission, permission.role, permission.allowed)
            if permission.allowed and says("own", permission.action):
                yield _on_anothers(basis, permission)
        for only in [each for each in same if each.exclusive and each.allowed][:1]:
            # "Manager" may be short for "office manager", so it is no other role.
            others = (
                role
                for name, role in everyone.items()
                if not any(name <= each or each <= name for each in stated)
            )
            outsider = basis.words("role.other", role=only.role)
            for role in list(islice(others, _MOST_OTHER_ROLES)) or [outsider]:
                yield _case(basis, only, role, allowed=False)


def _rights(basis: Basis) -> Iterator[Permission]:
    """The "cannot" that opens a failure flow, and the "may" of a limit, are about no right."""
    branches = {flow.source.requirement for flow in basis.flows if flow.kind != "main"} - {""}
    limited = {limit.source.requirement for limit in basis.limits if limit.role == "input"} - {""}
    for each in basis.permissions:
        id, figure = each.source.requirement, any(map(str.isdigit, each.action))
        quota = id in limited and figure and not each.exclusive
        if each.source.answer or not (id in branches or quota):
            yield each


def _case(basis: Basis, permission: Permission, role: str, allowed: bool) -> Case:
    words = basis.words
    names = {"role": role or words("role.anyone"), "action": bare(permission.action)}
    rule = basis.sentence(permission.source)
    caveats = basis.caveats(permission.source)
    expected = words.sentences(
        words("role.allowed" if allowed else "role.refused", **names),
        effect_of(permission.action, words) if allowed else permission.refusal,
        words("rule_says", rule=rule) if rule else "",
        *caveats.remarks,
    )
    title = words("role.title_allowed" if allowed else "role.title_refused", **names)
    when = permission.when
    return basis.case(
        "role",
        permission,
        f"{fold(role)}:{fold(names['action'])}",
        words("role.title_when", when=when, title=title) if when else title,
        [Step(action=words("role.attempt", **names), expected=expected)],
        given=[words("role.when", when=when)] if when else [],
        role=names["role"],
        inputs={"role": role, "action": names["action"]},
        also=caveats.answers,
        verdict="unknown" if caveats.open_points else "accepted" if allowed else "rejected",
        open_points=caveats.open_points,
    )


def _on_anothers(basis: Basis, permission: Permission) -> Case:
    """The words "their own" rule out other people's only where the sentence also says "only"."""
    words, rule = basis.words, basis.sentence(permission.source)
    names = {"role": permission.role or words("role.anyone"), "action": bare(permission.action)}
    points = [] if says("nothing_else", rule) else [words("role.anothers_unsaid", **names)]
    refused = words.sentences(words("role.refused"), words("rule_says", rule=rule))
    step = Step(
        action=words("role.attempt_anothers", **names),
        expected=basis.to_confirm(points[0]) if points else refused,
    )
    return basis.case(
        "role",
        permission,
        f"{fold(permission.role)}:{fold(names['action'])}:anothers",
        words("role.title_anothers", **names),
        [step],
        given=[words("role.anothers_exists")],
        role=names["role"],
        verdict="unknown" if points else "rejected",
        open_points=points,
    )
