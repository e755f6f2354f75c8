"""Finds conditions with their outcomes, in sentences and in decision tables."""

from askwright.workflows.testdesign.analysis.extraction.wording import message_in, other_side
from askwright.workflows.testdesign.analysis.lines import Line
from askwright.workflows.testdesign.analysis.text import Text
from askwright.workflows.testdesign.model import Condition


def conditions_in(line: Line) -> list[Condition]:
    """The conditions of a line; one for each part between semicolons."""
    if line.block.cells and (outcome := line.cell("sentences.outcome_column")):
        cells = [(name, cell) for name, cell in line.cells if cell and cell.text != outcome.text]
        tests = [
            cell.text if name.is_only("sentences.case_column") else f"{name}: {cell}"
            for name, cell in cells
            if not name.is_only("sentences.id_column")
        ]
        return [_condition(line, tests, outcome, "", any_of=False)] if tests else []
    if line.story:
        return []
    stop = line.unquoted.find("sentences.otherwise")
    parts = (line[: stop.start()] if stop else line).split("sentences.part_end")
    found = (_in_part(line, part, last=part is parts[-1]) for part in parts)
    return [each for each in found if each]


def _in_part(line: Line, part: Text, *, last: bool) -> Condition | None:
    match = part.unquoted.opens("sentences.if_first") or part.unquoted.opens("sentences.if_last")
    test, outcome = part.part(match, "test"), part.part(match, "outcome")
    if not test.terms or not outcome.terms:
        return None
    either, both = test.split("sentences.or"), test.split("sentences.and")
    if test.quotations:
        either = both = [test]
    any_of = len(either) > 1 and len(both) == 1
    pieces = either if any_of else both if len(either) == 1 else [test]
    if not all(piece.find("sentences.predicate") for piece in pieces):
        pieces, any_of = [test], False
    otherwise = other_side(line, outcome) if last else ""
    return _condition(line, [str(each) for each in pieces], outcome, otherwise, any_of=any_of)


def _condition(
    line: Line, tests: list[str], outcome: Text, otherwise: str, *, any_of: bool
) -> Condition:
    return Condition(
        tests=tuple(tests),
        joined="any" if any_of else "all",
        outcome=str(outcome),
        otherwise=otherwise,
        message=message_in(outcome),
        feature=line.feature,
        source=line.source,
    )
