"""Role by action: each cell of the matrix that the material fills."""

from collections.abc import Iterator
from itertools import islice

from askwright.language import fold
from askwright.workflows.testdesign.cases.basis import Basis, grouped
from askwright.workflows.testdesign.cases.forms import Forms
from askwright.workflows.testdesign.cases.words import bare, says, terms
from askwright.workflows.testdesign.model import Permission
from askwright.workflows.testdesign.plan import Case, Step

_MOST_OTHER_ROLES = 4


def roles(basis: Basis, forms: Forms) -> Iterator[Case]:
    named = [*(permission.role for permission in basis.permissions), *basis.analysis.actors]
    everyone = {terms(role): role for role in named if role and not says("system", role)}
    stories = {flow.source.requirement for flow in basis.flows if flow.story} - {""}
    for same in grouped(basis.permissions, lambda each: fold(bare(each.action))).values():
        stated = [terms(permission.role) for permission in same]
        for permission in same:
            told = permission.source.requirement in stories and not permission.source.answer
            if not (told and permission.allowed):
                yield _case(basis, permission, permission.role, permission.allowed)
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


def _case(basis: Basis, permission: Permission, role: str, allowed: bool) -> Case:
    words = basis.words
    names = {"role": role or words("role.anyone"), "action": bare(permission.action)}
    requirement = basis.requirements.get(permission.source.requirement)
    rule = (
        requirement.text
        if requirement and not permission.source.answer
        else permission.source.quote
    )
    expected = words.sentences(
        words("role.allowed" if allowed else "role.refused", **names),
        "" if allowed else permission.refusal,
        words("rule_says", rule=bare(rule)) if rule else "",
    )
    return basis.case(
        "role",
        permission,
        f"{fold(role)}:{fold(names['action'])}",
        words("role.title_allowed" if allowed else "role.title_refused", **names),
        [Step(action=words("role.attempt", **names), expected=expected)],
        role=names["role"],
        inputs={"role": role, "action": names["action"]},
        verdict="accepted" if allowed else "rejected",
    )
