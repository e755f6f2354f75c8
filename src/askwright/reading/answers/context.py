"""What the words around a candidate say for it or against it."""

from collections.abc import Sequence

from askwright.reading.answers.candidates import Candidate
from askwright.reading.answers.lexicon import UNSPACED, WORD, terms, word_class
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span
from askwright.reading.meaning.stance import is_negated

_ROLES = ("start", "end")
_REPAIR_REACH = 30
_PEER = 4.5
"""How much less a repair may score than what it replaces: it comes without carrier words."""


def standing(passage: Passage, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that the person neither denies nor takes back."""
    kept = [each for each in candidates if not is_denied(passage, each.span)]
    return [
        each.weighed(-2, sure=False) if _is_under_negation(passage, each.span) else each
        for each in kept
        if not _is_taken_back(passage, each, kept)
    ]


def is_denied(passage: Passage, span: Span) -> bool:
    """Whether the span is ruled out in so many words: "not Friday", "Friday won't work"."""
    cues = passage.cues
    return passage.follows(cues["denial"], span[0]) or passage.precedes(cues["refusal"], span[1])


def _is_under_negation(passage: Passage, span: Span) -> bool:
    start = passage.clause_at(span[0])[0]
    harmless = passage.has(passage.cues["harmless_negation"], start, span[0])
    return not harmless and is_negated(passage.reply, *span)


def _is_taken_back(passage: Passage, candidate: Candidate, all_: Sequence[Candidate]) -> bool:
    peers = (each for each in all_ if each.score >= candidate.score - _PEER and each.sure)
    next_start = min((each.start for each in peers if each.start >= candidate.end), default=None)
    if next_start is None or next_start - candidate.end > _REPAIR_REACH:
        return False
    return passage.has(passage.cues["repair"], candidate.end, next_start)


def lead_up(passage: Passage, span: Span, others: Sequence[Span]) -> Span:
    """The words of its clause before a span, back to the value before it."""
    ends = [end for _, end in others if end <= span[0]]
    return max([passage.clause_at(span[0])[0], *ends]), span[0]


def follow_up(passage: Passage, span: Span, others: Sequence[Span]) -> Span:
    """The words of its clause after a span, up to the next value."""
    starts = [start for start, _ in others if start >= span[1]]
    return span[1], max(span[1], min([passage.clause_at(span[1] - 1)[1], *starts]))


def role_points(passage: Passage, need: Need, span: Span, others: Sequence[Span]) -> float:
    """Positive where the span is the end of a journey or period that the slot asks for."""
    if not need.role:
        return 0
    role, weight = _role(passage, need, span, others)
    return weight if role == need.role else -weight


def _role(passage: Passage, need: Need, span: Span, others: Sequence[Span]) -> tuple[str, float]:
    cues, of = passage.cues, "place" if need.output.type == "phrase" else "period"
    for role in _ROLES:
        # Recognisers may count the preposition as part of the value.
        rule = cues[f"{of}_{role}"]
        if passage.follows(rule, span[0]) or (of == "period" and passage.precedes(rule, span[0])):
            return role, 2
    for role in _ROLES:
        if passage.precedes(cues[f"after_{role}"], span[1]):
            return role, 1.5
    # One leaves at the start of a journey, but at the end of a stay.
    verbs_of = "of_stay" if need.visit or need.mentions("stay") else "verb"
    windows = [(lead_up(passage, span, others), max)]
    # Words between two values belong to the second.
    if (after := follow_up(passage, span, others))[1] == passage.clause_at(span[1] - 1)[1]:
        windows.append((after, min))
    for window, pick in windows:
        verbs = [
            (at, r) for r in _ROLES for at in passage.matches(cues[f"{r}_{verbs_of}"], *window)
        ]
        if verbs:
            # The verbs of a visit are the slots' own, and outrank the order of the dates.
            return pick(verbs)[1], 3 if need.visit else 1
    return "", 0


def noun_after(passage: Passage, position: int) -> str:
    """What a number that ends here seems to count."""
    rest = passage.folded[position : position + 40].lstrip(" -")
    if run := UNSPACED.match(rest):
        return "".join(passage.substance(position, position + min(4, len(run[0]))))
    word = WORD.match(rest)
    return word[0] if word and word_class(word[0]) in ("", "noun", "vague") else ""


def is_labelled(passage: Passage, position: int) -> bool:
    """Whether "... is" or a colon comes just before the position."""
    colon = passage.folded[max(0, position - 4) : position].rstrip().endswith(":")
    return colon or passage.follows(passage.cues["label_end"], position)


def shares_words(passage: Passage, span: Span, wanted: frozenset[str]) -> bool:
    return bool(terms(passage.text[span[0] : span[1]]) & wanted)


def own_terms(need: Need, siblings: Sequence[Need]) -> frozenset[str]:
    """The terms that tell this slot from the others."""
    return need.terms.difference(*(each.terms for each in siblings if each is not need))


def strangers(passage: Passage, need: Need, span: Span) -> int:
    """How many things the span's clause speaks of that have nothing to do with the question."""
    parts = passage.between(passage.clause_at(span[0]), [span, *passage.taken])
    if any(shares_words(passage, part, need.topic_terms) for part in parts):
        return 0
    words = (word for part in parts for word in passage.substance(*part))
    return sum(word_class(word) in ("", "noun") for word in words)


def is_beside_the_point(passage: Passage, span: Span) -> bool:
    """Whether this is the 4 of "no idea, I have had 4 coffees", and not of "no idea, maybe 4"."""
    cues, clause = passage.cues, passage.clause_at(span[0])
    if not passage.has(cues["unknowing"], 0, span[0]) or passage.has(cues["guessing"], *clause):
        return False
    return bool(passage.between(clause, [span]))


def is_in_question(passage: Passage, span: Span) -> bool:
    """Whether the span is part of a question that the person asks in return."""
    return passage.has(passage.cues["counter_question"], *passage.clause_at(span[0]))
