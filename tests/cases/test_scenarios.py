from cases.planning import cases_of, limit, model, remembered

from askwright import StandInModel
from askwright.llm import Consultation
from askwright.workflows.testdesign.cases import add_scenarios
from askwright.workflows.testdesign.cases.scenarios import MOST_CALLS, MOST_SCENARIOS

SHOP = model(
    "A parcel weighs 1 to 30 kg.",
    "A coupon is valid for 1 order.",
    limits=[limit("Weight", 1, 30, unit="kg")],
)


def scenario(title, expected="The coupon is refused", quote="", requirements=("R2",)):
    step = {"action": "Use SAVE5 in two tabs", "expected": expected, "quote": quote}
    return {"title": title, "requirements": requirements, "steps": [step]}


async def added(*outputs, analysis=SHOP):
    stand_in = StandInModel(*outputs)
    llm = Consultation(stand_in, 5, lambda call: None)
    found = await add_scenarios(analysis, cases_of(analysis), llm, "en", lambda *headway: None)
    return cases_of(analysis, remembered(analysis).with_scenarios(found)), stand_in


async def test_a_scenario_is_marked_and_its_result_needs_the_materials_words():
    cases, _ = await added(
        {
            "scenarios": [
                scenario("Two tabs at once", quote="coupon is valid for 1 order"),
                scenario("After a refund", quote="coupons come back after a refund"),
                scenario("An invented figure", "The coupon lasts 9 days", "coupon is valid"),
            ]
        }
    )

    assert [(case.id, case.origin, bool(case.open_points)) for case in cases[6:]] == [
        ("TC-7", "llm", False),
        ("TC-8", "llm", True),
        ("TC-9", "llm", True),
    ]


async def test_untraced_empty_repeated_and_malformed_scenarios_are_left_out():
    proposed = [
        scenario("Unknown requirement", requirements=["R9"]),
        scenario("Says nothing", expected="It works correctly"),
        scenario("A coupon is valid for 1 order"),
        {"title": ["not", "text"]},
    ]

    cases, _ = await added({"scenarios": proposed, "titles": "none"})

    assert cases == cases_of(SHOP)


async def test_a_better_title_changes_nothing_else_and_never_a_verdict():
    titles = [
        {"id": "TC-4", "title": "Weight: 31 kg is accepted"},
        {"id": "TC-6", "title": "Coupon serves just 1 order"},
        {"id": "TC-6", "title": "Coupon is not valid for 1 order"},
        {"id": "TC-6", "title": "Coupon serves 2 orders"},
    ]

    cases, _ = await added({"scenarios": [], "titles": titles})

    *same, last = cases_of(SHOP)
    better = {"title": "Coupon serves just 1 order", "reworded_by": "llm"}
    assert cases == [*same, last.model_copy(update=better)]


async def test_a_model_that_fails_costs_no_case():
    cases, _ = await added("no JSON here", {"scenarios": 3})

    assert cases == cases_of(SHOP)


async def test_calls_and_scenarios_are_bounded():
    long = model(*(f"Page {number} shows its own heading." for number in range(400)))
    titles = ["Offline", "Two tabs", "Reload", "Back button", "Zoomed", "Printed", "Timed out"]
    output = {"scenarios": [scenario(title) for title in titles]}

    cases, stand_in = await added(*[output] * 20, analysis=long)

    assert len(stand_in.prompts) == MOST_CALLS
    assert sum(case.origin == "llm" for case in cases) == MOST_SCENARIOS
