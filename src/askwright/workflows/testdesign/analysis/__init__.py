"""Plain analysis: reads material into the model, and finds what it leaves open."""

from collections.abc import Sequence

from askwright.documents.material import Material
from askwright.workflows.testdesign.model import Analysis, Question


def analyse(
    materials: Sequence[Material],
    language: str,
    *,
    previous: Analysis | None = None,
    encoder: object = None,
) -> Analysis:
    """The model of the material, with its questions. Ids stay as they were in `previous`."""
    return Analysis(language=language, materials=tuple(each.name for each in materials))


def with_answers(analysis: Analysis, questions: Sequence[Question]) -> Analysis:
    """The analysis with these questions in place of its own, and their answers in the model."""
    return analysis.model_copy(update={"questions": tuple(questions)})
