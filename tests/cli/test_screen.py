from talk import action

CUP = [{"get": "cups", "type": "integer"}, {"get": "email", "type": "email"}]


def test_a_checklist_is_drawn_only_when_it_changes(cli, script_file):
    path = script_file(action("ai_ask", "order", content="How many cups, and where?", output=CUP))
    lines = cli("run", path, replies=["/help", "3 cups"]).stdout.splitlines()
    assert [line for line in lines if line.startswith("[")] == [
        "[ ] cups  [ ] email",
        "[x] cups  [ ] email",
    ]


def test_the_sub_stages_are_drawn_once_each(cli):
    out = cli("run", "test-design", replies=["hello", "Users sign in with a badge.", "hi"]).stdout
    assert out.count("[Intake] > Analysis > Alignment") == 1
    assert out.count("Intake ✓ > Analysis ✓ > [Alignment]") == 1
