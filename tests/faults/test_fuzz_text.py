"""What reads words: numbers and dates in a reply, and the JSON in a model's output."""

import json
import math
from datetime import date, time

import pytest
from faults.chance import examples, rounds
from faults.mutation import mutated, trying
from hypothesis import given
from hypothesis import strategies as st

from askwright import ModelFailedError
from askwright.llm.output import find_object
from askwright.reading.reply import Reply
from askwright.reading.values import find_values

SAID = {
    "number": "twenty-eight; 1,234.5 million; 3/4; two and a half; -5%; "
    "一万两千零三; 三分之二; 1.5万; 第3",
    "date": "29 February 2024; 12/31/99; next Friday; in 3 weeks; 2 years ago; the 31st; 下周五; "
    "两个月前; 2026年3月9日; 明年2月底; 0001-01-01; 9999-12-31",
    "time": "half past four; 12:30 am; quarter to 1; 23.59; noon; "
    "下午三点半; 差五分十二点; 晚上12点",
    "duration": "1.5 hours; 2h 30m; a year and a half; since March 2020; 3-4 days; "
    "两个半月; 一刻钟",
    "email": "a.b+c@example.org; a at example dot org; 邮箱是a@example.cn。",
}
IS_SOUND = {
    "number": lambda value: isinstance(value, int) or math.isfinite(value),
    "date": lambda value: date.fromisoformat(value).isoformat() == value,
    "time": lambda value: time.fromisoformat(value).strftime("%H:%M") == value,
    "duration": lambda value: math.isfinite(value) and value >= 0,
    "email": lambda value: value.count("@") == 1 and " " not in value,
}


@pytest.mark.parametrize("type", SAID)
def test_a_value_that_is_found_is_of_its_type_and_inside_the_reply(type, dice):
    words = [word for each in SAID.values() for word in each.replace(";", "").split()]
    words += ["0", "00", "99999", "/0", " hundred", " billion", "亿", "零分之"]
    count = 0
    for _ in rounds(300):
        text = mutated(dice, dice.choice(SAID[type].split("; ")), words)
        today = dice.choice([date(2024, 2, 29), date(2026, 12, 31), date(2026, 3, 4)])
        with trying((text, today)):
            end = 0
            for found in find_values(Reply(text, dice.choice(["en", "zh"]), today), type):
                assert end <= found.start < found.end <= len(text)
                assert all(map(IS_SOUND[type], json.loads(json.dumps(found.values))))
                end, count = found.end, count + 1
    assert count


def test_any_output_gives_an_object_that_can_be_stored_or_a_failure(dice):
    sound = '<think>{"a": 1}</think>```json\n{"b": [1.5, {"c": "d\\"}"}], "e": null,}\n```'
    for _ in rounds(1500):
        text = mutated(dice, sound, ["{", "}", '{"', '"', "</think>", "[" * 2000, "Infinity"])
        with trying(text, ModelFailedError):
            assert json.dumps(find_object(text), allow_nan=False).startswith("{")


WORDS = st.lists(st.sampled_from([*'{}[],:"\\ \na好', ", }", ",]", "</think>"])).map("".join)
VALUES = st.recursive(
    st.integers() | WORDS,
    lambda parts: st.lists(parts) | st.dictionaries(WORDS, parts),
    max_leaves=6,
)
DRAFT = json.dumps({"draft": [{"n": number} for number in range(30)]})
WRAPPINGS = [
    "@",
    "```json\n@\n```",
    'A 5" nail: @ Done.',
    f"<think>{DRAFT}</think>@",
    f"Hm {DRAFT} @",
]


@examples(100)
@given(VALUES, st.sampled_from(WRAPPINGS), st.sampled_from(["}", ",}", ",\n}"]))
def test_the_answer_is_found_unchanged_however_it_is_wrapped(value, wrapping, ending):
    written = json.dumps({"answer": value}, ensure_ascii=False)[:-1] + ending
    assert find_object(wrapping.replace("@", written)) == {"answer": value}
