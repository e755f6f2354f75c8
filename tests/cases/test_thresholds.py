"""From loose sentences and loose answers to the result on each side of an edge."""

import pytest
from cases.planning import analysed, answering, cases_of, planned

OPEN = "to be confirmed"
PRICE = "Price is between £5 and £80."
REFUNDS = (
    "Cancel more than 48 hours before pickup and you get a full refund. "
    "Between 24 and 48 hours you get half. Less than 24 hours, no refund."
)


def edge_cases(text, answers=None):
    analysis = answering(analysed(text), answers) if answers else analysed(text)
    return cases_of(analysis, technique="boundary")


def results(text, answers=None):
    """Each value with its outcome, or else its verdict. No value may have two cases."""
    cases = edge_cases(text, answers)
    told = {"unknown": OPEN, "rejected": "refused"}
    found = {c.boundary.value: told.get(c.verdict) or c.outcome or c.verdict for c in cases}
    assert len(found) == len(cases)
    return found


@pytest.mark.parametrize(
    ("text", "penalty"),
    [
        ("The guest must pay within 30 minutes or the seat is released.", "the seat is released"),
        ("Pay within 30 minutes or it is cancelled.", "it is cancelled"),
        ("If the guest cannot pay within 30 minutes, it is released.", "it is released"),
        ("Seats that are not paid within 30 minutes are released.", "Seats are released"),
        ("It is released unless it is paid within 30 minutes.", "It is released"),
        ("30分钟内未支付，订单自动取消。", "订单自动取消"),
        ("若30分钟内商家未接单，系统自动退款。", "系统自动退款"),
        ("下单后30分钟内完成支付，否则订单关闭。", "订单关闭"),
    ],
)
def test_the_penalty_of_a_deadline_follows_only_after_it(text, penalty):
    found = results(text)
    assert found[31] == penalty
    assert found[30] in (
        f"this does not happen: {penalty}".replace("It", "it"),
        f"不会出现“{penalty}”",
    )


@pytest.mark.parametrize(
    "text", ["Interest is not charged within 7 days.", "7天内不扣手续费。", "7天内未拆封的可退货。"]
)
def test_a_denial_that_is_no_missed_deadline_holds_inside_the_time(text):
    inside, outside = edge_cases(text)
    assert (inside.verdict, outside.verdict) == ("accepted", "unknown")
    assert inside.outcome in text


@pytest.mark.parametrize("text", ["Guests cannot resend within 60 seconds.", "60秒内不能重发。"])
def test_a_ban_within_a_time_refuses_what_is_inside_it(text):
    assert results(text) == {60: "refused", 61: "accepted"}
    assert not analysed(text).fields


def test_the_time_over_which_a_cap_counts_refuses_nothing():
    text = "A code cannot be requested more than 3 times within 24 hours."
    assert results(text) == {3: "accepted", 4: "refused"}


def test_the_next_sentence_may_say_what_happens_to_the_late():
    text = "A customer can request a refund within 14 days. After that the request is rejected."
    _, late = edge_cases(text)
    assert (late.outcome, late.requirements) == ("the request is rejected", ["R1", "R2"])
    steps = [step for case in cases_of(analysed(text)) if case != late for step in case.steps]
    assert not [step for step in steps if "rejected" in step.expected]


def test_a_next_step_is_not_what_happens_to_the_late():
    text = (
        "A customer can request a refund within 14 days of delivery. After that the money is sent."
    )
    assert results(text)[15] == OPEN


def test_tiers_in_neighbouring_sentences_are_of_one_quantity():
    assert {case.field for case in edge_cases(REFUNDS)} == {"Cancel, time before pickup"}
    half, full = "you get half", "you get a full refund"
    assert results(REFUNDS) == {23: "no refund", 24: OPEN, 25: half, 47: half, 48: OPEN, 49: full}


def test_the_nearest_of_several_open_tiers_decides():
    tiers = ", and ".join(f"stays of {n} days or more get {n}% off" for n in (7, 14, 21))
    assert results(f"{tiers}.")[20] == "get 14% off"


def test_a_comma_before_a_figure_ends_a_tier():
    found = results("积分低于1000为普通会员，1000到5000为银卡会员，5000以上为金卡会员。")
    assert [found[n] for n in (999, 1000, 5001)] == ["为普通会员", "为银卡会员", "为金卡会员"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("病假超过2天需要上传证明，附件不能是视频。", 3), ("Refunds up to $9 are instant.", 9.01)],
)
def test_a_threshold_is_not_taken_for_a_refusal(text, value):
    assert results(text)[value] != "refused"


@pytest.mark.parametrize(
    ("answer", "low", "high"),
    [
        ("no, 80 is not allowed but 5 is", "accepted", "refused"),
        ("5 yes, 80 no", "accepted", "refused"),
        ("yes, but not 80", "accepted", "refused"),
        ("5 and 80 are ok, 81 is not", "accepted", "accepted"),
        ("yes, and nothing over 80", "accepted", "accepted"),
        ("neither 5 nor 80", "refused", "refused"),
        ("80 is too much", OPEN, "refused"),
        ("the lower one is not included", "refused", OPEN),
    ],
)
def test_an_answer_settles_each_end_of_a_range_by_itself(answer, low, high):
    found = results(PRICE, {"between": answer})
    assert (found[5], found[80]) == (low, high)


def test_an_answer_gives_each_edge_to_the_tier_that_it_names():
    found = results(REFUNDS, {"Between": "at 48 it's a full refund, but exactly 24 gets nothing"})
    assert (found[48], found[24]) == ("you get a full refund", "no refund")


def test_a_settled_edge_quotes_the_answer():
    case, *_ = edge_cases("Bags under 20 kg fly free. Bags over 20 kg cost extra.", {"20": "free"})
    assert "free]" in case.preconditions[-1]
    assert case.preconditions[-1].count("Bags") == 1


def test_a_time_that_is_demanded_is_a_minimum():
    text = "The driver needs to have held a licence for a while."
    assert results(text, {"a while": "2 years"}) == {2: "accepted", 1: "refused"}


def test_what_lasts_for_an_answered_time_ends_after_it():
    titles = [c.title for c in edge_cases("The card is locked for some time.", {"": "30 minutes"})]
    assert titles == [
        "Time locked: at 29 minutes, the card is locked",
        "Time locked: at 31 minutes, this no longer holds: the card is locked",
    ]


def test_what_waits_for_an_answered_time_happens_after_it():
    found = results("申请超时自动转给上级。", {"超时": "24小时"})
    assert found == {23: "不会出现“申请超时自动转给上级”", 25: "申请超时自动转给上级"}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("If the refund fails, we retry a few times.", "3 times"),
        ("退款失败时系统会重试几次。", "3次"),
    ],
)
def test_a_number_of_retries_is_a_result_and_no_input(text, answer):
    cases = cases_of(answering(analysed(text), {"": answer}))
    assert not [case for case in cases if case.boundary]
    assert any(answer in step.expected for case in cases for step in case.steps)


def test_the_state_that_a_change_starts_from_is_not_its_event():
    cases = cases_of(analysed("A request starts as Submitted, then goes to Approved."))
    (change,) = [case for case in cases if "from Submitted to Approved" in case.title]
    assert change.steps[0].action.startswith("Try to make")


def test_a_limit_that_is_said_twice_has_one_case_on_each_side():
    assert results("订单完成后7天内可以申请售后，超过7天不能申请。")[8] == "refused"


def test_a_bare_figure_after_a_role_is_an_age():
    assert {case.field for case in edge_cases("Members under 16 need consent.")} == {"age"}


@pytest.mark.parametrize(
    "text",
    [
        "# Gym\n\nMembers book classes in the app.\n\n## Classes\n\nA class takes at most 12.",
        "# 外卖\n\n用户在小程序里点外卖。\n\n## 下单\n\n备注最多50个字。",
    ],
)
def test_an_introduction_has_no_case_and_no_question(text):
    analysis = analysed(text)
    assert {id for case in cases_of(analysis) for id in case.requirements} == {"R2"}
    assert not [each for each in analysis.questions if each.source.requirement == "R1"]


def test_the_only_rule_of_a_section_is_no_introduction():
    text = "## Booking\n\nMembers book classes in the app.\n\n## Size\n\nA class takes at most 12."
    assert "R1" in {id for case in cases_of(analysed(text)) for id in case.requirements}


def test_a_price_that_is_only_shown_is_less_of_a_risk_than_a_payment():
    text = "## Profile\n\nThe page shows the price.\n\n## Till\n\nThe card is charged."
    risks = planned(analysed(text)).strategy.risks
    assert {risk.feature: risk.impact for risk in risks} == {"Profile": "medium", "Till": "high"}
