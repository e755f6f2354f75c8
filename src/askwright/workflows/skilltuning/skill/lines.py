"""Sorts a file's lines into prose and code, and marks the examples of what not to do."""

import re
from dataclasses import dataclass
from typing import Literal

from askwright.language import fold
from askwright.workflows.skilltuning.skill.cues import cue

Kind = Literal["front", "heading", "prose", "fence", "code", "shell", "sample"]

_LONGEST = 1000  # what lies further along a line is data, and would only slow the search
_LEAD_IN = 120
_FENCE = re.compile(r"\s*(?:[-*] |> )?(`{3,}|~{3,})\s*([\w+-]*)[^`]*$")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+\S")
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)、])\s|\s{2,}\S")
_COMMENT = re.compile(r"\s*(?://|#|/\*)")
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("", "js", "javascript", "jsx", "mjs", "cjs", "ts", "typescript"), "code"),
    **dict.fromkeys(("py", "python", "python3"), "code"),
    **dict.fromkeys(("sh", "bash", "zsh", "shell"), "shell"),
}


@dataclass(slots=True, eq=False)
class Line:
    """One line of a file. `sample` is data or a template: neither an instruction nor code."""

    file: str
    number: int
    text: str
    folded: str
    kind: Kind = "prose"
    level: int = 0
    """Of a heading."""
    is_warning: bool = False
    """It shows what not to do."""

    @property
    def is_item(self) -> bool:
        return _ITEM.match(self.text) is not None

    @property
    def is_comment(self) -> bool:
        return self.kind in ("code", "shell") and _COMMENT.match(self.text) is not None

    @property
    def is_row(self) -> bool:
        return self.text.lstrip().startswith("|")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


def read_lines(path: str, text: str, front_lines: int) -> list[Line]:
    """The lines of a Markdown file, a script or a data file."""
    pairs = zip(text.split("\n"), fold(text).split("\n"), strict=True)
    lines = [Line(path, n, a[:_LONGEST], b[:_LONGEST]) for n, (a, b) in enumerate(pairs, 1)]
    suffix = path.rpartition(".")[2].lower()
    if suffix in ("md", "markdown", "txt"):
        for line in lines[:front_lines]:
            line.kind = "front"
        _sort_markdown(lines[front_lines:])
    else:
        for line in lines:
            line.kind = _KINDS.get(suffix, "sample")
    _mark_warnings(lines)
    return lines


def _sort_markdown(lines: list[Line]) -> None:
    fences: list[str] = []
    kind: Kind = "prose"
    for line in lines:
        fence = _FENCE.match(line.text) if "```" in line.text or "~~~" in line.text else None
        if fence and not fences:
            fences, kind, line.kind = [fence[1]], _KINDS.get(fence[2].lower(), "sample"), "fence"
        elif fence and fence[1].startswith(fences[-1]):
            # Authors nest fences of one length, which Markdown does not allow but models follow.
            fences = [*fences, fence[1]] if fence[2] else fences[:-1]
            line.kind = kind if fences else "fence"
        elif fences:
            line.kind = kind
        elif heading := _HEADING.match(line.text):
            line.kind, line.level = "heading", len(heading[1])


def _mark_warnings(lines: list[Line]) -> None:
    """A warning reaches over its section, over what it leads in, or to the next good example."""
    section = 0
    led_in = in_block = False
    for line in lines:
        if line.kind == "heading":
            led_in = False
            if line.level <= section or not section or _label(line, False) is False:
                section = line.level if cue("warning_heading").search(line.folded) else 0
        elif line.kind == "fence":
            in_block = not in_block
            led_in = led_in and in_block
        elif line.is_comment:
            led_in = _label(line, led_in) or False
        elif line.kind == "prose" and line.text.strip():
            led_in = _leads_in(line, led_in)
            line.is_warning = cue("bad_label").match(line.folded) is not None
        elif not (in_block or line.text.strip() or line.kind == "prose"):
            led_in = False  # in a script, an example ends with its paragraph
        line.is_warning = line.is_warning or led_in or section > 0


def _leads_in(line: Line, led_in: bool) -> bool:
    if line.is_item:
        return led_in
    ending = line.folded.rstrip("* ")[-_LEAD_IN:]
    if ending.endswith(":") and cue("warning_lead_in").search(ending):
        return True
    return bool(_label(line, led_in and line.text.startswith(">")))


def _label(line: Line, otherwise: bool) -> bool | None:
    if cue("bad_label").match(line.folded):
        return True
    return False if cue("good_label").match(line.folded) else otherwise or None
