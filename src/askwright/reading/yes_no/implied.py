"""A yes or a no that is left unsaid: "I'd love to", "I'm too tired", "I prefer the train"."""

from askwright.reading.meaning.stance import is_negated, is_negative
from askwright.reading.phrasing import classifier_of, respelled
from askwright.reading.reply import Reply
from askwright.reading.yes_no.echo import topic_span
from askwright.reading.yes_no.question import DOUBTFUL, IMPLIED, Leaning, Question

_CONVINCING = 0.7
_WORTH_ASKING = 0.5
_BRIEF = 40
_RELATED = 0.3
_LOOSELY_RELATED = 0.15


def by_attitude(clause: Reply, question: Question) -> Leaning | None:
    """The answer to an offer or a question of taste, from how the clause feels about it."""
    if not question.welcomes_approval:
        return None
    grammar = clause.grammar("yes_no")
    on_topic = topic_span(clause, question) is not None
    if grammar["alternative"].search(clause.text):
        if on_topic or is_negative(clause):
            return Leaning(on_topic and not is_negative(clause), DOUBTFUL)
        partly = topic_span(clause, question, share=0) is not None
        return Leaning(False, DOUBTFUL if partly else IMPLIED)
    excuse = grammar["excuse"].search(clause.text)
    if excuse and not is_negated(clause, *excuse.span()):
        return Leaning(False, DOUBTFUL)
    pleased = _is_pleased(clause)
    if pleased is None:
        return None
    about_it = grammar["anaphor"].search(clause.text) or topic_span(clause, question, share=0.5)
    if pleased and not on_topic and grammar["rival"].search(clause.text):
        about_it = None
    wistful = grammar["wistful"].search(clause.text)
    return Leaning(pleased, IMPLIED if about_it and not wistful else DOUBTFUL)


def by_meaning(reply: Reply, question: Question, hint: Leaning | None) -> Leaning | None:
    """The answer that similar replies give. It is sure only where the wording bears it out."""
    verdict = classifier_of("yes_no_examples").classify(reply)
    if verdict.label not in ("yes", "no") or verdict.confidence < _WORTH_ASKING:
        return hint
    if question.has("trouble") or question.has("objection") or verdict.negated:
        return hint
    value = verdict.label == "yes"
    if hint and hint.value != value:
        return None
    said = respelled(reply)
    supported = hint is not None or (not value and is_negative(said))
    convincing = supported or verdict.confidence >= _CONVINCING
    plain = not (verdict.hedged or question.is_inverted or (value and is_negative(said)))
    sure = convincing and plain and _speaks_to(said, question, value)
    return Leaning(value, IMPLIED if sure else DOUBTFUL)


def _is_pleased(clause: Reply) -> bool | None:
    grammar = clause.grammar("yes_no")
    if grammar["eager"].search(clause.text):
        return True
    feelings = {
        pleasant != is_negated(clause, *match.span())
        for rule, pleasant in (("liking", True), ("disliking", False))
        for match in grammar[rule].finditer(clause.text)
    }
    return feelings.pop() if len(feelings) == 1 else None


def _speaks_to(said: Reply, question: Question, value: bool) -> bool:
    """Whether the reply is about what was asked. "I love coffee" is not about tea."""
    grammar = said.grammar("yes_no")
    # In a long reply or an errand, "it" is as likely to be something that the reply brought up.
    brief = len(said.text) <= _BRIEF and not said.grammar("wishes")["errand"].search(said.text)
    refers_back = brief and bool(grammar["pronoun"].search(said.text))
    named = topic_span(said, question, share=0.5) is not None
    if grammar["someone_else"].match(said.text):
        return False
    if not question.welcomes_approval:
        # Of a fact, a reply's mood says little: one may have done a thing and hated it.
        return not value and not grammar["disliking"].search(said.text) and (refers_back or named)
    if refers_back or named:
        return True
    if _is_pleased(said) is not None or not question.has("offer"):
        return False
    # An excuse need have little to do with the offer that it turns down.
    return _closeness(said, question) >= (_RELATED if value else _LOOSELY_RELATED)


def _closeness(said: Reply, question: Question) -> float:
    encoder = said.encoder()
    if encoder is None:
        return 0.0
    answer, asked = encoder.embed([said.text, question.text])
    return float(answer @ asked)
