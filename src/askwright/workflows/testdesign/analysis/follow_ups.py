"""Asks again where an answer still gives a test nothing to go by."""

from collections.abc import Sequence

from askwright.workflows.testdesign.analysis.detectors.vague import vague_words
from askwright.workflows.testdesign.analysis.extraction.quantities import quantities_in
from askwright.workflows.testdesign.analysis.gap import Gap
from askwright.workflows.testdesign.analysis.lines import answer_line
from askwright.workflows.testdesign.analysis.numbering import last_question
from askwright.workflows.testdesign.model import Analysis, Question

_INHERITED = ("level", "quote", "about", "expects", "feature", "source")


def with_follow_ups(analysis: Analysis, questions: Sequence[Question]) -> list[Question]:
    """The questions, with a follow-up for each vague answer. A follow-up raises no other.

    One that is still open is dismissed once the answer that raised it has been replaced.
    """
    due = {
        f"follow:{question.id}": (question, gap)
        for question in questions
        if not question.follows and (gap := _gap(analysis, question))
    }
    asked = [
        each.model_copy(update={"status": "dismissed", "level": "optional"})
        if each.key.startswith("follow:") and each.status == "open" and each.key not in due
        else each
        for each in questions
    ]
    raised = {each.key for each in questions}
    last = last_question(questions, analysis)
    for key, (question, gap) in due.items():
        if key not in raised:
            last += 1
            own = {"id": f"Q{last}", "key": key, "follows": question.id}
            inherited = {name: getattr(question, name) for name in _INHERITED}
            asked.append(gap.question(analysis.language).model_copy(update=inherited | own))
    return asked


def _gap(analysis: Analysis, question: Question) -> Gap | None:
    if question.status != "resolved" or not question.answer or not question.in_scope:
        return None
    line = answer_line(question, analysis.language)
    words = {"answer": line, "id": question.id}
    if question.kind == "flow" and not any(flow.kind == "main" for flow in analysis.flows):
        return Gap("flow.steps", None, question.level, words=words)
    figures = quantities_in(line)
    if figures and question.expects in ("duration", "size") and not any(f.unit for f in figures):
        return Gap("vague.unit", None, question.level, words=words)
    if figures or question.kind in ("system", "flow"):
        return None
    vague = next((gap for gap, _ in vague_words(line, "") if gap.level != "optional"), None)
    if question.expects and (vague or line.find("answers.hazy")):
        return Gap("vague.answer", None, question.level, words=words)
    if phrase := vague.words["phrase"] if vague else line.said("gaps.placeholder"):
        return Gap("vague.rule", None, question.level, words={**words, "phrase": phrase})
    return None
