"""A yes or a no that is put into words: "nope", "that's not false", "I have", "go ahead"."""

from askwright.language import Grammar
from askwright.reading.phrasing import made_of, opening_phrases
from askwright.reading.yes_no.question import DOUBTFUL, IMPLIED, STATED, Leaning, Question

_FORMULAS = ("yes", "no", "assent", "dissent", "accept", "decline", "filler")
_VERDICT = ("not", "true", "false", "good", "auxiliary", "speaker", "filler", "tentative", "frame")
_AFFIRMING = {"yes", "assent", "accept"}


def stated(clause: str, grammar: Grammar, question: Question) -> list[Leaning]:
    """Each yes and no that the clause states."""
    phrases, rest = opening_phrases(clause, grammar, _FORMULAS)
    formulas = [phrase for phrase in phrases if phrase.rule != "filler"]
    leanings = [_formula(phrase.rule, question) for phrase in formulas]
    opens_firmly = bool(formulas) and formulas[0].rule in ("yes", "no")
    # 不 and 好 disagree only if they are taken apart.
    if not rest and (opens_firmly or len({leaning.value for leaning in leanings}) == 1):
        return leanings
    if opens_firmly:
        after = clause.partition(formulas[0].words)[2]
        return [leanings[0], *_verdict(after, grammar, question)]
    return _verdict(clause, grammar, question)


def _formula(rule: str, question: Question) -> Leaning:
    value = rule in _AFFIRMING
    if rule in ("accept", "decline") and not question.welcomes_approval:
        return _approval(value, question)
    # "Yes" to "Don't you like it?" and "sure" to "Do you mind?" are meant both ways.
    if value and (question.has("negative_question") or question.has("objection")):
        return Leaning(value, DOUBTFUL)
    return Leaning(value, STATED)


def _approval(pleased: bool, question: Question) -> Leaning:
    if question.welcomes_approval:
        return Leaning(pleased, IMPLIED)
    averse = question.has("trouble") or question.has("objection")
    return Leaning(pleased != averse, DOUBTFUL)


def _verdict(clause: str, grammar: Grammar, question: Question) -> list[Leaning]:
    rules = made_of(clause, grammar, _VERDICT)
    affirmed = rules.count("not") % 2 == 0
    if "true" in rules and "false" in rules:
        return []
    if "true" in rules or "false" in rules:
        muddled = question.has("negative_question") or bool(grammar["false"].search(question.text))
        return [Leaning(affirmed == ("true" in rules), DOUBTFUL if muddled else STATED)]
    if "good" in rules:
        return [_approval(affirmed, question)]
    if rules and grammar["short_answer"].search(clause):
        return [Leaning(affirmed, STATED)]
    return []
