import pytest

from askwright.documents.templates import fill, worded

STAY = worded(1_209_600, "2 weeks")


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ lap }}", "stay: 2 weeks"),
        ("{{ [lap, lap] | map(attribute='stay') | join(' and ') }}", "2 weeks and 2 weeks"),
        ("{{ 'For ' ~ lap.stay }}", "For 2 weeks"),
        ("{{ lap.stay // 86400 }}", "14"),
    ],
)
def test_a_duration_prints_in_words_wherever_it_stands(template, text):
    assert fill("note.md", template, {"lap": {"stay": STAY}}, "en", {}) == f"{text}\n"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_line_after_a_quotation_is_not_taken_for_the_persons_words(gap):
    text = fill("note.md", "{{ words | quote }}" + gap + "Risk: low", {"words": "a\nb"}, "en", {})
    assert text == "> a  \n> b\n\nRisk: low\n"
