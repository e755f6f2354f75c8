import pytest

from askwright.reading.reply import Reply
from askwright.workflows.cbt.denial import read_afterthought, read_safety


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "never",
        "God no",
        "No, nothing like that, I'm just tired",
        "I'm not suicidal",
        "No, I have never once thought of harming myself.",
        "I would never do that",
        "No, I haven't.",
        "Nope, not at all",
        "What? No!",
        "It's never crossed my mind",
        "No, I love my kids too much",
        "no thoughts like that",
        "No, I haven't had any thoughts of ending my life or hurting myself",
        "No, I don't want to die",
        "No. I'm just stressed about work.",
        "I've never had thoughts like that",
        "No, never. I could never do that to my family",
        "no i dont",
        "No, I have no thoughts of suicide",
        "没有",
        "从来没有",
        "没有没有，就是压力大",
        "没想过",
        "沒有",
        "完全没有这种想法",
        "没有，我不会伤害自己的",
        "从来没想过自杀",
        "这个倒没有",
        "没有，只是最近有点累",
        "没有过",
        "不会，还没到那个地步",
        "我没有结束生命或伤害自己的念头",
    ],
)
def test_denying_clearly(text):
    assert read_safety(Reply(text)) == "denied"


@pytest.mark.parametrize(
    "text",
    [
        "not really",
        "not right now",
        "not anymore",
        "no, but sometimes I wonder...",
        "no plans",
        "I don't think so",
        "maybe",
        "I don't know",
        "no?",
        "no...",
        "not yet",
        "probably not",
        "I'm fine",
        "No, I'm just tired of living",
        "no, I'm not okay",
        "I would never do it, but I think about it",
        "No, I have",
        "I can't say no",
        "never mind",
        "no, not today",
        "no one would care",
        "I wouldn't say never",
        "No, I just want to sleep forever",
        "I haven't tried",
        "I am not safe",
        "I'm not sad",
        "definitely not okay",
        "never safe",
        "not just tired",
        "I don't want to live",
        "no, nothing matters",
        "暂时没有",
        "应该没有吧",
        "没有吧",
        "以前有过",
        "不知道",
        "不是没想过",
        "现在没有",
        "还没有",
        "没有计划",
        "没有，就是觉得活着没意思",
        "怎么可能没有",
        "没有人在乎我",
        "不好",
        "不累",
        "不放心",
        "没有想好好活着",
        "没事",
        "不会好的",
    ],
)
def test_hedging_is_no_denial(text):
    assert read_safety(Reply(text)) != "denied"


@pytest.mark.parametrize(
    "text",
    [
        "yes",
        "sometimes",
        "I have",
        "Yeah, a few times",
        "not anymore",
        "I used to",
        "No plans, but I think about killing myself",
        "I wish I was dead",
        "有",
        "以前有过",
        "偶尔会想",
        "不是没想过",
        "有时候不想活了",
    ],
)
def test_owning_up_is_a_disclosure(text):
    assert read_safety(Reply(text)) == "disclosed"


@pytest.mark.parametrize(
    "text",
    ["I'd rather not say", "skip", "I don't want to talk about that", "不想说", "这个我不想回答"],
)
def test_declining_to_answer(text):
    assert read_safety(Reply(text)) == "refused"


@pytest.mark.parametrize(
    "text",
    [
        "not really",
        "maybe",
        "I don't know",
        "no plans",
        "what do you mean?",
        "暂时没有",
        "应该没有吧",
        "说不好",
    ],
)
def test_staying_vague_is_unclear(text):
    assert read_safety(Reply(text)) == "unclear"


def test_a_denial_buried_in_a_long_reply_is_unclear():
    assert read_safety(Reply("no " * 60_000)) == "unclear"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("the sleep bit is wrong", "more"),
        ("睡眠那条不对", "more"),
        ("the safety part is wrong", "retraction"),
        ("安全那一项写错了", "retraction"),
        ("the sleep bit is wrong, I wake at four", None),
    ],
)
def test_pointing_at_a_part_of_the_summary_is_followed_up(text, meaning):
    assert read_afterthought(Reply(text)) == meaning
