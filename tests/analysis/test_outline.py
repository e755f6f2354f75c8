"""What a loosely written document says of its roles, its choices and its states."""

import pytest

from askwright.documents.readers import read_pasted
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse


def analysed(text):
    return analyse([read_pasted("spec.md", text)], detect(text, "en"))


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("请假类型包括：年假、病假、事假。", "请假类型", ("年假", "病假", "事假")),
        ("支付方式分为现金和刷卡两种。", "支付方式", ("现金", "刷卡")),
        (
            "Delivery options are: post, next day or courier.",
            "Delivery options",
            ("post", "next day", "courier"),
        ),
    ],
)
def test_a_sentence_that_lists_the_kinds_of_something_is_a_choice(text, name, options):
    (field,) = analysed(text).fields
    assert (field.name, field.type, field.options) == (name, "choice", options)


@pytest.mark.parametrize(
    "text", ["请假类型包括年假、病假等。", "Delivery options are shown in red and in bold."]
)
def test_a_list_that_trails_off_or_a_remark_is_no_choice(text):
    assert not analysed(text).fields


def test_a_list_of_roles_gives_actors_and_no_requirements():
    analysis = analysed(
        "# Pharmacy\n\n## Who uses it\n\n- Vet - approves orders\n- Dispenser\n"
        "- A manager can export orders.\n\n## Charges\n\nChilled courier delivery is £6."
    )
    assert set(analysis.actors) == {"Vet", "Dispenser", "Manager"}
    assert len(analysis.requirements) == 2
    assert "Who uses it" not in analysis.scope


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (
            "状态有：待支付、充电中、已完成。订单支付成功后由待支付变为充电中，充电结束后变为已完成。",
            [("待支付", "充电中"), ("充电中", "已完成")],
        ),
        (
            "A request is Approved, Packed, Dispatched or On hold. "
            "The clerk marks an Approved request as Packed, and then as Dispatched.",
            [("Approved", "Packed"), ("Packed", "Dispatched")],
        ),
    ],
)
def test_a_second_change_in_a_sentence_goes_on_from_the_first(text, moves):
    assert [(each.start, each.end) for each in analysed(text).transitions] == moves


def test_each_change_in_a_sentence_has_its_own_trigger():
    text = (
        "When the vet approves a Submitted request it becomes Approved; "
        "when the vet declines it becomes Declined."
    )
    assert [(each.start, each.trigger) for each in analysed(text).transitions] == [
        ("Submitted", "the vet approves a Submitted request"),
        ("Submitted", "the vet declines"),
    ]
