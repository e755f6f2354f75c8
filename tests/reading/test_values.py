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


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("a couple of hundred", 200),
        ("half a grand", 500),
        ("2 point 5", 2.5),
        ("1¼", 1.25),
        ("three hundredths", 0.03),
        ("ten degrees below zero", -10),
        ("1.234,56", 1234.56),
        ("2.5e3", 2500),
        ("two dollars and fifty cents", 2.5),
        ("the fortieth", 40),
        ("零下十五", -15),
        ("一次也没去", 0),
        ("三块二毛五", 3.25),
        ("三十六度五", 36.5),
        ("百分之百", 100),
    ],
)
def test_giving_a_number_with_a_sign_a_fraction_or_a_scale(text, number):
    assert only(text, "number") == number


def test_a_letter_after_digits_is_read_in_the_language_of_the_question_too():
    assert only("2w5", "number", question="预算是多少？") == 25_000
    assert only("2h", "duration", question="要多久？") == 2 * HOUR


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Friday morning next week", "2026-03-13"),
        ("Sunday of the week before last", "2026-02-22"),
        ("on Monday 2 weeks ago", "2026-02-16"),
        ("Friday just gone", "2026-02-27"),
        ("three weeks today", "2026-03-25"),
        ("the 10th of the month after next", "2026-05-10"),
        ("this day next month", "2026-04-04"),
        ("in May, on the 5th", "2026-05-05"),
        ("next year on May 5", "2027-05-05"),
        ("May 5 two years ago", "2024-05-05"),
        ("I'll never forget last June 5th", "2025-06-05"),
        ("the Friday before Christmas", "2026-12-18"),
        ("second last Monday in June", "2026-06-22"),
        ("the last day of the year", "2026-12-31"),
        ("20 March, a Friday", "2026-03-20"),
        ("Septmber 3", "2026-09-03"),
        ("两周后的周五", "2026-03-20"),
        ("下个月的今天", "2026-04-04"),
        ("两年前的5月5日", "2024-05-05"),
        ("国庆节后的第一个周一", "2026-10-05"),
        ("四月倒数第二天", "2026-04-29"),
    ],
)
def test_a_day_is_placed_by_the_week_month_year_or_date_said_with_it(text, day):
    assert only(text, "date") == day


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("twenty-five to six pm", "17:35"),
        ("half-past three pm", "15:30"),
        ("half an hour before noon", "11:30"),
        ("ten minutes after 3:30 pm", "15:40"),
        ("12:30 in the morning", "00:30"),
        ("quarter to 12 in the morning", "11:45"),
        ("1130 at night", "23:30"),
        ("oh six fifteen", "06:15"),
        ("I'll come at 19.30 with my son", "19:30"),
        ("晚上830", "20:30"),
        ("白天两点", "14:00"),
    ],
)
def test_giving_a_time_in_a_less_usual_form(text, time):
    assert only(text, "time") == time


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1 1/4 hours", 1.25 * HOUR),
        ("two thirds of a day", 16 * HOUR),
        ("half a dozen days", 6 * DAY),
        ("an hour fifty with the traffic", 6_600),
        ("01:15:30", 4_530),
        ("two hours less ten minutes", 6_600),
        ("3 days and 2 nights", 3 * DAY),
        ("six miserable months", 180 * DAY),
        ("2y3m", 820 * DAY),
        ("四分之三个小时", 0.75 * HOUR),
        ("一小时二十", 4_800),
        ("两分半", 150),
        ("五个工作日", 5 * DAY),
    ],
)
def test_a_duration_is_counted_by_any_form_of_number(text, seconds):
    assert only(text, "duration") == seconds


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("10pm till 6am", 8 * HOUR), ("3 May to 10 May", 7 * DAY), ("早上九点到下午五点", 8 * HOUR)],
)
def test_the_time_between_two_moments_is_worked_out_and_doubted(text, seconds):
    assert [(found.values, found.sure) for found in find(text, "duration")] == [((seconds,), False)]


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("a few hundred", "number"),
        ("double seven", "number"),
        ("几十个", "number"),
        ("Friday of the second week of May", "date"),
        ("the eve of May 5", "date"),
        ("18号，四月的", "date"),
        ("two hours before noon", "time"),
        ("下午三点再过半小时", "time"),
        ("3 x 20 minutes", "duration"),
        ("差五分钟一小时", "duration"),
    ],
)
def test_a_value_of_which_only_a_part_was_read_is_doubted(text, type):
    assert [found.sure for found in find(text, type)] == [False]


def test_a_movable_holiday_is_not_taken_for_the_coming_weekday():
    assert find("Easter Sunday", "date") == []


@pytest.mark.parametrize(
    ("text", "type", "value"),
    [
        ("March 20, 12 for lunch", "date", "2026-03-20"),
        ("20 minutes 2 or 3 times a day", "duration", 1_200),
        ("on the 20 before 5 pm", "time", "17:00"),
        ("出差三天", "duration", 3 * DAY),
    ],
)
def test_a_neighbour_that_tells_of_something_else_is_left_alone(text, type, value):
    assert only(text, type) == value


def test_a_count_after_a_weekday_and_a_comma_is_no_day_of_the_month():
    assert only("Thursday, 2 porters", "date") == "2026-03-05"


@pytest.mark.parametrize(
    ("text", "time"), [("12:30  noon", "12:30"), ("12:15 at midnight", "00:15")]
)
def test_twelve_with_minutes_may_stand_apart_from_noon_or_midnight(text, time):
    assert only(text, "time") == time
