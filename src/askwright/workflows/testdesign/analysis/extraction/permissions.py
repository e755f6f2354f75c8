"""Finds who may, and who may not, do what."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.extraction.wording import role_name
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.model import Permission


def permissions_in(line: Line) -> list[Permission]:
    """The permissions of a sentence, of an item under "A clerk can:", or of a row of a matrix."""
    found = list(_in_matrix(line) if line.block.cells else _in_sentence(line))
    if not found:
        return []
    refusal = next((str(c) for c in line.clauses[1:] if c.find("sentences.denied")), "")
    return [
        Permission(
            role=role,
            action=action,
            allowed=allowed,
            exclusive=exclusive,
            when=_occasion(line, action),
            refusal=refusal if exclusive or not allowed else "",
            feature=line.feature,
            source=line.source,
        )
        for role, action, allowed, exclusive in found
        if action
    ]


def _occasion(line: Line, action: str) -> str:
    """The words just before the role that confine its right: "Before dispatch, a buyer can"."""
    for match in line.unquoted.find_all("sentences.may"):
        if line.part(match, "action").text == action:
            return line[: match.start()].said("sentences.confines", "when")
    return ""


def _in_sentence(line: Line) -> Iterator[tuple[str, str, bool, bool]]:
    lead = line.lead.trimmed()
    if (granted := lead.find("sentences.may")) and not lead.part(granted, "action").terms:
        role = role_name(lead.part(granted, "role"))
        yield role, str(line), not lead.part(granted, "not"), False
    for match in line.unquoted.find_all("sentences.may"):
        exclusive = bool(line.part(match, "only"))
        allowed = not line.part(match, "not") and not line.part(match, "nobody")
        roles = line.part(match, "role").split("sentences.separator")
        names = [role_name(role) for role in roles] or [""]
        action = line.part(match, "action")
        yield from ((name, action.text, allowed, exclusive) for name in names)
        rest = line[match.end() :]
        if but := rest.opens("sentences.but_not"):
            yield from ((name, rest.part(but, "action").text, False, False) for name in names)


def _in_matrix(line: Line) -> Iterator[tuple[str, str, bool, bool]]:
    (_, first), *others = line.cells
    for name, cell in others:
        allowed = bool(cell.is_only("fields.yes"))
        if allowed or cell.is_only("fields.no"):
            if name.is_only("sentences.role"):
                yield role_name(name), first.text, allowed, False
            elif first.is_only("sentences.role") and not line.cell("fields.name_column"):
                yield role_name(first), name.text, allowed, False
