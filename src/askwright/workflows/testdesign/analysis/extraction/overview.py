"""Finds the system under test, its scope and its actors."""

from collections import Counter
from collections.abc import Iterable, Sequence

from askwright.documents.material import Material
from askwright.workflows.testdesign.analysis.extraction.wording import listed, role_name
from askwright.workflows.testdesign.analysis.lines import Line, title_of
from askwright.workflows.testdesign.model import Source

_OPENING = 80


def system_in(materials: Sequence[Material], lines: Sequence[Line]) -> tuple[str, Source]:
    """The system's name: from a label, else from a title, else from the opening prose."""
    for line in lines[:_OPENING]:
        if name := line.part(line.opens("sentences.system_label"), "name"):
            return name.without("sentences.title_filler").text or name.text, line.source
    for material in materials:
        if title := title_of(material):
            return title, Source(material=material.name, quote=material.title)
    for line in lines[:_OPENING]:
        if name := line.part(line.find("sentences.system_named"), "name"):
            return name.text, line.source
    return "", Source()


def scope_in(lines: Iterable[Line]) -> tuple[str, ...]:
    """What the material says is in scope."""
    stated = (line.without("sentences.includes") for line in lines if line.zone == "scope")
    return distinct(each.text for each in stated)


def exclusions_in(lines: Iterable[Line]) -> tuple[str, ...]:
    """What the material says is out of scope."""
    names: list[str] = []
    for line in lines:
        if line.zone == "excluded":
            named = line.part(line.find("sentences.exclusion"), "names")
            names += listed(named) if named else [str(line)]
    return distinct(names)


def actors_in(
    lines: Sequence[Line], acting: Iterable[str], granted: Sequence[str]
) -> tuple[str, ...]:
    """The roles that act, have a right or are declared, the busiest first."""
    labelled, cast = _declared(lines, "actor_label"), _declared(lines, "cast_entry", "cast")
    counts = Counter([*acting, *granted, *labelled])
    if cast:  # beside a list of the roles, a name that opens one sentence is likelier a thing
        counts = Counter({n: c for n, c in counts.items() if n and (c > 1 or n in granted)})
        short = tuple(name.casefold() for name in counts)
        counts.update(name for name in cast if not name.casefold().endswith(short))
    return distinct(name for name, _ in counts.most_common())


def _declared(lines: Iterable[Line], rule: str, zone: str = "") -> list[str]:
    lines = (line for line in lines if zone in ("", line.zone))
    lists = (line.part(line.opens(f"sentences.{rule}"), "name") for line in lines)
    return [role_name(each) for names in lists for each in names.split("sentences.separator")]


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names in order, each once whatever its case."""
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
