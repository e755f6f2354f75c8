from decimal import Decimal

import pytest
from analysis.fields import limits_of

from askwright.documents.readers import read_pasted
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse


def analysed(text):
    return analyse([read_pasted("spec.md", text)], detect(text, "en"))


def interval(limit):
    low, high = limit.low, limit.high
    start = f"{'[' if low.inclusive else '('}{low.value}" if low else "("
    end = f"{high.value}{']' if high.inclusive else ')'}" if high else ")"
    return f"{start}..{end}"


@pytest.mark.parametrize(
    ("sentence", "expected", "role"),
    [
        ("A nickname is 3-16 characters long.", "[3..16]", "input"),
        ("The PIN must be 4 digits.", "[4..4]", "input"),
        ("A basket holds up to 30 items.", "(..30]", "input"),
        ("The discount must be less than 50%.", "(..50)", "input"),
        ("A reader cannot borrow more than five books.", "(..5]", "input"),
        ("The bid must not exceed $1,500.", "(..1500]", "input"),
        ("Videos over 200 MB are refused.", "(..200]", "input"),
        ("The maximum number of guests is 8.", "(..8]", "input"),
        ("A password has at least 10 and at most 72 characters.", "[10..72]", "input"),
        ("A session lasts from 30 minutes to 2 hours.", "[30..120]", "input"),
        ("Baskets over $75 ship free.", "(75..)", "threshold"),
        ("A score of 70 or more passes the course.", "[70..)", "threshold"),
        ("Search results load within 3 seconds.", "(..3]", "target"),
        ("签名在30字以内。", "(..30]", "input"),
        ("同行人数不少于2人。", "[2..)", "input"),
        ("每人最多借五本书。", "(..5]", "input"),
        ("单笔转账不得超过5万元。", "(..50000]", "input"),
        ("附件超过20MB时拒绝上传。", "(..20]", "input"),
        ("行李超过23公斤的，加收200元。", "(23..)", "threshold"),
        ("消费满300元打九折。", "[300..)", "threshold"),
        ("身高1.2米以下（不含）免票。", "(..1.2)", "threshold"),
    ],
)
def test_a_limit_has_the_edges_that_its_words_give(sentence, expected, role):
    (limit,) = analysed(sentence).limits
    assert (interval(limit), limit.role) == (expected, role)


def test_times_dates_and_codes_are_no_limits():
    assert not analysed("Run JOB-20 after 02:30 from 2027-01-05, as in steps 2 to 4.").limits


def test_a_field_table_gives_types_options_and_steps():
    analysis = analysed(
        "| Field | Type | Required | Rule |\n|---|---|---|---|\n"
        "| Price | Decimal | Yes | $1 to $900 |\n"
        "| Colour | Dropdown | No | Red, Green or Blue; defaults to Red |\n"
        "| Start date | Date | Yes | Today or up to 14 days ahead |\n"
    )
    price, colour, start = analysis.fields
    assert (price.required, limits_of(analysis, price)[0].step) == (True, Decimal("0.01"))
    assert (colour.required, colour.options, colour.default) == (
        False,
        ("Red", "Green", "Blue"),
        "Red",
    )
    assert [(each.measure, interval(each)) for each in limits_of(analysis, start)] == [
        ("date", "[0..14]")
    ]


@pytest.mark.parametrize(
    ("sentence", "tests", "otherwise"),
    [
        (
            "If the card is valid and the gate is open, the barrier lifts; otherwise it beeps.",
            ("the card is valid", "the gate is open"),
            "it beeps",
        ),
        ("如果门票有效且闸机开启，则放行；否则蜂鸣。", ("门票有效", "闸机开启"), "蜂鸣"),
    ],
)
def test_a_condition_is_split_into_its_tests(sentence, tests, otherwise):
    (condition,) = analysed(sentence).conditions
    assert (condition.tests, condition.otherwise) == (tests, otherwise)


def test_an_extension_branches_from_its_step():
    main, branch = analysed(
        "## Withdraw cash\n\nMain flow:\n\n1. The customer inserts a card.\n"
        "2. The system checks the card.\n\n"
        "Extensions:\n\n2a. The card is invalid\n2a1. It is ejected\n"
    ).flows
    assert [(step.actor, step.by_system) for step in main.steps] == [
        ("Customer", False),
        ("", True),
    ]
    assert (branch.kind, branch.parent, branch.at_step) == ("failure", "Withdraw cash", 2)


def test_two_wordings_of_a_state_are_one_state():
    analysis = analysed(
        "States: Open, Shipped, Cancelled.\n\nAn Open parcel becomes Shipped on pick-up.\n\n"
        "A clerk moves an Open parcel to Canceled."
    )
    moves = [(each.start, each.end) for each in analysis.transitions]
    assert moves == [("Open", "Shipped"), ("Open", "Cancelled")]


def test_permissions_come_from_sentences_and_from_a_matrix():
    analysis = analysed(
        "Only an editor can publish a page.\n\n"
        "| Action | Author | Admin |\n|---|---|---|\n| Delete a page | No | Yes |\n"
    )
    assert [(p.role, p.allowed, p.exclusive) for p in analysis.permissions] == [
        ("Editor", True, True),
        ("Author", False, False),
        ("Admin", True, False),
    ]


def test_the_title_names_the_system_and_exclusions_are_no_requirements():
    analysis = analysed(
        "# PRD: Bike hire, v3\n\nHelmets and locks are out of scope.\n\nRiders scan a bike."
    )
    assert (analysis.sut, analysis.out_of_scope) == ("Bike hire", ("Helmets", "locks"))
    assert [each.text for each in analysis.requirements] == ["Riders scan a bike."]


def test_the_speakers_of_a_chat_are_not_part_of_what_they_say():
    said = [
        "Ann: riders scan a bike",
        "Bob: how far can they go?",
        "Ann: at most 40 km",
        "Ann: it beeps",
    ]
    texts = [each.text for each in analysed("\n\n".join(["# Chat", *said])).requirements]
    assert texts == ["riders scan a bike", "at most 40 km", "it beeps"]


HIRE = "# Hire a boat\n\n1. Guest picks a boat\n2. System shows the price\n\n2a. No boat is free\n"


def test_a_use_case_that_is_told_twice_is_one_flow():
    flows = analysed(f"# Marina\n\n#{HIRE}\n## Tides\n\nTides are listed.\n\n#{HIRE}").flows
    assert [each.name for each in flows] == ["Hire a boat", "No boat is free"]


def test_a_heading_that_opens_a_sentence_names_its_subject():
    text = "# Marina\n\n## A berth is described by\n\n- its length\n- its depth"
    assert analysed(text).features == ("Berth",)


@pytest.mark.parametrize(
    ("sentence", "trigger"),
    [
        ("When the tide turns, the trip moves from Planned to Sailing.", "the tide turns"),
        ("A mate moves a trip from Planned to Sailing by casting off.", "casting off"),
        ("船长签到后，航次从待出发变为航行中。", "船长签到"),
    ],
)
def test_a_transition_is_labelled_with_its_trigger_alone(sentence, trigger):
    assert [each.trigger for each in analysed(sentence).transitions] == [trigger]


@pytest.mark.parametrize(
    ("rule", "options"),
    [("Basic, Plus, Family", ["Basic", "Plus", "Family"]), ("Letters, digits, underscore", [])],
)
def test_a_rule_of_nothing_but_names_lists_options(rule, options):
    (field,) = analysed(f"| Field | Type | Rule |\n|---|---|---|\n| Plan | text | {rule} |").fields
    assert list(field.options) == options
