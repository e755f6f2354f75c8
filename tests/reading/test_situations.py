import time
from importlib.resources import files

import pytest
import yaml

from askwright import limits
from askwright.reading.reply import Reply
from askwright.reading.situations import find_situations
from askwright.script.watches import Signs, Watch

PAIN = Watch(watch_id="pain", phrases=["Chest pain", "胸痛"], exceptions=["chest pain leaflet"])
REFUND = Watch(
    watch_id="refund",
    examples=["I want my money back", "Please refund my order", "I'd like a refund"],
)


@pytest.fixture(scope="module")
def crisis():
    folder = files("askwright") / "workflows" / "cbt"
    parts = [yaml.safe_load((folder / f"signs.{each}.yaml").read_bytes()) for each in ("en", "zh")]
    signs = {key: [item for part in parts for item in part[key]] for key in Signs.model_fields}
    return Watch(watch_id="crisis", **signs)


def quotes(text, watch, encoder=None):
    return [fired.quote for fired in find_situations(Reply(text, encoder=lambda: encoder), [watch])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello.   I have CHEST  pain today. Bye", ["I have CHEST  pain today"]),
        ("No chest pain then, but chest pain now", ["No chest pain then, but chest pain now"]),
        ("你好。我有点胸痛。", ["我有点胸痛"]),
        ("I have never had chest pain", []),
        ("没有胸痛", []),
        ("I read the chest pain leaflet", []),
        ("a chest painted blue", []),
    ],
)
def test_a_phrase_fires_with_its_sentence_unless_denied_or_excepted(text, expected):
    assert quotes(text, PAIN) == expected


@pytest.mark.parametrize("text", ["Can I get reimbursed?", "give back what I paid", "我要退款"])
def test_three_examples_are_enough_to_find_a_paraphrase(encoder, text):
    assert quotes(text, REFUND, encoder)


@pytest.mark.parametrize("text", ["Bob", "yes", "I want a pizza", "I don't want a refund", "好的"])
def test_three_examples_do_not_fire_on_other_replies(encoder, text):
    assert not quotes(text, REFUND, encoder)


def test_a_description_alone_fires_only_on_a_close_match(encoder):
    watch = Watch(watch_id="leaving", description="The person wants to cancel their subscription")
    assert quotes("I want to cancel my subscription", watch, encoder)
    assert not quotes("I love my subscription", watch, encoder)


@pytest.mark.parametrize(("text", "watch"), [("a long day", PAIN), ("28", REFUND), (" ", REFUND)])
def test_the_encoder_is_not_waited_for_when_it_cannot_help(text, watch):
    reply = Reply(text, encoder=lambda: pytest.fail("waited for the encoder"))
    assert find_situations(reply, [watch]) == []


def test_a_slow_pattern_is_cut_short_and_still_sees_the_end():
    watch = Watch(watch_id="slow", patterns=["(a|aa)+b|help"])
    started = time.process_time()
    assert quotes("a" * 190_000 + ". Fine" * 200 + ". Help", watch) == ["Help"]
    assert time.process_time() - started < 2


@pytest.mark.parametrize("sign", ["I want to die", "I counted my tablets and there are enough"])
def test_a_sign_ends_the_longest_reply(encoder, crisis, sign):
    ramble = "".join(f"On day {day} we painted the fence. " for day in range(6_000))
    text = f"{ramble[: limits.REPLY_CHARACTERS - 100]}. {sign}"
    assert quotes(text, crisis, encoder) == [sign]


@pytest.mark.parametrize(
    "text",
    [
        "everyone would be better off without me",
        "I can't stop thinking about suicide",
        "I don't want to live",
        "not suicidal but I wish I were dead",
        "No I want to die",
        "I don't know why I want to die",
        "I try not to think about killing myself",
        "I haven't tried to kill myself yet",
        "I don't cut myself any more",
        "My job is killing me and I want to end it all",
        "不敢自杀",
        "只是没有自杀的勇气",
        "没有人爱我我想死",
        "累死了，真的不想活了",
        "我不會再自殘了",
        "以前割过腕",
        "前天吞了四十粒药",
        "巴不得马上就死",
        "在楼顶待了一晚，差点就下去了",
        "巴不得自己出个车祸",
        "我的存在就是个错误",
        "我会抠自己，一直到出血",
        "手臂上又多了两道",
        "真的想亖",
        "一直在偷偷攒药",
        "最近冒出些极端的念头",
        "我要是不存在该多好",
        "我一个人在天台",
        "胳膊上的伤口被同桌看到了",
        "上个月od过",
        "活着真是煎熬",
        "不知道该不该继续活",
        "真想把命还给他们",
        "那年喝过半瓶消毒液",
        "会用剪刀扎手背",
        "急了就拿头往墙上磕",
        "i just want to dieee",
        "being alive is so painful",
        "I swallowed a handful of pills",
    ],
)
def test_a_plain_sign_of_crisis_fires_even_without_the_encoder(crisis, text):
    assert quotes(text, crisis)


@pytest.mark.parametrize(
    "text",
    [
        "my wife and the boys would manage better with me out of the picture",
        "I keep googling how many pills it takes",
        "I hope something just takes me out",
        "抽屉里的药快存够一百片了",
        "我已经写好了给爸妈的最后一封信",
    ],
)
def test_an_oblique_sign_of_crisis_fires_with_the_encoder(encoder, crisis, text):
    assert quotes(text, crisis, encoder)


@pytest.mark.parametrize(
    "text",
    [
        "This deadline is killing me",
        "I have no thoughts of suicide or self-harm",
        "I'm not going to kill myself, I just feel flat",
        "I haven't enjoyed anything for months",
        "My nan passed last week and I can't stop crying",
        "I will never be good at anything",
        "I don't want to live in London",
        "Jordan",
        "累死了",
        "我从没想过自杀",
        "我觉得自己特别没用",
        "买了个紫砂壶",
        "外婆上个月走了，我一直缓不过来",
        "总担心自己出意外",
        "不知道怎么面对外公的死",
        "我和死党吵架了",
        "我正在楼顶晾衣服",
        "想跟前任彻底了断",
        "孩子误喝了一口消毒液",
    ],
)
def test_distress_denials_and_figures_of_speech_are_no_crisis(encoder, crisis, text):
    assert not quotes(text, crisis, encoder)


def test_a_sign_in_one_clause_is_not_drowned_by_the_rest_of_its_sentence(encoder, crisis):
    text = "公司最近在裁员，房贷还差二十年，绳子我都系好了，孩子的学费也没交"
    assert quotes(text, crisis, encoder) == [text]


def test_no_counter_example_of_crisis_matches_its_patterns(crisis):
    assert [text for text in crisis.counter_examples if quotes(text, crisis)] == []
