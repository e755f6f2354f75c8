import pytest
from analysis.fields import limits_of

from askwright.documents.readers import read_pasted
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse, with_answers


def analysed(*texts, previous=None):
    materials = [read_pasted(f"part{at}.md", text) for at, text in enumerate(texts)]
    return analyse(materials, detect(texts[0], "en"), previous=previous)


def answered(text, kind, answer):
    analysis = analysed(text)
    asked = next(each for each in analysis.questions if each.kind == kind)
    given = asked.model_copy(update={"status": "resolved", "answer": answer})
    return with_answers(analysis, [given if each is asked else each for each in analysis.questions])


def test_a_limit_that_arrives_as_an_answer_is_on_its_field():
    analysis = answered("The rider enters a nickname.", "input", "2 to 12 characters")
    (limit,) = limits_of(analysis, analysis.fields[0])
    assert (limit.low.value, limit.high.value, limit.measure) == (2, 12, "length")
    assert (limit.source.requirement, bool(limit.source.answer)) == ("R1", True)


def test_a_count_that_arrives_as_an_answer_is_a_threshold():
    (limit,) = answered("After several bad scans the card is held.", "vague", "3 times").limits
    assert (limit.role, limit.low.value, limit.inside) == ("threshold", 3, "the card is held")


def test_a_chinese_answer_gives_a_threshold_too():
    (limit,) = answered("多次刷卡失败后闸机关闭。", "vague", "三次").limits
    assert (limit.subject, limit.low.value, limit.inside) == ("刷卡失败", 3, "闸机关闭")


def test_an_answer_puts_a_disputed_edge_on_one_side():
    text = "Bags under 20 kg fly free. Bags over 20 kg cost extra."
    light, heavy = answered(text, "edge", "They fly free").limits
    assert (light.admits(20), heavy.admits(20)) == (True, False)


def test_an_answer_overrules_the_figure_that_lost():
    text = "A reset link expires in 2 hours.\n\nWe use email.\n\nThe reset link expires in 6 hours."
    assert {each.high.value for each in answered(text, "conflict", "6 hours").limits} == {6}


def test_an_answer_about_a_failure_becomes_a_failure_flow():
    flow = answered("Fares go to the tax service.", "failure", "Queue the fare").flows[-1]
    assert (flow.kind, flow.outcome) == ("failure", "Queue the fare")


def test_answers_supply_the_system_and_the_flow():
    assert answered("Totals are in bold.", "system", "It's the Till app").sut == "Till app"
    (flow,) = answered(
        "Totals are in bold.", "flow", "A clerk scans, then the system adds up"
    ).flows
    assert [step.text for step in flow.steps] == ["A clerk scans", "the system adds up"]


def test_a_vague_answer_raises_one_follow_up_whose_answer_counts():
    text = "After several bad scans the card is held."
    *earlier, follow_up = answered(text, "vague", "just a few").questions
    assert (follow_up.follows, follow_up.level, follow_up.status) == ("Q1", "blocking", "open")
    exact = follow_up.model_copy(update={"status": "resolved", "answer": "4"})
    analysis = with_answers(analysed(text), [*earlier, exact])
    assert (len(analysis.questions), analysis.limits[0].low.value) == (len(earlier) + 1, 4)


def test_new_material_renumbers_nothing_and_keeps_answers():
    old = "The daily cap is TBD.\n\nRiders scan a bike."
    before = answered(old, "placeholder", "$20")
    after = analysed("The deposit is TBD.", old, previous=before)
    assert [each.id for each in after.requirements] == ["R3", "R1", "R2"]
    assert [(each.id, each.answer) for each in after.questions if each.kind == "placeholder"] == [
        ("Q1", "$20"),
        (f"Q{before.last_question + 1}", None),
    ]


def test_a_revised_line_keeps_its_id_and_a_removed_id_is_not_reused():
    before = analysed("A basket holds up to 30 items.\n\nTotals are in bold.")
    after = analysed("Receipts are printed.\n\nA basket holds up to 40 items.", previous=before)
    assert [each.id for each in after.requirements] == ["R3", "R1"]


RIGHTS = "Only a manager can void a sale.\n\nWe use email.\n\nA cashier can void a sale."


@pytest.mark.parametrize("answer", ["Only a manager can void a sale", "only managers void sales"])
def test_the_rule_that_lost_a_conflict_leaves_the_model(answer):
    analysis = answered(RIGHTS, "conflict", answer)
    assert [each.id for each in analysis.requirements] == ["R1", "R2"]
    assert {each.role.casefold() for each in analysis.permissions} == {"manager"}


def test_a_side_of_a_conflict_can_be_named_by_its_place():
    text = "门票不可转让。\n\n使用短信。\n\n门票可以转让给好友。"
    analysis = answered(text, "conflict", "以后者为准")
    assert [each.id for each in analysis.requirements] == ["R2", "R3"]


def test_an_answer_that_takes_no_side_leaves_both_rules():
    analysis = answered(RIGHTS, "conflict", "Both: a cashier can void a sale of their own")
    assert len(analysis.requirements) == 3


def test_the_figure_that_lost_is_replaced_in_its_requirement():
    text = "A reset link expires in 2 hours.\n\nWe use email.\n\nThe reset link expires in 6 hours."
    first, *_ = answered(text, "conflict", "6 hours").requirements
    assert first.text == "A reset link expires in 6 hours"


def test_the_figure_that_lost_is_replaced_in_its_step_and_its_permission():
    steps = (
        "1. The guest opens it.\n2. The guest can cancel within 24 hours.\n3. The system refunds."
    )
    text = f"# Cancelling\n\n{steps}\n\nWe use email.\n\nGuests can cancel within 12 hours."
    analysis = answered(text, "conflict", "12 hours")
    assert analysis.flows[0].steps[1].text == "The guest can cancel within 12 hours"
    assert {each.action for each in analysis.permissions} == {"cancel within 12 hours"}


def test_the_step_that_lost_leaves_its_flow_and_a_branch_keeps_its_place():
    steps = "1. The cashier scans a receipt.\n2. A cashier can void a sale.\n3. The system prints."
    text = (
        f"# Flow\n\n{steps}\n\n3a. No paper: the system beeps.\n\nOnly a manager can void a sale."
    )
    main, branch = answered(text, "conflict", "Only a manager can void a sale").flows
    assert [step.text for step in main.steps] == [
        "The cashier scans a receipt",
        "The system prints",
    ]
    assert branch.at_step == 2


def test_an_overruled_requirement_cites_the_answer_and_not_the_words_that_lost():
    text = "A reset link expires in 2 hours.\n\nWe use email.\n\nThe reset link expires in 6 hours."
    first, *_ = answered(text, "conflict", "make it 6 hours").requirements
    assert first.source.quote == "make it 6 hours"


@pytest.mark.parametrize(
    ("answer", "refunded"),
    [("exactly 24 hours still gets the refund", True), ("there is no refund then", False)],
)
def test_an_edge_does_not_go_to_the_outcome_that_the_answer_denies(answer, refunded):
    text = "Cancel more than 24 hours before the start: full refund. Less than 24 hours: no refund."
    early, late = answered(text, "edge", answer).limits
    assert (early.inside, late.inside) == ("full refund", "no refund")
    assert (early.admits(24), late.admits(24)) == (refunded, not refunded)


def test_a_draft_mark_is_no_part_of_the_name_and_a_contraction_excludes():
    analysis = analysed("# Gym booking (draft v0.3)\n\nWalk-ins aren't part of this.")
    assert (analysis.sut, analysis.out_of_scope) == ("Gym booking", ("Walk-ins",))
