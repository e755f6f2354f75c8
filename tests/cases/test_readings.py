"""Sentences whose plain wording invites a wrong expected result."""

import pytest
from cases.planning import analysed, answering, cases_of

from askwright.workflows.testdesign.analysis import with_answers


def at_edges(text):
    return {c.boundary.value: c for c in cases_of(analysed(text), technique="boundary")}


@pytest.mark.parametrize(
    ("rule", "above", "held"),
    [
        ("Members get a 10% discount, and the discount is capped at $60.", 60.01, "held at $60"),
        ("The late fee is $5 per hour, up to a maximum of $40.", 40.01, "held at $40"),
        ("取消要扣20%的手续费，手续费最多50元。", 50.01, "按50元计"),
        ("运费补贴为每吨20元，最高不超过600元。", 600.01, "按600元计"),
    ],
)
def test_a_computed_amount_is_held_at_its_cap_and_is_no_field(rule, above, held):
    case = at_edges(rule)[above]
    assert case.verdict == "accepted"
    assert held in case.steps[0].expected
    assert not analysed(rule).fields


@pytest.mark.parametrize(
    ("rule", "beyond"),
    [
        ("Complaints are answered within 2 days.", 3),
        ("Gear must be returned within 3 days.", 4),
        ("Parcels of up to 5 kg travel by bike.", 6),
        ("配送距离3公里以内30分钟送达。", 4),
    ],
)
def test_what_lies_beyond_a_mere_description_is_to_be_confirmed(rule, beyond):
    cases = at_edges(rule)
    assert (cases[beyond - 1].verdict, cases[beyond].verdict) == ("accepted", "unknown")


@pytest.mark.parametrize(
    ("rule", "beyond"),
    [
        ("The fee is 1%, and a transfer is at most $500.", 500.01),
        ("Withdrawals are capped at $500.", 500.01),
        ("A buyer can return an item within 14 days.", 15),
        ("Up to 5 photos per listing.", 6),
        ("Gear must be returned within 3 days. After that it is refused.", 4),
        ("农户可在7天内申请复检。", 8),
    ],
)
def test_what_lies_beyond_an_allowance_is_refused(rule, beyond):
    assert at_edges(rule)[beyond].verdict == "rejected"


def test_cancelling_up_to_a_time_before_ends_as_the_event_nears():
    cases = at_edges("A guest can cancel up to 48 hours before arrival.")
    assert {hours: case.verdict for hours, case in cases.items()} == {
        48: "accepted",
        47: "rejected",
    }
    assert at_edges("A guest can book up to 30 days before arrival.")[31].verdict == "rejected"


def test_the_rest_of_a_tariff_gives_the_outcome_past_the_edge():
    cases = at_edges("Hire of up to 4 hours costs $15; longer hire costs $25.")
    assert "$25" in cases[5].steps[0].expected


@pytest.mark.parametrize(
    ("rule", "refused"),
    [
        ("Depth must be between 5 and 40 metres.", False),
        ("Depth must be between 5 and 40 metres, as a whole number.", True),
    ],
)
def test_a_measurement_refuses_a_fraction_only_if_it_must_be_whole(rule, refused):
    assert any("fraction" in case.title for case in cases_of(analysed(rule))) == refused


@pytest.mark.parametrize(
    ("rule", "ends"),
    [
        (
            "When the card is checked, the booking goes to Approved or Rejected.",
            ["Approved", "Rejected"],
        ),
        ("审核后变为已通过或已驳回。", ["已通过", "已驳回"]),
    ],
)
def test_an_event_with_two_ends_has_a_case_that_steers_to_each(rule, ends):
    cases = cases_of(analysed(rule), technique="state")
    assert [case.outcome for case in cases] == ends
    assert all(case.outcome in case.steps[0].action for case in cases)


@pytest.mark.parametrize(
    ("rule", "when"),
    [
        ("商家接单前用户可以直接取消。", "商家接单前"),
        ("Before dispatch, a buyer can cancel the order.", "Before dispatch"),
    ],
)
def test_a_right_keeps_its_condition(rule, when):
    (case,) = cases_of(analysed(rule), technique="role")
    assert when in case.title
    assert any(when in each for each in case.preconditions)


def test_the_serial_number_of_a_rule_is_no_part_of_it():
    table = "| 编号 | 规则 |\n| --- | --- |\n| 1 | 只有财务可以付款 |\n| 2 | 净重不得超过50吨 |\n"
    analysis = analysed(table)
    assert [each.text for each in analysis.requirements] == ["只有财务可以付款", "净重不得超过50吨"]
    assert [each.role for each in analysis.permissions] == ["财务"]


def test_a_rule_on_a_threshold_is_no_step_of_a_flow():
    text = "An owner books a stay. Owners earn a free bath on stays of up to 3 nights."
    assert [len(flow.steps) for flow in analysed(text).flows] == [1]


def test_the_answer_on_what_follows_a_state_starts_from_that_state():
    analysis = analysed("订单状态从待接单变为制作中，制作完成后变为配送中。")
    last = answering(analysis, {"配送中": "骑手送到以后就变成已完成"}).transitions[-1]
    assert (last.start, last.trigger, last.end) == ("配送中", "骑手送到", "已完成")


def test_an_answered_question_is_titled_with_its_rule_and_answer():
    analysis = analysed("If the upload fails, the system retries.")
    cases = cases_of(answering(analysis, {"retries": "3 times, then it gives up"}))
    (title,) = [case.title for case in cases if "gives up" in case.title]
    assert title == "If the upload fails, the system retries: 3 times, then it gives up"


@pytest.mark.parametrize(
    ("rule", "title"),
    [
        ("A score of 75 or more is a pass.", "Score of 75 is a pass"),
        ("用户每天最多领3张。", "用户每天领的数量为3张时可以通过（上限）"),
        ("车牌号必填，长度为7到8个字符。", "车牌号留空被拒绝"),
    ],
)
def test_a_title_reads_as_a_sentence(rule, title):
    assert title in [case.title for case in cases_of(analysed(rule))]


def test_an_answered_flow_has_a_step_for_each_person_known_or_not():
    analysis = analysed("# 粮库\n\n净重不得超过50吨。")
    asked = next(each for each in analysis.questions if each.kind == "flow")
    answer = {"status": "resolved", "answer": "农户预约，质检员化验，最后财务付款"}
    (case,) = cases_of(with_answers(analysis, [asked.model_copy(update=answer)]), technique="flow")
    assert [step.action for step in case.steps] == ["农户预约。", "质检员化验。", "财务付款。"]


def test_an_exclusive_right_does_not_pass_for_the_main_flow():
    assert "flow" in [each.kind for each in analysed("# 粮库\n\n只有财务可以付款。").questions]
