"""Blocks of Markdown in which people's words stay text."""

from collections.abc import Iterable, Sequence

from askwright.documents.escaping import escape_for
from askwright.workflows.testdesign.exports.design import Design
from askwright.workflows.testdesign.exports.tables import Table

text = escape_for("report.md")


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {text(title)}"


def labelled(label: str, words: str) -> str:
    return f"**{text(label)}** {text(words)}" if words else ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {text(item)}" for item in items)


def grid(table: Table) -> str:
    """Columns with nothing in them are left out."""
    used = [at for at in range(len(table.headings)) if any(row[at] for row in table.rows)]
    head, *body = ([text(row[at]) for at in used] for row in (table.headings, *table.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(used), *body))


def section(level: int, table: Table, otherwise: str = "") -> list[str]:
    """A table under its title. One with no rows gives way to `otherwise`, or is left out."""
    body = grid(table) if table.rows else text(otherwise)
    return [heading(level, table.title), body] if body else []


def document(title: str, design: Design, blocks: Sequence[str]) -> str:
    notice = f"> {text(design.draft_notice)}" if design.is_draft else ""
    return "\n\n".join(filter(None, [heading(1, title), notice, *blocks])) + "\n"
