"""The cases for the bundled example pass a correct implementation and fail each faulty one."""

import ast
import copy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from cases.planning import analysed, cases_of

from askwright.workflows import testdesign
from askwright.workflows.testdesign.analysis import with_answers
from askwright.workflows.testdesign.model import Question

EXAMPLE = Path(testdesign.__file__).parent / "example"
CORRECT = ast.parse(Path(__file__).with_name("room_book.py").read_text(encoding="utf-8"))

# The glue that any automated test needs: the example's words for the implementation's names.
GLUE = {
    "room-booking.md": {
        "fields": ["Title", "Attendees", "Duration"],
        "late": ("2 hours", "The room stays reserved"),
        "names": {
            "approv": "approve", "declin": "decline", "cancel": "cancel", "ends": "end",
            "add": "add", "create": "create",
        },
        "roles": {"manager": "manager", "admin": "administrator", "employee": "employee"},
        "states": {
            "pending": "Pending", "needs approval": "Pending", "confirmed": "Confirmed",
            "rejected": "Rejected", "cancelled": "Cancelled", "completed": "Completed",
        },
        "released": "released",
    },
    "room-booking.zh.md": {
        "fields": ["会议主题", "参会人数", "会议时长"],
        "late": ("2小时", "会议室继续保留"),
        "names": {
            "批准": "approve", "审批": "approve", "驳回": "decline", "取消": "cancel",
            "结束": "end", "添加": "add", "创建": "create",
        },
        "roles": {"主管": "manager", "管理员": "administrator", "员工": "employee"},
        "states": {
            "审批": "Pending", "确认": "Confirmed", "驳回": "Rejected", "取消": "Cancelled",
            "完成": "Completed",
        },
        "released": "释放",
    },
}  # fmt: skip

OFF_BY_ONE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
SWAPPED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.GtE: ast.LtE, ast.Eq: ast.NotEq}


def variants(node):
    """Each faulty version of one piece of the code."""
    match node:
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + change) for change in (-1, 1))
        case ast.Compare(ops=[op]):
            for others in (OFF_BY_ONE, SWAPPED):
                if type(op) in others:
                    yield ast.Compare(node.left, [others[type(op)]()], node.comparators)
        case ast.BoolOp():
            yield ast.BoolOp(ast.And() if isinstance(node.op, ast.Or) else ast.Or(), node.values)
        case ast.IfExp():
            yield ast.IfExp(node.test, node.orelse, node.body)
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand


def mutants():
    for node in ast.walk(CORRECT):
        for variant in variants(node):
            tree = copy.deepcopy(CORRECT, {id(node): variant})
            yield f"line {node.lineno}: {ast.unparse(node)} -> {ast.unparse(variant)}", tree


def loaded(tree):
    names = {}
    exec(ast.unparse(tree), names)
    return SimpleNamespace(**names)


@cache
def cases_for(example):
    """The example leaves open what a late cancellation does, so the tester asks and is answered."""
    analysis = analysed((EXAMPLE / example).read_text(encoding="utf-8"))
    quoted, answer = GLUE[example]["late"]
    rule = next(each for each in analysis.requirements if quoted in each.text)
    question = Question(
        id="Q99",
        kind="otherwise",
        text="?",
        status="resolved",
        answer=answer,
        feature=rule.feature,
        source=rule.source,
    )
    cases = cases_of(with_answers(analysis, [*analysis.questions, question]))
    return [case for case in cases if case.inputs and case.verdict != "unknown"]


def passes(system, case, glue):
    """Runs a case from its structured data alone. None for one that the glue cannot drive."""

    def name(kind, text):
        return next((name for word, name in glue[kind].items() if word in text.lower()), None)

    inputs, accepted = case.inputs, case.verdict == "accepted"
    if glue["fields"][0] in inputs:
        state = system.book(*(inputs[field] for field in glue["fields"]))
        decided = name("states", case.outcome) if accepted else None
        return (state is not None) == accepted and decided in (None, state)
    if inputs.get("state"):
        start, end = name("states", inputs["state"]), name("states", case.outcome)
        events = [name("names", inputs[key]) for key in inputs if key.startswith("event")]
        return all(system.after(start, event) == end for event in events)
    if "role" in inputs:
        return (
            system.may(name("roles", inputs["role"]), name("names", inputs["action"])) == accepted
        )
    if case.boundary:
        return system.releases_room(case.boundary.value) == (glue["released"] in case.outcome)
    return None


def failures(tree, example):
    system = loaded(tree)
    for case in cases_for(example):
        try:
            if passes(system, case, GLUE[example]) is False:
                yield case.title
        except TypeError:
            yield f"{case.title} (crashed)"


@pytest.mark.parametrize("example", GLUE)
def test_a_correct_implementation_passes_every_case(example):
    results = [passes(loaded(CORRECT), case, GLUE[example]) for case in cases_for(example)]

    assert list(failures(CORRECT, example)) == []
    assert results.count(True) >= 35


@pytest.mark.parametrize("example", GLUE)
def test_every_off_by_one_and_swapped_condition_fails_a_case(example):
    caught = {fault: any(failures(tree, example)) for fault, tree in mutants()}

    assert len(caught) >= 50
    assert [fault for fault in caught if not caught[fault]] == []
