import codecs
import json
from pathlib import Path

import askwright
from askwright.llm.model import Completion, Model

PARKING = Path(__file__).with_name("parking.md")
SCENARIO = {
    "title": "The connection breaks while the form is sent",
    "requirements": ["R2"],
    "steps": [{"action": "Unplug the network cable, then submit.", "expected": "No permit."}],
}


class ScenarioWriter(Model):
    """Proposes one scenario, and has nothing to say to any other request."""

    name = "writer"
    asked = 0

    async def complete(self, prompt):
        if "scenarios" not in prompt.schema.get("properties", {}):
            return Completion("{}")
        self.asked += 1
        return Completion(json.dumps({"scenarios": [SCENARIO], "titles": []}))


async def talk(engine, *replies):
    view = await engine.start(askwright.load_script("test-design"), files=[PARKING])
    for reply in replies:
        view = await engine.reply(view.id, reply)
    return view


async def test_an_llms_scenario_is_marked_and_is_asked_for_once(tmp_path):
    model = ScenarioWriter()
    async with askwright.Engine(tmp_path / "interviews.db", model=model) as engine:
        view = await talk(engine, "Q1: 1 to 3", "yes", "yes", "/back", "yes")
        cases = json.loads(await engine.document(view.id, "cases.json"))
    assert (view.phase, model.asked) == ("cases", 1)
    assert [case["title"] for case in cases if case["origin"] == "llm"] == [SCENARIO["title"]]


async def test_with_every_case_dropped_there_is_nothing_to_confirm(engine):
    view = await talk(engine, "Q1: 1 to 3", "yes", "yes", "drop TC-1 to TC-99", "yes")
    assert (view.phase, view.variables["test_plan"]["cases"]) == ("cases", 0)
    assert "no test case to deliver" in view.messages[-1].content


async def test_a_wish_to_carry_on_takes_no_offer_and_opens_no_gate(engine):
    view = await talk(engine, "Q1: 1 to 3", "yes", "yes", "maybe drop TC-2")
    cases, view = view.variables["test_plan"]["cases"], await engine.reply(view.id, "ok, continue")
    assert (view.variables["test_plan"]["cases"], view.choices[0]) == (cases, "Confirm the cases")


def test_an_unattended_run_writes_files_that_excel_reads(cli, tmp_path):
    run = cli("run", "test-design", "--file", PARKING, "--yes", "--out", "out")
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "out/zentao.csv").read_bytes().startswith(codecs.BOM_UTF8 + "所属".encode())
    assert list(tmp_path.glob("out/features/*.feature"))


def test_an_unattended_run_with_nothing_testable_exits_1(cli, tmp_path):
    (tmp_path / "note.txt").write_text("Lovely weather today.")
    assert cli("run", "test-design", "--file", "note.txt", "--yes").returncode == 1
