from cases.planning import R1, R2, analysed, answering, cases_of, limit, model, planned, remembered

from askwright.workflows.testdesign.cases import users_case
from askwright.workflows.testdesign.model import Intake, Question, Requirement
from askwright.workflows.testdesign.plan import Edits, Rewording

SENTENCES = ("A parcel weighs 1 to 30 kg.", "A coupon is valid for one order only.")
SHOP = model(*SENTENCES, limits=[limit("Weight", 1, 30, unit="kg")])


def by_id(analysis, edits):
    return {case.id: case for case in cases_of(analysis, edits)}


def test_ids_and_edits_outlive_a_changed_answer():
    edits = remembered(SHOP).dropping("TC-1").prioritising("P0", "TC-4")
    edits = edits.rewording("TC-6", Rewording(title="Coupon used twice"))
    edits = Edits.model_validate_json(edits.model_dump_json())
    limits = [limit("Length", high=90), limit("Weight", 1, 25, unit="kg")]

    cases = by_id(model(*SENTENCES, limits=limits), edits)

    assert list(cases) == ["TC-7", "TC-8", "TC-2", "TC-3", "TC-4", "TC-5", "TC-6"]
    assert (cases["TC-4"].boundary.value, cases["TC-4"].priority) == (26, "P0")
    assert (cases["TC-6"].title, cases["TC-6"].reworded_by) == ("Coupon used twice", "user")


def test_a_case_that_waits_for_an_answer_keeps_its_id_when_the_answer_comes():
    analysis = analysed(
        "# Bank\n\n- After several wrong PINs, the card is blocked.\n"
        "- The system sends each transfer to the clearing API.\n"
    )
    edits = remembered(analysis)
    waiting = [case.id for case in cases_of(analysis) if case.open_points]
    answers = {"PINs": "3 wrong PINs", "clearing": "The transfer stays queued"}

    cases = by_id(answering(analysis, answers), edits)

    assert len(waiting) >= 2
    assert all(cases[id].answers and not cases[id].open_points for id in waiting[:2])


def test_a_dropped_case_leaves_a_reason_and_can_be_restored():
    edits = remembered(SHOP).dropping("TC-6")

    assert planned(SHOP, edits).coverage[1].reason == "Its cases were dropped: TC-6."
    assert cases_of(SHOP, edits.restoring("TC-6")) == cases_of(SHOP)


def test_raising_a_requirement_raises_its_cases_and_no_others():
    cases = cases_of(SHOP, Edits().prioritising("P0", "R1"))

    assert [case.priority == "P0" for case in cases] == [True] * 5 + [False]


def test_lowering_a_risk_lowers_its_requirements():
    strategy = planned(SHOP, Edits().prioritising("P3", "RK-1")).strategy

    assert strategy.priorities == {"R1": "P3", "R2": "P3"}
    assert strategy.risks[0].edited


def test_the_users_case_is_traced_and_waits_for_its_result():
    edits = remembered(SHOP).adding(users_case("an expired coupon", SHOP, "en"))
    case = by_id(SHOP, edits)["TC-7"]
    told = by_id(SHOP, edits.rewording("TC-7", Rewording(expected="It is refused.")))["TC-7"]

    assert (case.origin, case.requirements) == ("user", ["R2"])
    assert "to be confirmed" in case.steps[0].expected
    assert (told.steps[0].expected, told.open_points) == ("It is refused.", [])


def test_a_wish_can_bring_its_result():
    case = users_case("优惠券已过期，预期提示已失效", SHOP, "zh")

    assert (case.title, case.steps[0].expected) == ("优惠券已过期", "提示已失效。")


def test_each_requirement_without_a_case_has_its_reason():
    requirements = [
        Requirement(id="R1", text="The fee is TBD."),
        Requirement(id="R2", text="A parcel weighs up to 30 kg.", in_scope=False),
        Requirement(id="R3", text="Home page"),
    ]
    question = Question(id="Q1", text="What is the fee?", kind="placeholder", source=R1)
    analysis = model(
        requirements=requirements,
        questions=[question],
        limits=[limit("Weight", high=30, source=R2)],
    )

    assert cases_of(analysis) == []
    assert [row.reason for row in planned(analysis).coverage] == [
        "It is still a placeholder. Q1: What is the fee?",
        "Out of scope.",
        "It names something, but no behaviour that could be checked.",
    ]


def test_money_and_an_accepted_question_raise_a_risk_and_say_so():
    requirements = [
        Requirement(id="R1", text="The help page shows the opening hours.", feature="Help"),
        Requirement(id="R2", text="A refund is paid to the card.", feature="Refunds"),
    ]
    question = Question(
        id="Q1", text="When?", level="blocking", status="accepted", feature="Refunds", source=R2
    )

    strategy = planned(model(requirements=requirements, questions=[question]), Edits()).strategy

    assert [(r.id, r.feature, r.priority) for r in strategy.risks] == [
        ("RK-2", "Refunds", "P0"),
        ("RK-1", "Help", "P3"),
    ]
    assert strategy.risks[0].reason == (
        "Impact: money is involved (R2). Likelihood: questions are unanswered (Q1)."
    )
    assert [risk.question for risk in strategy.accepted_risks] == ["Q1"]


def test_the_time_available_decides_what_is_run_first():
    analysis = SHOP.model_copy(update={"intake": Intake(hours=0.2)})
    edits = Edits().prioritising("P0", "TC-6")

    assert [case.id for case in cases_of(analysis, edits) if case.run_first] == ["TC-1", "TC-6"]
    assert "That leaves 4 for later" in planned(analysis, edits).strategy.run_order


def test_an_edit_does_not_draft_the_cases_again():
    design = planned(SHOP)
    edited = design.edited(design.edits.dropping("TC-1", "TC-2"))

    assert edited.drafts is design.drafts
    assert edited.cases == cases_of(SHOP, edited.edits)
