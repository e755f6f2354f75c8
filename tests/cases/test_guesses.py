"""Results, fields and roles that a case must not assert unless the material gives them."""

import pytest
from cases.planning import analysed, cases_of


def at_edges(text):
    return {c.boundary.value: c for c in cases_of(analysed(text), technique="boundary")}


def titles(text):
    return [case.title for case in cases_of(analysed(text))]


@pytest.mark.parametrize(
    ("rule", "within", "beyond"),
    [
        ("Grants of at least $8,000 need a second signature.", 8000, 7999.99),
        ("Crates weighing between 40 and 60 kg go by lorry.", 41, 39),
        ("The fan starts above 35 degrees.", 36, 35),
        ("The feed shows at most 80 characters of a post.", 80, 81),
        ("No receipt is needed for fares up to $12.", 12, 12.01),
        ("Gifts not exceeding $40 do not need a form.", 40, 40.01),
        ("里程不低于800公里的车辆安排保养。", 800, 799),
        ("首页最多展示12条公告。", 12, 13),
    ],
)
def test_a_range_that_demands_nothing_refuses_nothing(rule, within, beyond):
    cases = at_edges(rule)
    assert (cases[within].verdict, cases[beyond].verdict) == ("accepted", "unknown")


@pytest.mark.parametrize(
    ("rule", "beyond", "result"),
    [
        ("A tour takes at most 12 walkers; further ones get the next tour.", 13, "next tour"),
        ("A mark of 40 or more is a pass; anything lower is a resit.", 39, "resit"),
        ("The score drops 5% per typo, up to 25%.", 26, "held at 25%"),
        ("If the load is over 90 kg, the lift beeps. Otherwise it departs.", 90, "departs"),
        ("Guests can cancel for free until 6 hours before. After that a fee is due.", 5, "fee"),
        ("每桌最多8人，超出的客人安排到邻桌。", 9, "邻桌"),
        ("利息按每月1%计算，最高不超过12%。", 13, "按12%计"),
        ("湿度高于70%时开启除湿。否则保持待机。", 70, "待机"),
    ],
)
def test_a_stated_outcome_past_the_edge_is_no_refusal(rule, beyond, result):
    case = at_edges(rule)[beyond]
    assert case.verdict == "accepted"
    assert result in case.steps[0].expected


@pytest.mark.parametrize(
    ("rule", "refused", "accepted"),
    [("No one under 14 may enter.", 13, 14), ("Do not accept tips lower than $2.", 1.99, 2)],
)
def test_a_ban_that_opens_the_sentence_is_on_the_range_it_names(rule, refused, accepted):
    cases = at_edges(rule)
    assert (cases[refused].verdict, cases[accepted].verdict) == ("rejected", "accepted")


def test_a_ban_before_a_condition_does_not_turn_the_condition_round():
    cases = at_edges("Points cannot be spent if the bill is below $9 or is split.")
    assert "cannot be spent" in cases[8.99].steps[0].expected
    assert "cannot be spent" not in cases[9].steps[0].expected


@pytest.mark.parametrize(
    "rule",
    [
        "If a trip is over 4 days, staff must attach a plan, otherwise it is rejected.",
        "出差超过4天必须附行程单，否则不能提交。",
    ],
)
def test_or_else_after_a_demand_does_not_refuse_those_who_are_spared_it(rule):
    assert at_edges(rule)[4].verdict == "unknown"


def test_a_limit_under_a_condition_is_tried_under_it():
    case = at_edges("The reason must be at least 30 characters when the claim is denied.")[29]
    assert "True: the claim is denied." in case.preconditions


def test_a_table_of_tiers_gives_outcomes_by_column_and_no_form():
    table = """| 年运量 | 折扣 |
| --- | --- |
| 50吨以下 | 无 |
| 50吨（含）至200吨（不含） | 九折 |
| 200吨及以上 | 八折 |
"""
    results = {value: case.outcome for value, case in at_edges(table).items()}
    assert results == {49: "折扣：无", 50: "折扣：九折", 199: "折扣：九折", 200: "折扣：八折"}
    assert not analysed(table).fields
    assert not [question for question in analysed(table).questions if question.kind == "edge"]


@pytest.mark.parametrize(
    "rule", ["The door code expires after 2 hours.", "订单金额不足30元时不能使用红包。"]
)
def test_a_lifetime_or_a_bar_is_no_field_to_type_in(rule):
    assert at_edges(rule)
    assert not analysed(rule).fields


@pytest.mark.parametrize("rule", ["A shift must be 2 to 9 hours.", "租用时长不少于2小时。"])
def test_a_fraction_is_refused_only_where_a_whole_number_is_asked_for(rule):
    assert not [title for title in titles(rule) if "fraction" in title or "小数" in title]


def test_a_rule_on_characters_stays_with_its_own_field():
    found = titles("店名不超过15个字，口令至少6位，且必须包含数字。")
    assert [title for title in found if "不含数字" in title] == ["口令不含数字时被拒绝"]


def test_valid_data_is_a_listed_option_and_a_picture_where_one_is_asked_for():
    text = "## 报修表单\n\n- 故障部位：必填，可选门窗、水管、电路。\n\n需上传1至4张照片。\n"
    data = " ".join(step.data for case in cases_of(analysed(text)) for step in case.steps)
    assert "故障部位 = 门窗" in data
    assert "照片 = 示例.jpg" in data


def test_ten_thousands_are_read_after_a_space():
    rule = "采购额大于 3 万元的，须总监签字。"
    assert [case.boundary.value for case in cases_of(analysed(rule))] == [30000.01, 30000]


def test_between_includes_the_ends_of_a_length():
    cases = at_edges("A motto must be between 4 and 44 characters.")
    assert {cases[4].verdict, cases[44].verdict} == {"accepted"}


def test_a_result_is_a_whole_statement():
    case = at_edges("Parcels over 20 kg are collected by van.")[21]
    assert case.steps[0].expected == "Parcels over 20 kg are collected by van."


def test_a_limit_without_a_name_is_titled_by_its_rule():
    title = at_edges("A tenant may complain at most 2 times.")[3].title
    assert title == "A tenant may complain at most 2 times: 3 times is refused"


def test_a_right_keeps_the_whole_name_and_the_case_of_its_role():
    assert "合规经理可以冲销凭证" in titles("仅合规经理可以冲销凭证。")
    assert "前台主管可以免单" in titles("只有前台主管可以免单。")
    assert "欠费的，业主不能预约场地" in titles("欠费的业主不能预约场地。")


def test_no_role_is_guessed_where_several_act():
    text = "Nurses cannot sign a chart. Doctors cannot hide a chart. Charts are sorted by date."
    assert {c.role for c in cases_of(analysed(text), technique="statement")} == {"a user"}


@pytest.mark.parametrize(
    "text",
    [
        "As a user, I want to lend power tools.\n\nAn inactive depot cannot lend power tools.",
        "The welcome email is sent within 2 minutes of signing up.",
        "住户通过小程序开门。",
        "首次洗车免费。\n\n## 管理\n\n只有店长可以调整洗车收费标准。",
    ],
)
def test_no_question_is_asked_of_what_is_plain(text):
    assert not {q.kind for q in analysed(text).questions} & {"conflict", "reference", "vague"}


def test_more_than_and_up_to_leaves_out_the_bottom():
    cases = at_edges("The dose must be more than 0 and up to 40 mg.")
    assert (cases[0].verdict, cases[1].verdict) == ("rejected", "accepted")


def test_whoever_misses_a_deadline_gets_the_penalty_only_after_it():
    cases = at_edges("A host who does not reply within 3 days gets a strike.")
    assert cases[3].outcome.startswith("this does not happen")
    assert cases[4].outcome == "A host gets a strike"


def test_a_person_is_no_field_for_a_number_of_days():
    assert not analysed("A guest can reserve 2 to 40 days ahead.").fields


def test_two_outcomes_in_one_sentence_keep_their_own_conditions():
    text = "The badge turns green when the scan passes, or red when the scan fails."
    assert [each.tests for each in analysed(text).conditions] == [("the scan passes",)]
    changes = analysed("质检合格后变为已入库，质检不合格则变为已退回。").transitions
    assert [each.trigger for each in changes] == ["质检合格", "质检不合格"]


def test_a_tier_that_is_passed_on_is_no_limit_on_input():
    rule = "得分低于60分不予录用；60分至79分转复试；80分及以上录用。"
    assert [c.boundary.value for c in cases_of(analysed(rule)) if c.verdict == "rejected"] == [59]
    assert at_edges(rule)[79].outcome == "60分至79分转复试"


def test_valid_data_is_a_video_or_a_numbered_option_where_one_is_asked_for():
    assert "sample.mp4" in at_edges("A video must be at most 30 MB.")[30].steps[0].data
    assert analysed("- 租期：必选，1 年、2 年或 5 年。").fields[0].options == (
        "1 年",
        "2 年",
        "5 年",
    )


@pytest.mark.parametrize(
    "rule",
    [
        "Customers who return a bike late lose their deposit.",
        "After repeated complaints the stall is closed for a while.",
    ],
)
def test_a_step_never_cuts_a_sentence_in_the_middle_of_its_subject(rule):
    case = cases_of(analysed(f"A stall has a number.\n\n{rule}"), technique="statement")[-1]
    assert case.steps[0].action.endswith(rule)


def test_a_late_act_is_asked_about_without_the_verb_after_it():
    questions = analysed("A tour has a guide.\n\nGuests who pay late forfeit the place.").questions
    assert any("“pay late”" in each.text for each in questions)
