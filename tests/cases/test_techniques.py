import json
from itertools import combinations, product
from string import Formatter

import pytest
from cases.planning import R1, R2, R3, analysed, cases_of, limit, model

from askwright.language import table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.cases.pairwise import covering_rows
from askwright.workflows.testdesign.model import (
    Bound,
    Condition,
    Field,
    Flow,
    FlowStep,
    Permission,
    Question,
    Source,
    State,
    Transition,
)


def verdicts(analysis):
    return {c.boundary.value: c.boundary.inside for c in cases_of(analysis) if c.boundary}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A basket holds up to 30 items.", {30: True, 31: False}),
        ("The nickname must be less than 16 characters.", {15: True, 16: False}),
        ("The tip must be at least $1.50.", {1.5: True, 1.49: False}),
        ("The system rejects orders over 50 items.", {50: True, 51: False}),
        ("系统拒绝超过20MB的附件。", {20: True, 21: False}),
        ("留言须在200字以内。", {200: True, 201: False}),
        ("密码长度不少于8位。", {8: True, 7: False}),
        ("订单金额超过99元免运费，否则收取运费。", {99.01: True, 99: False}),
    ],
)
def test_each_way_to_state_a_limit_gets_its_own_edge(sentence, expected):
    assert verdicts(analysed(f"# Shop\n\n{sentence}\n")) == expected


def test_a_boundary_case_has_a_real_value_and_fills_the_other_required_fields():
    fields = [
        Field(name="Code", required=True, source=R1),
        Field(name="E-mail", type="email", required=True, source=R2),
        Field(name="Note", required=False, source=R3),
    ]
    limits = [limit("Code", high=20, measure="length")]

    case = cases_of(model("a", "b", "c", fields=fields, limits=limits), technique="boundary")[1]

    assert len(case.inputs["Code"]) == 21
    assert case.inputs.keys() == {"Code", "E-mail"}
    assert case.inputs["Code"] in case.steps[0].data
    assert case.verdict == "rejected"
    assert (
        json.dumps(case.exported()["boundary"]) == '{"field": "Code", "value": 21, "inside": false}'
    )


def test_a_mark_below_the_pass_mark_is_valid_and_fails():
    mark = limit("Score", low=60, role="threshold", inside="passed", outside="failed")

    cases = cases_of(model("Pass at 60.", limits=[mark]))

    assert [(c.boundary.value, c.boundary.inside, c.verdict, c.outcome) for c in cases] == [
        (60, True, "accepted", "passed"),
        (59, False, "accepted", "failed"),
    ]


def test_a_value_between_two_bands_is_to_be_confirmed_and_names_the_question():
    edge = Bound(value=5, inclusive=False)
    bands = [
        limit("Weight", high=edge, role="threshold", inside="by post"),
        limit("Weight", low=edge, role="threshold", inside="by courier"),
    ]
    question = Question(id="Q4", text="What about exactly 5?", kind="edge", source=R1)

    cases = cases_of(model("Two bands.", limits=bands, questions=[question]))

    assert [(c.boundary.value, c.outcome) for c in cases] == [
        (4, "by post"),
        (5, ""),
        (6, "by courier"),
    ]
    assert "to be confirmed" in cases[1].steps[0].expected
    assert "Q4: What about exactly 5?" in cases[1].steps[0].expected


def test_days_in_the_past_are_counted_as_the_material_counts_them():
    recent = limit("Day", low=-30, high=0, measure="date", unit="days")

    assert verdicts(model("a", limits=[recent])) == {30: True, 31: False, 0: True, -1: False}


def test_no_case_asks_for_a_negative_length_or_writes_out_a_huge_one():
    cases = cases_of(
        model("a", limits=[limit("Text", 0, 10**9, measure="length")]), technique="boundary"
    )

    assert [case.boundary.value for case in cases] == [0, 10**9, 10**9 + 1]
    assert len(cases[-1].steps[0].data) < 100


def test_a_field_that_one_choice_requires_is_tested_with_that_choice():
    fields = [
        Field(name="Delivery", type="choice", options=("Pickup", "Courier"), required=True),
        Field(name="Floor", type="integer", required_when="Courier only", source=R1),
    ]

    cases = cases_of(model("a", fields=fields, limits=[limit("Floor", high=40)]))

    assert {case.inputs["Delivery"] for case in cases if "Floor" in case.inputs} == {"Courier"}


def test_a_password_that_lacks_a_digit_is_otherwise_valid():
    rule = "must contain a digit and a capital letter"
    analysis = model(
        "a",
        fields=[Field(name="Password", format=rule, source=R1)],
        limits=[limit("Password", 8, 20, measure="length")],
    )

    lacking = next(case for case in cases_of(analysis) if "without a digit" in case.title)

    assert lacking.inputs["Password"].isalpha()
    assert 8 <= len(lacking.inputs["Password"]) <= 20


@pytest.mark.parametrize("sizes", [(2, 2), (4, 3, 3), (2, 7, 2, 5), (3,) * 8])
def test_every_pair_of_options_occurs(sizes):
    rows = covering_rows(sizes)

    for a, b in combinations(range(len(sizes)), 2):
        assert {(row[a], row[b]) for row in rows} == set(product(range(sizes[a]), range(sizes[b])))


@pytest.mark.parametrize(("joined", "rule"), [("all", all), ("any", any)])
def test_each_test_of_a_condition_decides_once_on_its_own(joined, rule):
    tests = ("the buyer is a member", "the item is in stock", "the shop is open")
    condition = Condition(tests=tests, joined=joined, outcome="ship", otherwise="hold", source=R1)

    cases = cases_of(model("a", conditions=[condition]))

    assert len(cases) == 4
    assert all(c.outcome == ("ship" if rule(c.inputs.values()) else "hold") for c in cases)


def test_an_unstated_event_is_refused_only_where_nothing_leads_out():
    states = [State(name=name, entity="order", source=R1) for name in ("New", "Paid", "Sent")]
    transitions = [
        Transition(start="New", end="Paid", trigger="pay", entity="order", source=R2),
        Transition(start="Paid", end="Sent", trigger="ship", entity="order", source=R3),
    ]

    cases = cases_of(model("a", "b", "c", states=states, transitions=transitions))

    assert [(case.inputs["state"], case.verdict) for case in cases] == [
        ("New", "accepted"),
        ("Paid", "accepted"),
        ("New", "unknown"),
        ("Paid", "unknown"),
        ("Sent", "rejected"),
    ]


def test_a_rule_against_all_other_changes_settles_the_unstated_ones():
    states = [State(name=name, source=R1) for name in ("Open", "Shut", "Locked")]
    transitions = [
        Transition(start="Open", end="Shut", trigger="push", source=R1),
        Transition(start="Shut", end="Locked", trigger="turn the key", source=R1),
    ]
    analysis = model(
        "a", "Any other transition is an error.", states=states, transitions=transitions
    )

    invalid = cases_of(analysis)[2:]

    assert [(case.verdict, "R2" in case.requirements) for case in invalid] == [
        ("rejected", True)
    ] * 3


def test_a_failure_flow_leaves_the_main_one_at_its_step():
    def system(text):
        return FlowStep(text=text, by_system=True)

    steps = [
        FlowStep(text="Guest picks a table", actor="Guest"),
        system("System shows the times"),
        FlowStep(text="Guest confirms", actor="Guest"),
        system("System books the table"),
    ]
    flows = [
        Flow(name="Reserve", steps=steps, actor="Guest", source=R1),
        Flow(
            name="Taken", kind="failure", trigger="Table is taken", parent="Reserve", at_step=4,
            steps=[system("System offers another")], source=R2,
        ),
    ]  # fmt: skip

    main, failure = cases_of(model("a", "b", flows=flows))

    assert [s.expected for s in main.steps] == [
        "System shows the times.",
        "System books the table.",
    ]
    assert failure.steps[-1].action == "Guest confirms, in this situation: Table is taken."
    assert failure.steps[-1].expected == "System offers another."
    assert (main.priority, failure.role) == ("P0", "Guest")


def test_a_flow_that_is_written_twice_gets_one_case_for_both():
    def flow(source, verb):
        steps = [FlowStep(text="Guest pays the whole bill at the desk", actor="Guest")]
        return Flow(name="Pay", steps=steps, outcome=f"System {verb} a receipt", source=source)

    (case,) = cases_of(model("a", "b", flows=[flow(R1, "prints"), flow(R2, "print")]))

    assert case.requirements == ["R1", "R2"]


def test_only_one_role_may_so_each_other_role_tries():
    only = Permission(role="Editor", action="publish a page", exclusive=True, source=R1)

    cases = cases_of(model("a", permissions=[only], actors=("Editor", "Author", "System")))

    assert [(c.role, c.verdict) for c in cases] == [("Editor", "accepted"), ("Author", "rejected")]


def test_a_limit_from_an_answer_counts_like_one_in_the_text():
    source = Source(requirement="R1", answer="Q1", quote="5 times")
    question = Question(id="Q1", text="How many?", status="resolved", answer="5 times", source=R1)
    attempts = limit("Attempts", high=5, source=source, measure="count")

    cases = cases_of(model("A few attempts.", limits=[attempts], questions=[question]))

    assert [(c.boundary.value, c.answers) for c in cases] == [(5, ["Q1"]), (6, ["Q1"])]


def test_a_list_of_names_is_one_case():
    (case,) = cases_of(model("A card shows: name", "A card shows: photo", "A card shows: rank"))

    assert case.steps[0].expected == "Each of these is there: name; photo; rank."


@pytest.mark.parametrize("name", ["cases", "strategy"])
def test_both_languages_have_the_same_sentences(name):
    def blanks(entry):
        if isinstance(entry, dict):
            return {key: blanks(each) for key, each in entry.items() if key != "singular"}
        return {blank for _, blank, _, _ in Formatter().parse("".join(entry)) if blank} - {"count"}

    assert blanks(table("en", name, LANGUAGE_FILES)) == blanks(table("zh", name, LANGUAGE_FILES))
