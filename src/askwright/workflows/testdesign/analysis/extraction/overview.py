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


def actors_in(lines: Iterable[Line], acting: Iterable[str]) -> tuple[str, ...]:
    """The roles that act or are declared, the busiest first."""
    declared = (line.part(line.opens("sentences.actor_label"), "name") for line in lines)
    names = [role_name(each) for names in declared for each in names.split("sentences.separator")]
    return distinct(name for name, _ in Counter([*acting, *names]).most_common())


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names in order, each once whatever its case."""
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
