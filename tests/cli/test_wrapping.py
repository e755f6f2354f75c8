import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from askwright.cli.wrapping import wrap


@pytest.mark.parametrize("lead", ["Q4  ", "- ", "    ", "  1. ", "[x] ", "  undo   "])
def test_the_later_rows_of_an_item_hang_under_its_text(lead):
    rows = wrap(f"{lead}who gets the room, and why?", len(lead) + 18)
    assert rows == f"{lead}who gets the room,\n{' ' * len(lead)}and why?"


def test_chinese_fills_the_row_and_keeps_its_marks_with_their_words():
    rows = wrap("Q4  两个人同时操作，谁成功？请看“预订单”和 open.xlsx", 18).split("\n")
    assert rows == ["Q4  两个人同时操", "    作，谁成功？请", "    看“预订单”和", "    open.xlsx"]


def test_lines_that_fit_are_left_as_they_are():
    text = "@@ -1,2 +1,2 @@\n one\n-two\n+  three\n\n    a) Yes  b) No"
    assert wrap(text, 80) == text


@given(st.text("ab -1.中文，“”（）\n", max_size=200), st.integers(4, 60))
def test_every_row_fits_and_no_letter_is_lost(text, width):
    rows = wrap(text, width)
    assert max(map(cell_len, rows.split("\n"))) <= width
    assert "".join(rows.split()) == "".join(text.split())
