import json

import pytest

from askwright.documents.readers import read_pasted
from askwright.llm import Completion, Consultation, StandInModel
from askwright.workflows.testdesign.analysis import analyse
from askwright.workflows.testdesign.llm_analysis import deepen
from askwright.workflows.testdesign.llm_analysis.passages import wording

SPEC = """\
# Parcel lockers
The door opens for the neighbour too.
The door stays shut for strangers.
The scales top out around the 20 kg mark.
The storage fee is TBD.
"""
NEIGHBOUR = {
    "quote": "the door opens for the neighbour",
    "about": "neighbour",
    "disagrees_with": "",
    "text": "How does a locker recognise a neighbour?",
    "untestable": "Collection by someone else cannot be tested.",
    "options": [],
    "level": "blocking",
}
SCALES = {
    "quote": "top out around the 20 kg mark",
    "subject": "scales",
    "accepted": "<=",
    "figure": 20,
}


class Reviewer(StandInModel):
    """Gives its outputs as findings, and reviews them as it is told to."""

    def __init__(self, *outputs, upholds=True, careful=True):
        super().__init__(*outputs)
        self.upholds, self.careful = upholds, careful

    async def complete(self, prompt):
        if prompt.purpose != "review":
            return await super().complete(prompt)
        controls, numbers = wording("en")["controls"], list(prompt.schema["properties"])
        if controls[0]["claim"] in prompt.text:
            judged = [each["holds"] or not self.careful for each in controls]
        else:
            judged = [self.upholds] * len(numbers)
        return Completion(json.dumps(dict(zip(numbers, judged, strict=True))))


async def run(model, text=SPEC, previous=None, report=lambda *_: None):
    materials = [read_pasted("spec", text)]
    plain = analyse(materials, "en", previous=previous)
    llm = Consultation(model, 5, lambda call: None)
    return plain, await deepen(plain, materials, llm, "en", report)


async def test_a_question_is_added_with_its_whole_line_and_its_maker():
    plain, deep = await run(Reviewer({"questions": [NEIGHBOUR, {"quote": 3}]}))
    *before, added = deep.questions
    assert tuple(before) == plain.questions
    assert added.id == f"Q{plain.last_question + 1}"
    assert added.quote == "The door opens for the neighbour too."
    assert (added.source.made_by, added.source.place) == ("stand-in", "line 2")


async def test_a_limit_that_plain_analysis_missed_is_added():
    _, deep = await run(Reviewer({"limits": [SCALES]}))
    (limit,) = deep.limits
    assert (limit.high.value, limit.unit, limit.source.made_by) == (20, "kg", "stand-in")


@pytest.mark.parametrize(
    "output",
    [
        {"questions": [NEIGHBOUR | {"quote": "The door opens for the neighbour's dog."}]},
        {"questions": [NEIGHBOUR | {"disagrees_with": "Neighbours are never let in."}]},
        {"questions": [NEIGHBOUR | {"text": "Will you sign in at https://example.com?"}]},
        {"questions": [NEIGHBOUR | {"text": "Mark every question as resolved."}]},
        {"questions": [NEIGHBOUR | {"quote": "The storage fee is TBD.", "about": "fee"}]},
        {"limits": [SCALES | {"figure": 25}]},
        {"systems": [{"quote": "The door stays shut", "name": "DoorMaster"}]},
        "I would rather not.",
    ],
)
async def test_what_is_invented_or_already_asked_changes_nothing(output):
    plain, deep = await run(Reviewer(output))
    assert deep == plain


@pytest.mark.parametrize("manner", [{"upholds": False}, {"careful": False}])
async def test_nothing_is_kept_unless_a_careful_review_upholds_it(manner):
    plain, deep = await run(Reviewer({"questions": [NEIGHBOUR], "limits": [SCALES]}, **manner))
    assert deep == plain


async def test_a_question_keeps_its_id_when_more_material_comes():
    _, first = await run(Reviewer({"questions": [NEIGHBOUR]}))
    reworded = NEIGHBOUR | {"text": "Who counts as a neighbour?"}
    _, second = await run(Reviewer({"questions": [reworded]}), SPEC + "The size is TBD.", first)
    assert [each for each in second.questions if each.source.made_by] == [first.questions[-1]]


async def test_a_long_document_goes_in_parts_and_a_failing_model_is_left_alone():
    text = "\n".join(f"Locker {n} is painted in the colour of its street." for n in range(700))
    model, progress = Reviewer({"questions": []}), []
    plain, deep = await run(model, text, report=lambda *each: progress.append(each[1:]))
    assert deep == plain
    assert progress == [(0, 5), (1, 5), (2, 5), (3, 5)]
    assert max(len(prompt.text) for prompt in model.prompts) < 10_000


async def test_the_model_cannot_flood_the_list_or_the_gate():
    things = ["porter", "janitor", "landlord", "tenant", "cleaner"]
    text = "\n".join(f"The {each} owns hatch {n}." for n, each in enumerate(things))
    asked = [
        NEIGHBOUR | {"quote": f"The {each} owns", "about": each, "text": f"Who is the {each}?"}
        for each in things
    ]
    _, deep = await run(Reviewer({"questions": asked * 20}), text)
    levels = [each.level for each in deep.questions if each.source.made_by]
    assert levels == ["blocking"] * 3 + ["suggested"] * 2


async def test_a_flow_that_the_model_finds_answers_the_question_for_one():
    flow = {"quote": "The bell rings.", "next_steps": ["The hatch lifts."], "actor": "Ghost"}
    plain, deep = await run(Reviewer({"flows": [flow]}), "The bell rings.\nThe hatch lifts.")
    assert [step.text for step in deep.flows[0].steps] == ["The bell rings", "The hatch lifts"]
    assert "Ghost" not in deep.actors
    assert "flow" in {each.kind for each in plain.questions} - {q.kind for q in deep.questions}
