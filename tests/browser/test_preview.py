from askwright.server.preview import Element, preview_of


def test_single_spaced_lines_of_a_document_stay_on_lines_of_their_own():
    (paragraph,) = preview_of("Name: Ana\n评分：2".encode(), "text/markdown").content
    assert paragraph.children == ["Name: Ana", Element(tag="br"), "评分：2"]
