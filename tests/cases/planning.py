"""Short ways from a text, or from a few items, to a plan."""

from askwright.documents.readers import read_material
from askwright.language import detect
from askwright.workflows.testdesign.analysis import analyse, with_answers
from askwright.workflows.testdesign.exports.design import design_of
from askwright.workflows.testdesign.model import Analysis, Bound, Limit, Requirement, Source
from askwright.workflows.testdesign.plan import Edits

R1, R2, R3 = (Source(requirement=f"R{number}") for number in (1, 2, 3))


def analysed(text):
    return analyse([read_material("spec.md", text.encode())], detect(text, "en"))


def answering(analysis, answers):
    """The analysis with an answer to the first question that quotes each of these words."""
    first = {next(q.id for q in analysis.questions if words in q.quote): words for words in answers}
    questions = [
        q.model_copy(update={"status": "resolved", "answer": answers[first[q.id]]})
        if q.id in first
        else q
        for q in analysis.questions
    ]
    return with_answers(analysis, questions)


def model(*sentences, **items):
    """An analysis whose requirements are these sentences, R1 first."""
    requirements = [Requirement(id=f"R{n}", text=text) for n, text in enumerate(sentences, 1)]
    return Analysis(**{"requirements": requirements, **items})


def limit(subject, low=None, high=None, source=R1, **more):
    low, high = (e if e is None or isinstance(e, Bound) else Bound(value=e) for e in (low, high))
    return Limit(subject=subject, low=low, high=high, source=source, **more)


def planned(analysis, edits=None):
    return design_of(analysis, edits or Edits(), analysis.language)


def cases_of(analysis, edits=None, technique=None):
    return [c for c in planned(analysis, edits).cases if technique in (None, c.technique)]


def remembered(analysis):
    """Edits that know the ids of this analysis's plan, as after it has been shown."""
    return planned(analysis).edits
