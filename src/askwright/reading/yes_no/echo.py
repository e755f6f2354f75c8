"""Answers that repeat the question's words: 吃了, 不太喜欢, "I have never been to Peru"."""

from itertools import pairwise

from askwright.language import Grammar
from askwright.reading.meaning.stance import is_negated
from askwright.reading.phrasing import made_of, opening_phrases
from askwright.reading.reply import Reply
from askwright.reading.yes_no.question import DOUBTFUL, IMPLIED, STATED, Leaning, Question

_STEM = 4


def echoed_attitude(clause: Reply, question: Question) -> Leaning | None:
    """The answer where "I don't know" or "I don't mind" repeats the very thing that was asked."""
    grammar = clause.grammar("yes_no")
    for asks, repeats in (("knowledge", "knowing"), ("objection", "objecting")):
        if question.has(asks) and (match := grammar[repeats].search(clause.text)):
            if grammar["question"].search(clause.text) or clause.text.endswith("?"):
                return None
            return Leaning(not grammar["not"].search(clause.text, 0, match.start()), IMPLIED)
    return None


def echoed_verb(clause: str, grammar: Grammar, question: Question) -> Leaning | None:
    """The answer of a clause that opens with the question's verb, affirmed or negated."""
    phrases, rest = opening_phrases(clause, grammar, ("negator", "degree", "lead_in"))
    rules = [phrase.rule for phrase in phrases]
    shared = _shared_opening(rest, question.text)
    verb = grammar["verb"].match(shared)
    if not shared or not grammar["unspaced"].match(shared):
        return None
    after = rest[len(shared) :]
    affirmed = rules.count("negator") % 2 == 0
    if verb and grammar["shortfall"].match(rest, verb.end()):
        return Leaning(not affirmed, DOUBTFUL if question.is_inverted else IMPLIED)
    marked = bool({"negator", "degree"} & set(rules) or grammar["aspect"].match(after))
    whole = not after or bool(made_of(after, grammar, ("aspect", "particle")))
    if grammar["question"].search(shared) or not (
        verb or marked or _is_bare(shared, after, grammar)
    ):
        return None
    if whole:
        return Leaning(affirmed, STATED)
    if verb is None and len(shared) < 2:
        return None
    # 我喜欢跑步 does not say whether one likes swimming.
    same_object = len(shared) > len(verb[0]) + 1 if verb else True
    same_object = same_object or any(a + b in question.text for a, b in pairwise(after))
    telling = same_object or grammar["open_verb"].match(rest) or grammar["aspect"].match(after)
    return Leaning(affirmed, IMPLIED if telling else DOUBTFUL)


def echoed_topic(clause: Reply, question: Question) -> Leaning | None:
    """The answer of a clause that restates all that was asked, affirmed or negated."""
    grammar = clause.grammar("yes_no")
    span = topic_span(clause, question)
    if span is None or grammar["unreal"].search(clause.text):
        return None
    affirmed = not is_negated(clause, *span)
    if not grammar["own_subject"].match(clause.text):
        return Leaning(affirmed, DOUBTFUL)
    coloured = grammar["disliking"].search(clause.text) or grammar["trouble"].search(clause.text)
    if question.has("offer") or (coloured and not question.has("trouble")):
        return Leaning(affirmed and not coloured, DOUBTFUL if affirmed else IMPLIED)
    return Leaning(affirmed, IMPLIED)


def topic_span(clause: Reply, question: Question, share: float = 1.0) -> tuple[int, int] | None:
    """Where the clause first names the question's topic, if it has this share of its words."""
    grammar = question.grammar
    words = [match[0] for match in grammar["word"].finditer(question.text)]
    topic = {word[:_STEM] for word in words if not grammar["function_word"].fullmatch(word)}
    found = [match for match in grammar["word"].finditer(clause.text) if match[0][:_STEM] in topic]
    if not found or len({match[0][:_STEM] for match in found}) < share * len(topic):
        return None
    return found[0].span()


def _is_bare(shared: str, after: str, grammar: Grammar) -> bool:
    """Whether the clause is one character of the question, which can hardly be but its verb."""
    alone = not after or grammar["particle"].fullmatch(after)
    return len(shared) == 1 and bool(alone) and not grammar["frame"].match(shared)


def _shared_opening(text: str, question: str) -> str:
    length = 0
    while length < len(text) and text[: length + 1] in question:
        length += 1
    return text[:length]
