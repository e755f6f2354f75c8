"""Comparisons in a condition that cannot go as their author means."""

from collections.abc import Iterator, Mapping
from typing import Any

from jinja2 import Environment, nodes

from askwright.errors import Problem, did_you_mean
from askwright.script.placeholders import without_braces
from askwright.script.yamlfile import Map

_NUMERIC = ("integer", "number", "duration")


def doubtful_comparisons(where: Map, key: str, outputs: Mapping[str, Map]) -> Iterator[Problem]:
    """Look at each `variable == constant` and the like, given the outputs that fill them."""
    tree = Environment().parse(f"{{{{ {without_braces(str(where[key]))} }}}}")
    for compare in tree.find_all(nodes.Compare):
        left, right = compare.expr, compare.ops[0].expr
        if isinstance(left, nodes.Name) and isinstance(right, nodes.Const):
            output = outputs.get(left.name, Map())
            is_plain = "get" in output and output.get("mode", "overwrite") == "overwrite"
            is_equality = compare.ops[0].op in ("eq", "ne")
            if is_plain and compare.ops[0].op not in ("in", "notin"):
                for cause, suggestion in _mismatch(left.name, output, right.value, is_equality):
                    problem = where.problem(key, cause, suggestion)
                    yield problem.as_warning() if is_equality else problem


def _mismatch(
    name: str, output: Map, constant: Any, is_equality: bool
) -> Iterator[tuple[str, str]]:
    type, choices = output.get("type", "text"), output.get("choices")
    if type == "choice" and isinstance(choices, list):
        values = [each.get("value") if isinstance(each, dict) else each for each in choices]
        if is_equality and constant not in values:
            hint = f"Its choices are: {', '.join(map(str, values))}."
            yield (
                f'"{name}" is never "{constant}"',
                did_you_mean(str(constant), map(str, values), hint),
            )
    elif type == "boolean" and isinstance(constant, str):
        yield f'"{name}" is true or false, never "{constant}"', f'Write "{name}" or "not {name}".'
    elif type in _NUMERIC and isinstance(constant, str):
        yield f'"{name}" is a number, but is compared with text', "Take the quotes away."
    elif type in ("text", "phrase") and isinstance(constant, int | float):
        wanted = "boolean" if isinstance(constant, bool) else "number"
        hint = f'Give it "type: {wanted}" on line {output.line}.'
        yield f'"{name}" is text, but is compared with {str(constant).lower()}', hint
