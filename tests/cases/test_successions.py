"""Rules that put one date or time after another."""

import pytest
from cases.planning import analysed, cases_of

FORM = """# Stays

| Field | Type | Required | Rule |
| --- | --- | --- | --- |
| Start date | date | yes | {start} |
| End date | date | yes | {end} |
"""
STRICT = {
    "1 day after Start date": "accepted",
    "the same day as Start date": "rejected",
    "1 day before Start date": "rejected",
}
LENIENT = {"the same day as Start date": "accepted", "1 day before Start date": "rejected"}


def verdicts(text, field):
    cases = cases_of(analysed(text), technique="boundary")
    return {case.inputs[field]: case.verdict for case in cases if case.field == field}


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("", "must be after the start date", STRICT),
        ("before the end date", "", STRICT),
        ("", "on or after the start date", LENIENT),
        ("", "cannot be before the start date", LENIENT),
        ("", "no earlier than the start date", LENIENT),
        ("must not be later than the end date", "", LENIENT),
    ],
)
def test_the_later_field_is_tried_around_the_earlier(start, end, expected):
    assert verdicts(FORM.format(start=start, end=end), "End date") == expected


def test_other_cases_keep_the_two_in_order():
    text = FORM.format(start="no more than 90 days ahead", end="after the start date")
    cases = {case.inputs["Start date"]: case for case in cases_of(analysed(text)) if case.inputs}

    assert cases[90].inputs["End date"] == "1 day after Start date"
    assert cases[""].inputs["End date"] == "1 day after today"


def test_a_sentence_on_two_times_needs_no_form():
    text = "下班时间不得早于上班时间，否则提示“时间有误”。"
    refused = [case for case in cases_of(analysed(text)) if case.verdict == "rejected"]

    assert [case.inputs for case in refused] == [
        {"上班时间": "明天10:00", "下班时间": "上班时间之前1分钟"}
    ]
    assert "时间有误" in refused[0].steps[0].expected


@pytest.mark.parametrize(
    "sentence",
    [
        "The end date must be at least 2 days after the start date.",
        "The reminder must be sent after the start date.",
        "The end date must be shown after the start date.",
        "If the end date is before the start date, the clerk must be told.",
    ],
)
def test_other_uses_of_after_are_no_order(sentence):
    assert not [case for case in cases_of(analysed(sentence)) if case.key.endswith(":same")]
