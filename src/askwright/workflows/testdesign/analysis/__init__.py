"""Plain analysis: reads material into the model, and finds what it leaves open."""

from collections.abc import Sequence

from askwright.documents.material import Material
from askwright.workflows.testdesign.analysis.answers import with_answers
from askwright.workflows.testdesign.analysis.corpus import Corpus
from askwright.workflows.testdesign.analysis.extraction import extract
from askwright.workflows.testdesign.analysis.lines import lines_of
from askwright.workflows.testdesign.analysis.numbering import number_questions, number_requirements
from askwright.workflows.testdesign.analysis.questions import questions_on
from askwright.workflows.testdesign.model import Analysis

__all__ = ["analyse", "with_answers"]


def analyse(
    materials: Sequence[Material], language: str, *, previous: Analysis | None = None
) -> Analysis:
    """The model of the material, with its questions. Ids stay as they were in `previous`."""
    previous = previous or Analysis()
    corpus = Corpus([line for each in materials for line in lines_of(each, language)])
    last = number_requirements(corpus, previous)
    stated = extract(materials, corpus, language)
    stated = stated.model_copy(update={"last_requirement": last, "intake": previous.intake})
    return number_questions(questions_on(corpus, stated), previous, stated)
