"""Repeated topics that cannot run, or cannot end."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from askwright.actions.visible import INTERVIEW
from askwright.authoring.outline import tested
from askwright.errors import Problem, TemplateError
from askwright.script.placeholders import without_braces
from askwright.script.sandbox import holds
from askwright.script.yamlfile import Map


def not_a_list(repeat: Map, source: Map | None) -> Iterator[Problem]:
    """`source` is what gives the variable that the topic repeats over."""
    is_typed_here = source is not None and "get" in source.lines and "mode" not in source
    if source is not None and is_typed_here and source.get("type") != "list":
        cause = f'cannot repeat over "{repeat["over"]}": it is not a list'
        yield repeat.problem("over", cause, f'Give it "type: list" on line {source.line}.')


def endless(repeat: Map, written: Collection[str]) -> Iterator[Problem]:
    """`written` names the variables that a lap can change."""
    names = tested(repeat, "until")
    if "until" not in repeat or repeat.keys() & {"over", "max"} or names & {*written, INTERVIEW}:
        return
    with suppress(TemplateError):  # the loader has reported it
        if names or not holds(without_braces(str(repeat["until"])), {}):
            cause = f'this loop cannot end: nothing in the topic changes "{repeat["until"]}"'
            yield repeat.problem("until", cause, 'Ask for it in the topic, or add "max".')
