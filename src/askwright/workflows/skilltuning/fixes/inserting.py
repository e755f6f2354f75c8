"""Puts new lines into a Markdown file without breaking up what is there."""

import re
from collections.abc import Iterable

from askwright.workflows.skilltuning.skill import File, Line

_MARKER = re.compile(r"\s*(?:(?:[-*+]|\d+[.)])\s+)?")
_SET_APART = re.compile(r"\s*(?:[>|]|(?:[-*+]|\d+[.)])\s)")


def inserted(file: File, additions: dict[int, str]) -> str:
    """The text with each addition after the line of that number."""
    rows = file.text.split("\n")
    for number in sorted(additions, reverse=True):
        is_spaced = number < len(rows) and not rows[number].strip()
        rows.insert(number, additions[number].removesuffix("\n" if is_spaced else ""))
    return "\n".join(rows)


def after_paragraphs(file: File, lines: Iterable[Line], addition: str) -> dict[str, str]:
    """The file with the addition after the paragraph or item of each line, indented to match."""
    additions = {}
    for line in lines:
        last = _paragraph_end(file, line)
        if last.folded.rstrip("* ").endswith(":"):
            last = _end_of_what_follows(file, last, line)
        marker = _MARKER.match(line.text)
        indent = " " * (marker.end() if marker else 0)
        text = "\n".join(indent + row if row else row for row in addition.split("\n"))
        is_plain = last.kind == "prose" and not _SET_APART.match(last.text)
        runs_on = last is line or (is_plain and last.indent <= len(indent))
        additions[last.number] = text if runs_on else f"\n{text}\n"
    return {file.path: inserted(file, additions)}


def _paragraph_end(file: File, line: Line) -> Line:
    last = line
    for following in file.lines[line.number :]:
        starts_item = following.is_item and following.indent <= line.indent
        if following.kind != "prose" or not following.text.strip() or starts_item:
            break
        last = following
    return last


def _end_of_what_follows(file: File, lead_in: Line, start: Line) -> Line:
    """The last line of the list, quotation or code block that a colon announces."""
    last, in_block = lead_in, False
    for line in file.lines[lead_in.number :]:
        is_next_item = start.is_item and line.indent <= start.indent
        if line.kind == "fence":
            last, in_block = line, not in_block
            if not in_block:
                break
        elif in_block or ((line.is_item or _SET_APART.match(line.text)) and not is_next_item):
            last = line
        elif line.text.strip():
            break
    return last
