from datetime import date

import pytest

from askwright.reading.commands import Correct, Unsure
from askwright.reading.corrections import read_corrections
from askwright.reading.expectation import Expectation, Slot
from askwright.reading.reply import Reply
from askwright.script.outputs import Output

WEDNESDAY = date(2026, 3, 4)
FRIDAY = "2026-03-06"


def slot(name, type, value=None, at=0, question="", **more):
    return Slot(Output(get=name, type=type, **more), question, (at,), value)


AGE = slot("age", "integer", 28, 1)
NAME = slot("name", "phrase", "Pam", 2)
CITY = slot("city", "phrase", "York", 3)
DAY = slot("visit_date", "date", "2026-03-05", 4)
SMOKES = slot("smokes", "boolean", False, 5, label={"en": "smokes", "zh": "抽烟"})
SIZE = slot("size", "choice", "small", 6, choices=["small", "large"])
STORY = slot("description", "text", "The printer jams whenever it is warm.", 7)
SHOPPING = slot("shopping", "list", ["bread", "eggs"], 8)
GROCERIES = slot("购物清单", "list", ["面包", "鸡蛋"], 8)
EVERYTHING = [SHOPPING, STORY, SIZE, SMOKES, DAY, CITY, NAME, AGE]

OPEN = slot("concern", "text", at=9, question="What brings you here?")
GUESTS = slot("guests", "integer", at=9, question="How many guests?")


def read(text, earlier=EVERYTHING, waiting=OPEN):
    expectation = Expectation("answer", waiting.question, [waiting], earlier=lambda: earlier)
    commands, rest = read_corrections(Reply(text, today=WEDNESDAY), expectation)
    return commands, rest.text


def changes(commands):
    assert all(isinstance(command, Correct) for command in commands), commands
    return {command.name: command.value for command in commands}


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("sorry, 29, not 28", "age", 29),
        ("I'm 29 not 28", "age", 29),
        ("not 28, 29", "age", 29),
        ("I'm not 28, I'm 29.", "age", 29),
        ("actually I'm 29", "age", 29),
        ("I'm actually twenty-nine", "age", 29),
        ("I'm 29, actually", "age", 29),
        ("Oh wait, my age is 29", "age", 29),
        ("my age was wrong, it's 29", "age", 29),
        ("年龄写错了，是29", "age", 29),
        ("年龄应该是29", "age", 29),
        ("change my age to 29", "age", 29),
        ("Could you change my age from 28 to 29 please?", "age", 29),
        ("I meant Friday", "visit_date", FRIDAY),
        ("Sorry, I meant Friday, not Thursday.", "visit_date", FRIDAY),
        ("change it to Friday instead", "visit_date", FRIDAY),
        ("the date should be March 9, 2027", "visit_date", "2027-03-09"),
        ("my name is Sam, not Pam", "name", "Sam"),
        ("Sorry, my name is Sam", "name", "Sam"),
        ("actually, call me Sam", "name", "Sam"),
        ("it's Leeds, not York", "city", "Leeds"),
        ("change York to Leeds", "city", "Leeds"),
        ("Actually I live in Leeds", "city", "Leeds"),
        ("I meant large", "size", "large"),
        ("large, not small", "size", "large"),
        ("my mistake, I do smoke", "smokes", True),
        ("change smokes to yes", "smokes", True),
        ("change the description to It jams, hot or not.", "description", "It jams, hot or not."),
        ("刚才说错了，是周五", "visit_date", FRIDAY),
        ("不是28，是29", "age", 29),
        ("不好意思，是29，不是28", "age", 29),
        ("我不是28岁，是29岁", "age", 29),
        ("把年龄改成29", "age", 29),
        ("其实我29岁", "age", 29),
        ("说错了，我今年二十九", "age", 29),
        ("改成周五吧", "visit_date", FRIDAY),
        ("其实我叫小红", "name", "小红"),
        ("抱歉，我的名字是小红", "name", "小红"),
        ("说错了，我抽烟", "smokes", True),
        ("把描述改成天热就卡纸，天冷也卡", "description", "天热就卡纸，天冷也卡"),
    ],
)
def test_correcting_an_earlier_answer_changes_it(text, name, value):
    commands, rest = read(text)
    assert (changes(commands), rest) == ({name: value}, "")


@pytest.mark.parametrize(
    ("text", "earlier", "items"),
    [
        ("add milk to the list", SHOPPING, ["bread", "eggs", "milk"]),
        ("please add milk, jam and tea", SHOPPING, ["bread", "eggs", "milk", "jam", "tea"]),
        ("oh, and also milk", SHOPPING, ["bread", "eggs", "milk"]),
        ("and milk too", SHOPPING, ["bread", "eggs", "milk"]),
        ("remove eggs", SHOPPING, ["bread"]),
        ("take the eggs off the list", SHOPPING, ["bread"]),
        ("remove eggs and add milk", SHOPPING, ["bread", "milk"]),
        ("replace eggs with tofu", SHOPPING, ["bread", "tofu"]),
        ("再加上牛奶", GROCERIES, ["面包", "鸡蛋", "牛奶"]),
        ("对了，还有牛奶和茶叶", GROCERIES, ["面包", "鸡蛋", "牛奶", "茶叶"]),
        ("把牛奶加到清单里", GROCERIES, ["面包", "鸡蛋", "牛奶"]),
        ("去掉鸡蛋", GROCERIES, ["面包"]),
        ("鸡蛋不要了", GROCERIES, ["面包"]),
        ("把鸡蛋换成豆腐", GROCERIES, ["面包", "豆腐"]),
    ],
)
def test_changing_a_list_gives_the_whole_new_list(text, earlier, items):
    commands, rest = read(text, [earlier, AGE], GUESTS)
    assert (changes(commands), rest) == ({earlier.name: items}, "")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Sorry, 29, not 28. There will be 4 of us.", "There will be 4 of us."),
        ("actually I'm 29 and we are four", "we are four"),
        ("Four guests. Oh, and change my age to 29", "Four guests."),
        ("不是28，是29。一共四个人", "一共四个人"),
    ],
)
def test_correcting_and_answering_at_once_leaves_the_answer(text, rest):
    commands, left = read(text, waiting=GUESTS)
    assert (changes(commands), left) == ({"age": 29}, rest)


@pytest.mark.parametrize(
    ("text", "waiting"),
    [
        ("Actually I've been sleeping badly for 3 weeks", OPEN),
        ("sorry, it's hard to talk about", OPEN),
        ("not 5 minutes go by without worry", OPEN),
        ("Actually I'm exhausted", OPEN),
        ("Actually, no", OPEN),
        ("I feel numb, not sad", OPEN),
        ("I want to change my life to something calmer", OPEN),
        ("Actually my sister's name is Jo", OPEN),
        ("I meant to call her, but I never did", OPEN),
        ("and also I can't sleep", OPEN),
        ("I drop things all the time", OPEN),
        ("Actually, 3 weeks", slot("since", "text", question="How long has it lasted?")),
        ("其实我最近很累", OPEN),
        ("不是不想睡，是睡不着", OPEN),
        ("对不起，我不知道怎么说", OPEN),
        ("还有就是我总是失眠", OPEN),
        ("Actually, 3", GUESTS),
        ("Make it 3", GUESTS),
        ("It should be 3 people", GUESTS),
        ("my bad knee", OPEN),
        ("3, not 4", GUESTS),
        ("5, sorry, 6", GUESTS),
        ("5, I meant 6", GUESTS),
        ("其实是三个人", GUESTS),
    ],
)
def test_an_answer_worded_like_a_correction_corrects_nothing(text, waiting):
    assert read(text, waiting=waiting) == ([], text)


def test_saying_no_right_after_yes_flips_it():
    commands, _ = read("sorry, I meant no", [slot("insured", "boolean", True, 2), AGE], GUESTS)
    assert changes(commands) == {"insured": False}


def test_restating_a_value_changes_the_answer_just_given():
    commands, _ = read("I meant 3", [slot("children", "integer", 2, 2), AGE])
    assert commands == [Correct(name="children", at=(2,), value=3, quote="I meant 3")]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("I meant 3", [("children", 3), ("age", 3)]),
        ("change the date to 05/06", [("visit_date", "2026-05-06"), ("visit_date", "2026-06-05")]),
        ("actually I do smoke", [("smokes", True)]),
    ],
)
def test_a_doubtful_correction_is_asked_about(text, options):
    (command,), _ = read(text, [CITY, DAY, SMOKES, slot("children", "integer", 2, 2), AGE])
    assert isinstance(command, Unsure)
    assert [(option.name, option.value) for option in command.options] == options


def test_an_ordinary_reply_does_not_look_up_earlier_answers():
    expectation = Expectation(earlier=lambda: pytest.fail("looked up"))
    reply = Reply("I sleep badly")
    assert read_corrections(reply, expectation) == ([], reply)


SINCE = slot("duration", "text", "about 3 months", 8)
SLEEP = slot("睡眠", "text", "很差，每天半夜醒来好几次，然后就再也睡不着了", 7)
WEIGHT = slot("weight", "number", 12, 2, "How much does it weigh, in kg? 体重多少公斤？")
HOUR = slot("hour", "time", "15:00", 4)
PARTY = [slot("adults", "integer", 2, 1), slot("children", "integer", 2, 1)]
ARRIVAL = slot("arrival", "date", "2026-04-09", 3)
LAP = Slot(Output(get="lasted", type="duration"), "", (8,), 2 * 86_400, "2 days")

INSURED = slot("insured", "boolean", at=9, question="Is your pet insured?")
RATING = slot("rating", "integer", at=9, question="From 1 to 5, how was it?")
SUMMARY = slot("additions", "text", at=9, question="有没有想更正的？")


@pytest.mark.parametrize(
    ("text", "earlier", "waiting", "change"),
    [
        ("sorry, 6 months not 3", [SINCE, AGE], OPEN, {"duration": "about 6 months"}),
        ("Actually it's been 6 months, not 3", [SINCE], SUMMARY, {"duration": "about 6 months"}),
        ("29 sorry", [AGE], OPEN, {"age": 29}),
        ("*29", [AGE], OPEN, {"age": 29}),
        ("29，说错了", [AGE], OPEN, {"age": 29}),
        ("sorry, 3 days not 2", [LAP], slot("lasted", "duration"), {"lasted": 3 * 86_400}),
        ("对了，体重是13公斤", [DAY, WEIGHT], INSURED, {"weight": 13}),
        ("he's actually 14 kg", [DAY, WEIGHT, AGE], INSURED, {"weight": 14}),
        ("I said Friday", [DAY, HOUR], INSURED, {"visit_date": FRIDAY}),
        ("Can we do 4pm instead?", [DAY, HOUR], INSURED, {"hour": "16:00"}),
        ("能改成下午四点吗", [DAY, HOUR], INSURED, {"hour": "16:00"}),
        ("sorry, 1 child", [DAY, *PARTY], RATING, {"children": 1}),
    ],
)
def test_a_correction_is_not_taken_for_the_waiting_answer(text, earlier, waiting, change):
    commands, rest = read(text, earlier, waiting)
    assert (changes(commands), rest) == (change, "")


@pytest.mark.parametrize(
    ("text", "earlier", "waiting", "value"),
    [
        ("I meant 6 months", [SINCE, AGE], OPEN, "about 6 months"),
        ("actually more like a year", [SINCE, AGE], OPEN, "about a year"),
        ("刚才说错了，是有", [SINCE], OPEN, "有"),
        ("睡眠其实还可以", [SINCE, SLEEP], SUMMARY, "还可以"),
        ("No, Friday", [DAY], INSURED, FRIDAY),
        ("不，周五", [DAY], INSURED, FRIDAY),
    ],
)
def test_what_may_also_be_the_answer_is_confirmed_as_a_correction(text, earlier, waiting, value):
    (command,), _ = read(text, earlier, waiting)
    assert [option.value for option in command.options] == [value]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("no, 3 adults", {"adults": 3}),
        ("不对，是3个大人", {"adults": 3}),
        ("no, we arrive on the 10th", {"arrival": "2026-04-10"}),
        ("no, 3 adults and 1 child", {"adults": 3, "children": 1}),
        ("no, 4pm", {"hour": "16:00"}),
        ("sorry, he is insured actually", {"insured": True}),
        ("no, thanks", {}),
    ],
)
def test_objecting_to_a_read_back_corrects_it(text, change):
    earlier = [slot("insured", "boolean", False, 5), HOUR, ARRIVAL, *PARTY]
    expectation = Expectation("acknowledgment", earlier=lambda: earlier)
    commands, _ = read_corrections(Reply(text, today=WEDNESDAY), expectation)
    assert changes(commands) == change


@pytest.mark.parametrize(
    ("text", "waiting"),
    [
        ("I only sleep 5 hours, not 28", OPEN),
        ("It's been bad for 2 weeks, not 3", OPEN),
        ("sorry, 2 children died", OPEN),
        ("No, 4 hours", INSURED),
        ("no, sorry", INSURED),
        ("Let's wait instead", INSURED),
    ],
)
def test_an_answer_that_shares_a_figure_with_an_earlier_one_corrects_nothing(text, waiting):
    assert read(text, [SINCE, *PARTY, AGE], waiting) == ([], text)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("oh wait I'm 29, not 28, lol", ""),
        ("sorry, 29 not 28, fat fingers", ""),
        ("sorry, 29, not 28. Haha", ""),
        ("说错了，是29不是28，瞧我这记性", ""),
        ("sorry, 29 not 28, six months", "six months"),
        ("sorry, 29 not 28. Work stress", "Work stress"),
    ],
)
def test_a_comment_on_a_correction_does_not_answer_the_open_question(text, rest):
    commands, left = read(text)
    assert (changes(commands), left) == ({"age": 29}, rest)


def test_a_few_words_about_an_earlier_answer_are_confirmed_at_an_open_question():
    bedtime = slot("入睡时间", "time", "00:30", 1, "晚上几点睡？")
    (doubt,), _ = read("不对，是一点睡", [bedtime])
    assert isinstance(doubt, Unsure)
    assert [option.value for option in doubt.options] == ["01:00"]
    assert read("其实我每天一点都睡不着", [bedtime])[0] == []


def test_what_the_last_answer_was_meant_to_say_is_offered_for_it():
    mood = slot("mood", "text", "low", 1)
    (doubt,), _ = read("sorry that last answer was meant to say very low", [mood])
    assert [(option.name, option.value) for option in doubt.options] == [("mood", "very low")]
