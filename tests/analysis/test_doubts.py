import pytest

from askwright.documents.readers import read_pasted
from askwright.language import LANGUAGES, detect
from askwright.workflows.testdesign.analysis import analyse
from askwright.workflows.testdesign.analysis.openness import openness
from askwright.workflows.testdesign.analysis.text import Text, entries

# The wording, a line that has the shape, and a line that settles it.
DOUBTS = [
    ("vague.degree", "Kilns that cool too slowly need a service.", "Cools slowly: over 9 hours."),
    ("failure.transfer", "Harvest totals are pushed to the co-op.", "If that fails, it is queued."),
    ("failure.transfer", "采摘记录每晚推给合作社系统。", "推给合作社系统失败时重试。"),
    ("otherwise.consent", "The loan starts once the lender agrees.", "Otherwise it lapses."),
    (
        "edge.split",
        "The fan runs above the set point and stops below it.",
        "If they are equal, it stops.",
    ),
]


def questions(text):
    found = analyse([read_pasted("spec.md", text)], detect(text, "en")).questions
    return [each for each in found if each.quote]


@pytest.mark.parametrize(("wording", "text", "filling"), DOUBTS)
def test_an_open_line_raises_a_question_that_does_not_block(wording, text, filling):
    (question,) = questions(text)
    assert (question.key.split(":")[0], question.quote) == (wording, text)
    assert question.level != "blocking"
    assert not any(each.key.startswith(wording) for each in questions(f"{text} {filling}"))


@pytest.mark.parametrize(
    ("opened", "settled"),
    [
        (
            "Crates that are too heavy cost extra.",
            'Crates over 30 kg are refused with "Too heavy".',
        ),
        ("箱子太重的要加钱。", "超过30公斤的箱子不能下单，提示“超重”。"),
    ],
)
def test_a_line_with_its_figure_and_its_message_reads_as_settled(opened, settled):
    language = detect(opened, "en")
    assert openness(Text(opened, language)) > 0 > openness(Text(settled, language))


def test_a_long_document_gets_only_a_few_questions_of_one_shape():
    text = "\n\n".join(f"Totals are pushed to {letter * 3}corp." for letter in "abcdefghij")
    assert len(questions(text)) == 3


def test_a_line_that_breaks_an_absolute_rule_is_put_beside_it():
    rule, other = "A crane never lifts in a storm.", "A crane can still do storm lifts for rescue."
    (question,) = (
        each for each in questions(f"{rule}\n\nWe use email.\n\n{other}") if each.kind == "conflict"
    )
    assert (question.level, question.quote, question.also[0].quote) == ("suggested", other, rule)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_kind_of_example(language):
    assert entries(language, "examples").keys() == entries("en", "examples").keys()


@pytest.mark.parametrize("text", ["Neglected plots get a warning.", "饭卡余额不够时可以先欠着。"])
def test_an_open_rule_of_no_known_shape_is_asked_for_an_example(text):
    (question,) = questions(text)
    assert (question.key.split(":")[0], question.level) == ("unstated.example", "optional")


def test_only_a_few_examples_are_asked_for():
    text = "\n\n".join(f"Neglected {letter * 3}plots get a warning." for letter in "abcdefghij")
    assert len(questions(text)) == 4


def test_a_fragment_is_not_asked_for_an_example():
    assert not questions("- Neglected plots get a warning")
