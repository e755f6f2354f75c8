import json

import pytest
from talk import action, ask, say

from askwright.authoring.check import check_script
from askwright.engine.catalog import Workflows

CHOICE = ask("size", "choice", output={"choices": ["small", "large"]})
SECRET = action("ai_think", "t", output=[{"get": "s", "fallback": "x", "audience": "operator"}])


@pytest.mark.parametrize(
    ("actions", "topic", "line", "severity", "message"),
    [
        (say("Hi ${name}") + ask("name"), "", 8, "error", "before any action can have set it"),
        (ask("name") + say("Hi ${nmae}"), "", 9, "error", 'Did you mean "name"?'),
        (ask("name") + say("Hi {nmae}"), "", 9, "warning", "is sent as it is"),
        (
            ask("x") + say("Hi", condition="ghost > 1"),
            "",
            9,
            "error",
            'nothing sets the variable "ghost"',
        ),
        (say("Hi", condition="a ="), "", 8, "error", "does not parse"),
        (say("a") + say("b"), "", 9, "error", 'duplicate action_id "say"'),
        (ask("x"), "repeat: {until: x == 'a' and false or done}", 9, "error", '"done"'),
        (say("x"), "repeat: {until: false}", 9, "error", "this loop cannot end"),
        (say("x"), "repeat: {}", 9, "error", "this loop cannot end"),
        (ask("x", pattern="(a"), "", 8, "error", 'the pattern "(a" is not valid'),
        (
            say({"en": "a", "zh": "甲"}, "a") + say({"en": "b"}),
            "",
            9,
            "warning",
            "no wording in zh",
        ),
        (action("ai_think", "t", output_variables=["v"]), "", 8, "warning", "it has no fallback"),
        (action("use_skill", "u", technique="gone"), "", 8, "error", 'no technique "gone"'),
        (
            action("use_skill", "u", technique="socratic", inputs={"thougt": "x"}),
            "",
            8,
            "error",
            '"thought"?',
        ),
        (
            action("use_skill", "u", technique="socratic", output=["nope"]),
            "",
            8,
            "error",
            'no output "nope"',
        ),
        (CHOICE + say("x", condition="size == 'Small'"), "", 9, "warning", 'Did you mean "small"?'),
        (ask("n") + say("x", condition="n > 3"), "", 9, "error", '"type: number"'),
        (
            ask("ok", "boolean") + say("x", condition="ok == 'yes'"),
            "",
            9,
            "warning",
            "true or false",
        ),
        (ask("pet") + say("x", condition="pet == dog"), "", 9, "error", "Put quotes around it"),
        (ask("d", "date") + say("x", condition="d > 3"), "", 9, "error", "2026-03-09"),
        (ask("ok") + say("x", condition="ok = true"), "", 9, "error", 'Compare with "=="'),
        (ask("ok", "boolean") + say("x", condition="ok == 否"), "", 9, "error", "just: not ok"),
        (ask("name") + say("Hi $name, it costs $5"), "", 9, "warning", "Write ${name}"),
        (ask("称呼") + say("你好，$｛称呼｝"), "", 9, "warning", "Write ${称呼}"),
        (ask("x", "choice", output={"choices": ["有，没有"]}), "", 8, "warning", "one choice"),
        (ask("q1"), "", 8, "warning", 'Add "label: ..."'),
        (ask("mood", content="最近心情怎么样？"), "", 8, "warning", 'answer called "mood"'),
        (SECRET + say("${s}"), "", 9, "warning", "the respondent will not see"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) and "{" not in value else "",
)
def test_a_mistake_is_found_at_its_line(script_file, actions, topic, line, severity, message):
    (problem,) = check_script(script_file(actions, topic=topic))
    assert (problem.line, problem.severity) == (line, severity)
    assert message in str(problem)
    assert problem.suggestion


def test_a_variable_out_of_its_scope_and_an_id_from_another_topic_are_found(script_file):
    path = script_file(ask("x", output={"scope": "topic"}))
    with path.open("a") as file:
        file.write(
            "        - topic_id: next\n          actions:\n          " + say("${x}", "ask_x")
        )
    scope, duplicate = check_script(path)
    assert "is out of its scope here: it lives only in the topic" in scope.cause
    assert duplicate.cause == 'duplicate action_id "ask_x", first used on line 8'


def test_a_loop_on_a_variable_from_outside_it_cannot_end(script_file):
    path = script_file(ask("x"), topic="repeat: {until: done}", session="declare: [done]")
    assert "cannot end" in check_script(path)[0].cause


def test_one_mistake_does_not_hide_another(script_file):
    path = script_file(say("${ghost}") + ask("x", pattern="(") + action("ai_chat", "c"))
    assert [problem.line for problem in check_script(path)] == [8, 9, 10]


def test_a_name_in_a_document_is_checked_at_its_own_line(script_file, tmp_path):
    (tmp_path / "note.j2").write_text("# Note\n\n{{ nam }}\n")
    (problem,) = check_script(
        script_file(ask("name"), session="documents: [{name: n.md, template: note.j2}]")
    )
    assert str(problem).endswith('note.j2:3: nothing sets the variable "nam". Did you mean "name"?')


@pytest.mark.parametrize("name", Workflows())
def test_the_built_in_workflows_are_clean(name):
    assert check_script(name) == []


def test_warnings_fail_only_with_strict(cli, script_file):
    path = script_file(say("Hi", colour="red"))
    assert [cli("check", path, *flags).returncode for flags in ([], ["--strict"])] == [0, 1]
    run = cli("check", script_file(say("${ghost}")), "--json")
    (finding,) = json.loads(run.stdout)["findings"]
    assert (run.returncode, finding["line"], finding["severity"]) == (1, 8, "error")


def test_a_name_in_a_document_within_the_script_is_checked_at_its_own_line(script_file):
    path = script_file(ask("name"))
    path.write_text(
        path.read_text() + "  documents:\n    - name: n.md\n      content: |\n"
        "        The nam\n        {{ nam }}\n"
    )
    assert [problem.line for problem in check_script(path)] == [path.read_text().count("\n")]


@pytest.mark.parametrize(
    ("wording", "count"), [("Your #1 worry?", 1), ('"Your #1 worry?"', 0), ("Hi  # a note", 0)]
)
def test_wording_that_a_hash_cuts_short_is_found(script_file, wording, count):
    step = f"- action_type: ai_say\n  action_id: a\n  config:\n    content: {wording}\n"
    assert ["#1" in problem.cause for problem in check_script(script_file(step))] == [True] * count


def test_a_template_cannot_make_a_word_file(script_file):
    path = script_file(ask("x"), session="documents: [{name: note.docx, content: Hello}]")
    assert "will not open as a .docx" in check_script(path)[0].cause
