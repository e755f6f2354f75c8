import pytest

from askwright.documents.readers import read_pasted
from askwright.language import LANGUAGES, detect
from askwright.workflows.testdesign.analysis import analyse
from askwright.workflows.testdesign.analysis.text import entries

# The kind of gap, text that has it, and the words that fill it.
GAPS = [
    ("placeholder", "The daily cap is TBD.", None),
    ("placeholder", "保修期限待定。", None),
    ("vague", "After a few bad scans the gate is shut.", "The gate shuts on 3 bad scans."),
    ("vague", "连续多次刷卡失败后闸机关闭。", "刷卡失败3次即关闭闸机。"),
    ("input", "The rider enters a nickname.", "A nickname has 2 to 12 characters."),
    ("input", "用户填写昵称。", "昵称为2到12个字符。"),
    ("edge", "Bags under 20 kg fly free. Bags over 20 kg cost $40.", None),
    ("edge", "10公里以下收8元。10公里以上收15元。", None),
    ("edge", "Scores of 0 to 49 get a C. Scores of 60 to 100 get an A.", None),
    (
        "otherwise",
        "If the voucher is valid, the gate opens.",
        "An invalid voucher is shown in red.",
    ),
    (
        "failure",
        "The invoice is sent to the tax service.",
        "If the tax service fails, it is queued.",
    ),
    ("failure", "订单完成后调用发票接口。", "发票接口超时则记入队列。"),
    (
        "conflict",
        "A reset link lasts 2 hours.\n\nWe use email.\n\nThe reset link lasts 6 hours.",
        None,
    ),
    (
        "conflict",
        "Tickets cannot be transferred.\n\nWe use email.\n\nTickets can be transferred.",
        None,
    ),
    ("conflict", "门票不可转让。\n\n使用短信。\n\n门票可以转让给好友。", None),
    ("conflict", "Only a manager can void a sale.\n\nA cashier can void a sale.", None),
    (
        "state",
        "States: New, Held, Done.\n\nA New job becomes Done.",
        "A New job becomes Held until noon.",
    ),
    ("role", "Riders rent bikes. A fine can be waived.", "A manager waives a fine."),
    ("repeat", "The guest books a table.", "If two book at the same time, the first wins."),
    ("reference", "Tolls are as in Annex C.", "# Annex C"),
    ("reference", "收费标准见附录二。", "# 附录二"),
    ("term", "Loyal guests skip the queue.", "A loyal guest is one with 5 stays."),
    ("term", "大额订单免运费。", "大额订单是指500元及以上的订单。"),
    ("calculation", "A cleaning fee is added.", "The cleaning fee is $30."),
    ("calculation", "The bill is split evenly.", "The remainder of a split goes to the host."),
    ("unstated", "The invitation expires.", "An invitation expires after 7 days."),
    (
        "conflict",
        "Gift cards cannot be printed.\n\nWe use email.\n\nGift cards can be printed.",
        None,
    ),
    ("term", "Corporate bookings are invoiced.", "A booking is corporate if it has a VAT id."),
]


def questions(text):
    return analyse([read_pasted("spec.md", text)], detect(text, "en")).questions


@pytest.mark.parametrize(("kind", "text", "filling"), GAPS)
def test_a_gap_is_asked_about_unless_the_material_fills_it(kind, text, filling):
    (question,) = (each for each in questions(text) if each.kind == kind)
    assert question.quote in text
    assert question.untestable
    if filling:
        assert kind not in {each.kind for each in questions(f"{text}\n\n{filling}")}


def test_a_question_is_put_as_a_tester_would_put_it():
    asked = [
        each.text for each in questions("After several bad scans the card is held for a while.")
    ]
    assert asked[:2] == [
        "After how many bad scans is the card held?",
        "For how long is the card held?",
    ]


def test_material_with_no_system_and_no_flow_is_asked_for_both():
    blocking = [each.kind for each in questions("Totals are in bold.") if each.level == "blocking"]
    assert blocking == ["system", "flow"]


def test_a_repeated_gap_is_one_question():
    text = "Fares go to the tax service.\n\nTips go to the tax service."
    (question,) = (each for each in questions(text) if each.kind == "failure")
    assert [each.quote for each in question.also] == ["Tips go to the tax service."]


def test_a_quoted_message_is_not_a_vague_rule():
    assert "vague" not in {
        each.kind for each in questions('It shows "Try again in a few minutes".')
    }


def test_no_more_than_fifteen_questions_block():
    text = "\n\n".join(f"The rate {'abcdefghijklmnopqrst'[n] * 2}q is TBD." for n in range(20))
    levels = [each.level for each in questions(text)]
    assert (levels.count("blocking"), len(levels)) == (15, 22)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_words_every_question(language):
    def shape(wording):
        return {
            (kind, key) for kind, each in wording.items() if isinstance(each, dict) for key in each
        }

    assert shape(entries(language, "questions")) == shape(entries("en", "questions"))


@pytest.mark.parametrize(
    ("text", "wordings"),
    [
        ("The page must respond quickly.", ["vague.speed"]),
        ("The tenant has to reply fairly soon.", ["vague.speed"]),
        ("业主可查询30天以内的订单。", []),
        ("30天以内的假期由主管审批。", []),
        ("买家应在7天内寄回商品。", ["period.start"]),
        ("佣金明细不可删除。", []),
        ("A guardian sees only their own children.", []),
        ("The system checks the dose against the weight.", ["otherwise.check"]),
        ("系统校验设备编号。", ["otherwise.check"]),
        ("同一工人重复刷脸只记一次。\n\n使用短信。\n\n工人可以查看多个项目。", []),
    ],
)
def test_a_line_raises_what_it_leaves_open_and_nothing_more(text, wordings):
    assert [each.key.split(":")[0] for each in questions(text) if each.quote] == wordings


def test_the_id_of_a_line_is_not_taken_for_its_figure():
    rules = [
        "Totals are in bold.",
        "Dates are in red.",
        "Names are in blue.",
        "The invite expires.",
    ]
    text = "\n\n".join(f"FR{number} {rule}" for number, rule in enumerate(rules, 1))
    assert [each.quote for each in questions(text) if each.quote] == ["The invite expires."]


def test_a_range_with_its_unit_on_both_ends_is_a_tier():
    table = (
        "| 功率 | 单价 |\n|---|---|\n| 200W以下 | 1元 |\n| 200W-400W | 2元 |\n| 500W以上 | 3元 |"
    )
    edges = [each.key.split(":")[0] for each in questions(table) if each.kind == "edge"]
    assert edges == ["edge.both", "edge.gap"]


def test_a_check_is_not_questioned_when_another_line_says_how_it_fails():
    text = "The app checks the form and saves it.\n\nWe use email.\n\nA bad form is rejected."
    assert "otherwise" not in {each.kind for each in questions(text)}
