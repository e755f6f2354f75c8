import pytest
from cases.planning import R1, R2, analysed, answering, cases_of, limit, model, planned

from askwright.workflows.testdesign.model import Bound, Field, Flow, FlowStep, Transition

SIGN_IN = "Users sign in with a password. After several wrong passwords the account is locked."


def only_case(sentence):
    (case,) = [case for case in cases_of(analysed(sentence)) if case.technique != "scenario"]
    return case


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("As a cook, I want to delete my recipe so that I feel tidy.", "gone, also when"),
        ("As a cook, I want to see my recipes.", "The screen shows their recipes."),
        ("As a cook, I want to tap a dish so that it opens its recipe.", "It opens its recipe."),
        ("As a cook, I want to pin a dish so that I can print it.", "to be confirmed"),
        ("As a cook, I want to pin a dish so that I can print the menu.", "can now print the menu"),
        ("作为厨师，我想删除菜谱，以便保持整洁。", "菜谱不再出现"),
    ],
)
def test_a_story_expects_what_can_be_seen(story, expected):
    assert expected in only_case(story).steps[0].expected


@pytest.mark.parametrize(
    "story",
    [
        "As a cook, I want to juggle so I work better.",
        "作为厨师，我想统筹菜单，以便更省心。",
    ],
)
def test_a_story_with_nothing_to_see_names_the_open_point(story):
    case = only_case(story)
    assert case.verdict == "unknown"
    assert case.open_points[0] in case.steps[0].expected


@pytest.mark.parametrize(
    ("sentence", "results"),
    [
        ("The menu shows the dish, price and photo.", ["there: the dish; price; photo."]),
        ("The menu is sorted by dish name.", ["The three stand in this order"]),
        ("菜单包含菜名、价格和照片。", ["菜名；价格；照片"]),
        ("团体订单需提供发票抬头。", ["提交被接受", "提交不能通过"]),
        ("Good kitchens thrive on tidy larders.", ["to be confirmed"]),
    ],
)
def test_a_direct_check_does_not_just_repeat_its_sentence(sentence, results):
    steps = only_case(sentence).steps
    assert all(result in step.expected for result, step in zip(results, steps, strict=True))


def test_the_main_flow_does_not_expect_what_follows_a_mishap():
    (case,) = cases_of(analysed(SIGN_IN), technique="flow")
    assert "is signed in" in case.steps[-1].expected


def test_a_threshold_tells_of_the_other_answers_on_its_sentence():
    analysis = analysed(SIGN_IN.replace("locked", "locked for a while"))
    first = answering(analysis, {"After several": "4 times"})
    lasting = next(q for q in first.questions if "how long is" in q.text)
    answered = lasting.model_copy(update={"status": "resolved", "answer": "2 hours"})
    questions = tuple(answered if q is lasting else q for q in first.questions)
    cases = cases_of(first.model_copy(update={"questions": questions}), technique="boundary")
    assert any("2 hours" in case.steps[0].expected for case in cases)


def test_a_value_in_the_next_band_is_not_refused():
    cases = cases_of(analysed("5天以内由组长审批，超过5天由经理审批。"), technique="boundary")
    assert {(case.boundary.value, case.verdict) for case in cases} == {
        (5, "accepted"),
        (6, "accepted"),
    }


def test_a_comma_in_a_message_does_not_end_the_condition():
    step = only_case('If the oven is cold the cook sees "Too cold, please wait".').steps[0]
    assert step.action.endswith("the oven is cold.")
    assert '"Too cold, please wait"' in step.expected


def test_a_calculation_is_worked_out_by_hand():
    step = only_case("The tip shall be 12% of the bill.").steps[0]
    assert "by hand" in step.action
    assert "12% of the bill" in step.action


@pytest.mark.parametrize(
    "sentence", ["The kitchen screen is operated by the cooks.", "点餐页的主要功能是完成下单流程。"]
)
def test_background_has_a_reason_and_no_case(sentence):
    design = planned(model(sentence))
    assert design.cases == []
    assert "background" in design.uncovered[0].reason


def test_a_description_with_nothing_to_see_is_not_its_own_result():
    (case,) = cases_of(model("A dish is either a starter or a main course."))
    assert "to be confirmed" in case.steps[0].expected


def test_a_threshold_takes_the_option_and_the_precision_of_its_form():
    fields = [
        Field(name="Kind", type="choice", options=("Letter", "Parcel"), required=True, source=R1),
        Field(name="Weight", type="decimal", source=R1),
    ]
    over = Bound(value=25, inclusive=False)
    limits = [
        limit("Weight", high=40, step="0.1"),
        limit("Weight", over, source=R2, role="threshold", inside="shall cost double"),
    ]
    analysis = model("A form.", "Parcels over 25 shall cost double.", fields=fields, limits=limits)
    (case,) = [case for case in cases_of(analysis) if "double" in case.title]

    assert case.inputs == {"Kind": "Parcel", "Weight": 25.1}
    assert "Parcels over 25 shall cost double" in case.steps[0].expected


@pytest.mark.parametrize(
    ("sentence", "action"),
    [
        ("The cook plates it, which moves an Open ticket to Done", "event: The cook plates it."),
        ("The cook can close an Open ticket; it then becomes Done", "Close the ticket."),
    ],
)
def test_a_change_of_state_names_its_thing_and_its_event(sentence, action):
    transitions = [
        Transition(start="Open", end="Done", trigger=sentence, source=R1),
        Transition(start="Done", end="Open", trigger="it is sent back", source=R2),
    ]
    sentences = sentence, "A Done ticket is Open again when it is sent back."
    case = cases_of(model(*sentences, transitions=transitions))[0]

    assert case.title == "Ticket: from Open to Done"
    assert case.steps[0].action.endswith(action)


def test_a_state_that_is_only_asked_after_is_no_change():
    transition = Transition(end="Done", trigger="the status is Done", source=R1)
    analysis = model("If the status is Done, the bill is printed.", transitions=[transition])
    assert cases_of(analysis, technique="state") == []


def test_a_list_of_rules_is_not_walked_as_a_flow():
    sentences = "A table seats up to 8 guests.", "The menu must load quickly."
    steps = [FlowStep(text=text, source=s) for text, s in zip(sentences, (R1, R2), strict=True)]
    flows, limits = [Flow(name="Seating", steps=steps, source=R1)], [limit("guests", high=8)]
    assert cases_of(model(*sentences, flows=flows, limits=limits), technique="flow") == []
