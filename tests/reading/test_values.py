from datetime import date

import pytest

from askwright.reading.reply import Reply
from askwright.reading.values import find_values

WEDNESDAY = date(2026, 3, 4)
HOUR, DAY = 3_600, 86_400
TYPES = ("number", "date", "time", "duration", "email")


def find(text, type, **options):
    return find_values(Reply(text, today=WEDNESDAY), type, **options)


def only(text, type, **options):
    (found,) = find(text, type, **options)
    assert found.sure
    (value,) = found.values
    return value


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("I'm twenty-eight", 28),
        ("three hundred and six thousand and twelve", 306_012),
        ("roughly 12,400.75", 12_400.75),
        ("1.234", 1.234),
        ("7 650 000", 7_650_000),
        ("minus four", -4),
        ("six point two five", 6.25),
        ("a million and a half", 1_500_000),
        ("about 45k", 45_000),
        ("8M users", 8_000_000),
        ("half a dozen", 6),
        ("maybe 7 out of 10", 7),
        ("just one ticket", 1),
        ("二十八了", 28),
        ("两万六", 26_000),
        ("七百零三", 703),
        ("3万2千", 32_000),
        ("六点二五", 6.25),
        ("我們兩個人", 2),
        ("４２", 42),
    ],
)
def test_giving_a_number(text, number):
    value = only(text, "number")
    assert (value, type(value)) == (number, type(number))


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("a 31-year-old", "age"),
        ("aged 31", "age"),
        ("三十一岁", "age"),
        ("$31", "money"),
        ("31块", "money"),
        ("31%", "percent"),
        ("百分之三十一", "percent"),
        ("the 31st", "ordinal"),
        ("31 days", "day"),
        ("31个月", "month"),
        ("31 apples", ""),
    ],
)
def test_a_number_says_what_it_counts(text, unit):
    assert [(found.values, found.unit) for found in find(text, "number")] == [((31,), unit)]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("next Friday", "2026-03-13"),
        ("Friday", "2026-03-06"),
        ("it started on Friday", "2026-02-27"),
        ("the 5th of this month", "2026-03-05"),
        ("the 2nd", "2026-04-02"),
        ("April twenty-third", "2026-04-23"),
        ("born 3 May 1990", "1990-05-03"),
        ("25/12/26", "2026-12-25"),
        ("2027-01-09", "2027-01-09"),
        ("29 February", "2028-02-29"),
        ("day after tomorrow", "2026-03-06"),
        ("three weeks ago", "2026-02-11"),
        ("in two months", "2026-05-04"),
        ("a week from Friday", "2026-03-13"),
        ("for 3 days from Friday", "2026-03-06"),
        ("the last Monday of May", "2026-05-25"),
        ("Christmas Eve", "2026-12-24"),
        ("下周五", "2026-03-13"),
        ("两周前", "2026-02-18"),
        ("大后天", "2026-03-07"),
        ("下个月十五号", "2026-04-15"),
        ("二〇一九年三月五日", "2019-03-05"),
        ("去年6月8号", "2025-06-08"),
        ("周五三点", "2026-03-06"),
    ],
)
def test_giving_a_date(text, day):
    assert only(text, "date") == day


@pytest.mark.parametrize(
    ("options", "day"),
    [
        ({"prefer": "past"}, "2026-03-02"),
        ({"question": "When did it begin?"}, "2026-03-02"),
        ({"question": "When did it begin?", "prefer": "future"}, "2026-03-09"),
        ({"question": "When will you come?"}, "2026-03-09"),
    ],
)
def test_the_question_decides_which_monday_is_meant(options, day):
    assert only("Monday", "date", **options) == day


def test_a_question_in_another_language_still_gives_the_tense():
    assert only("周一", "date", question="When did it begin?") == "2026-03-02"


@pytest.mark.parametrize(
    ("text", "question", "time"),
    [
        ("quarter past 6 in the morning", "", "06:15"),
        ("ten to six in the evening", "", "17:50"),
        ("five thirty p.m.", "", "17:30"),
        ("12 am", "", "00:00"),
        ("2 at night", "", "02:00"),
        ("noon", "", "12:00"),
        ("18:05", "", "18:05"),
        ("at 7", "What time is dinner?", "19:00"),
        ("11:30", "When do you go to bed?", "23:30"),
        ("下午三点半", "", "15:30"),
        ("中午一点", "", "13:00"),
        ("早上差五分八点", "", "07:55"),
        ("七点", "你几点起床？", "07:00"),
    ],
)
def test_giving_a_time(text, question, time):
    assert only(text, "time", question=question) == time


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("an hour and a half", 1.5 * HOUR),
        ("half an hour", HOUR / 2),
        ("1h30m", 1.5 * HOUR),
        ("2 weeks and 3 days", 17 * DAY),
        ("a fortnight", 14 * DAY),
        ("8 hours a night", 8 * HOUR),
        ("两周", 14 * DAY),
        ("大概三天吧", 3 * DAY),
        ("半年", 182.5 * DAY),
        ("一个半小时", 1.5 * HOUR),
        ("两年零三个月", 820 * DAY),
    ],
)
def test_giving_a_duration(text, seconds):
    assert only(text, "duration") == seconds


@pytest.mark.parametrize("text", ["it's jo.li@example.org.", "邮箱是Jo.Li@example.org谢谢"])
def test_giving_an_email_address(text):
    assert only(text, "email") == "jo.li@example.org"


@pytest.mark.parametrize(
    ("text", "type", "values"),
    [
        ("05/06", "date", ("2026-05-06", "2026-06-05")),
        ("at 7", "time", ("07:00", "19:00")),
        ("40 to 50", "number", (40, 50)),
        ("十七八", "number", (17, 18)),
        ("2-3 days", "duration", (2 * DAY, 3 * DAY)),
        ("两三天", "duration", (2 * DAY, 3 * DAY)),
    ],
)
def test_ambiguous_words_give_every_reading(text, type, values):
    assert [found.values for found in find(text, type)] == [values]


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("a few weeks", "duration"),
        ("好几天", "duration"),
        ("thirty something", "number"),
        ("二十多", "number"),
        ("Monday 6 March 2026", "date"),
    ],
)
def test_a_vague_or_inconsistent_value_is_doubted(text, type):
    assert [found.sure for found in find(text, type)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        "find one in Paris",
        "no one knows",
        "I may march on",
        "give me a second",
        "I sat in the sun",
        "first of all, good morning",
        "我们一起去",
        "有一点累",
        "等一下",
        "十分难受",
        "万一不行呢",
    ],
)
def test_words_that_only_look_like_values_are_passed_over(text):
    assert [found for type in TYPES for found in find(text, type)] == []


@pytest.mark.parametrize("text", ["30 February", "2月30日", "2026-02-30", "99999 years ago"])
def test_an_impossible_date_is_no_date(text):
    assert find(text, "date") == []


def test_spans_point_at_the_words():
    text = "From March 9th to next Friday, please"
    spans = [text[found.start : found.end] for found in find(text, "date")]
    assert spans == ["March 9th", "next Friday"]


@pytest.mark.parametrize("piece", ["9", "1,", "one hundred ", "万", "一", " ", "a@"])
def test_a_long_run_of_one_piece_is_read_without_overlaps(piece):
    for type in TYPES:
        spans = [(found.start, found.end) for found in find(piece * 1_000, type)]
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "type", "value"),
    [
        ("a week on Friday", "date", "2026-03-13"),
        ("Monday week", "date", "2026-03-16"),
        ("a week tomorrow", "date", "2026-03-12"),
        ("Friday in two weeks", "date", "2026-03-20"),
        ("two Mondays ago", "date", "2026-02-23"),
        ("the first Friday next month", "date", "2026-04-03"),
        ("this day last year", "date", "2025-03-04"),
        ("03jun27", "date", "2027-06-03"),
        ("since Monday", "duration", 2 * DAY),
        ("since yesterday", "duration", DAY),
        ("前天开始的", "duration", 2 * DAY),
        ("2h30", "duration", 2.5 * HOUR),
        ("3/4 of an hour", "duration", 0.75 * HOUR),
        ("hour and a half", "duration", 1.5 * HOUR),
        ("3 consecutive days", "duration", 3 * DAY),
        ("point five", "number", 0.5),
        ("hundred and one", "number", 101),
        ("5 millions", "number", 5_000_000),
        ("12,34,567", "number", 1_234_567),
    ],
)
def test_giving_a_value_in_a_less_usual_form(text, type, value):
    assert only(text, type) == value


def test_the_start_of_a_range_of_hours_lies_before_its_end():
    assert [found.values for found in find("11 to 1pm", "time")] == [("11:00",), ("13:00",)]


@pytest.mark.parametrize(
    ("text", "type", "value"),
    [
        ("a quarter of a million", "number", 250_000),
        ("three quarters of a billion", "number", 750_000_000),
        ("one and a half dozen", "number", 18),
        ("eighty k", "number", 80_000),
        ("two point oh seven", "number", 2.07),
        ("nineteen ninety-two", "number", 1992),
        ("quarter past noon", "time", "12:15"),
        ("ten to midnight", "time", "23:50"),
        ("seventeen minutes past eight pm", "time", "20:17"),
        ("a quarter of four in the afternoon", "time", "15:45"),
        ("sixteen forty-five", "time", "16:45"),
        ("thirteen hundred hours", "time", "13:00"),
        ("at 0815", "time", "08:15"),
        ("9 p", "time", "21:00"),
        ("the day after next Monday", "date", "2026-03-10"),
        ("the day before Halloween", "date", "2026-10-30"),
    ],
)
def test_a_value_in_several_parts_is_read_whole(text, type, value):
    assert only(text, type) == value


@pytest.mark.parametrize("text", ["2019", "at 1998", "四点二万"])
def test_a_year_or_an_amount_is_no_time_of_day(text):
    assert find(text, "time") == []
