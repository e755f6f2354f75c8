import pytest
from cases.planning import analysed, answering, cases_of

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
