import re
from pathlib import Path

import pytest
from talk import ask

import askwright.server
from askwright import InputError, ScriptError
from askwright.documents.diagrams import Chart, Edge, Node, as_mermaid, from_mermaid
from askwright.documents.escaping import escape_for
from askwright.server.offers import find_offers
from askwright.server.preview import preview_of
from askwright.server.wording import words


def flattened(parts):
    for part in parts:
        if isinstance(part, str):
            yield part
        else:
            yield from [f"[{part.tag}]", *flattened(part.children)]


def previewed(markdown):
    return "".join(flattened(preview_of(markdown.encode(), "text/markdown").content))


def test_a_persons_words_are_previewed_as_they_were_typed():
    typed = "<img src=x> **not bold** [a](b) `c` &amp; | #"
    assert previewed(f"- **Said:** {escape_for('a.md')(typed)}") == f"[ul][li][strong]Said: {typed}"


def test_markup_in_a_document_is_only_text():
    assert previewed("a <b>b</b> [c](d) ![e](f)<br>g") == "[p]a <b>b</b> c e[br]g"
    assert previewed("<script>a</script>") == "[pre]<script>a</script>"


def test_a_flow_chart_is_drawn_and_other_mermaid_is_shown_as_it_is():
    nodes = [Node("n1", 'Pay "now" #35; <b>', "decision"), Node("n2", "失败", "failure")]
    chart = Chart(nodes, [Edge("n1", "n2", "a | b")])
    assert from_mermaid(as_mermaid(chart)) == chart
    (figure,) = preview_of(
        f"```mermaid\n{as_mermaid(chart)}\n```".encode(), "text/markdown"
    ).content
    assert "&lt;b&gt;" in figure.svg
    assert previewed("```mermaid\npie\n```") == "[pre]pie\n"


def test_the_page_has_its_words_in_both_languages():
    code = "".join(
        p.read_text("utf-8") for p in Path(askwright.server.__file__).parent.rglob("*.js")
    )
    assert set(re.findall(r'say\("(\w+)"', code)) <= words("en").keys() == words("zh").keys()


def test_a_folder_offers_its_interviews_and_not_their_tests(scripts):
    (scripts / "demo.test.yaml").write_text("script: demo.yaml")
    assert [*find_offers(scripts)][:2] == ["demo", "cbt-intake"]
    (scripts / "broken.yaml").write_text("session: [")
    with pytest.raises(ScriptError, match=r"broken\.yaml"):
        find_offers(scripts)


def test_two_scripts_cannot_share_an_id(scripts, script_file):
    script_file(ask("a"), name="scripts/other.yaml")
    with pytest.raises(InputError, match='both have the id "demo"'):
        find_offers(scripts)


def test_an_example_cannot_reach_outside_its_folder(scripts, script_file, tmp_path):
    (tmp_path / "private.md").touch()
    script_file(ask("a"), "example: {files: [../private.md]}", name="scripts/demo.yaml")
    with pytest.raises(InputError, match="in its folder"):
        find_offers(scripts)
