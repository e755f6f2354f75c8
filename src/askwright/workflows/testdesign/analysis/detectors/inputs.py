"""An input with no limits or format."""

from collections.abc import Iterator

from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Analysis, Field, Level, Measure


def detect(corpus: Corpus, analysis: Analysis) -> Iterator[Gap]:
    """Fields about whose valid values nothing is said anywhere."""
    limited = {limit.subject.casefold() for limit in analysis.limits}
    for field in analysis.fields:
        line = corpus.line_of(field.source)
        name, rules = Text(field.name, line.language), Text(field.format, line.language)
        if field.name.casefold() in limited or field.type == "boolean":
            continue
        if field.type == "choice" and (field.options or rules.terms):
            continue
        if field.options and field.type != "file":
            continue
        if not _ruled(corpus, line, name, rules) and not line.find("vague.size"):
            yield _gap(field, line)


def _ruled(corpus: Corpus, line: Line, name: Text, rules: Text) -> bool:
    if rules.find("gaps.constraint") or line.find("gaps.placeholder") or name.find("gaps.issued"):
        return True
    if not rules and line.find("gaps.constraint"):
        return True
    return any(
        clause.terms >= name.terms
        and (clause.find("gaps.constraint") or clause.find("gaps.placeholder"))
        for other in corpus.sharing(name.terms, line)
        for clause in ([other] if other.block.cells else other.clauses)
    )


def _gap(field: Field, line: Line) -> Gap:
    sorts: dict[str, tuple[str, Measure | None]] = {
        "file": ("file", "size"),
        "date": ("date", None),
        "choice": ("choice", None),
        "email": ("format", None),
        "phone": ("format", None),
        "text": ("text", "length"),
        "money": ("number", "money"),
    }
    variant, measure = sorts.get(field.type, ("number", "value"))
    level: Level = "optional" if variant == "format" else "suggested"
    variant = "size" if variant == "file" and field.options else variant
    return Gap(f"input.{variant}", line, level, field.name, expects=measure)
