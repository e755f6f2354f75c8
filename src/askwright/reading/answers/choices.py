"""Candidates for choices: by their spelling, their place in the list, or their meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import regex

from askwright.language import fold
from askwright.reading.answers import context
from askwright.reading.answers.candidates import Candidate
from askwright.reading.answers.lexicon import UNSPACED, WORD, forms, listed, terms, word_class
from askwright.reading.answers.likeness import likeness
from askwright.reading.answers.needs import Need
from askwright.reading.answers.passage import Passage, Span, overlap
from askwright.reading.yes_no import plain_yes_no, read_yes_no
from askwright.script.outputs import Choice

_TOKEN = regex.compile(r"\p{Han}|[[\p{L}\p{M}\d]--\p{Han}]+(?:['.]\w+)*[+#]*", regex.V1)
_EXACT, _INFLECTED, _MISTYPED, _PARTLY = 3, 2, 1.9, 1
_TYPO_RATIO, _SHORTEST_TYPO = 0.82, 5
_MOST_PLACES, _MOST_WORDS = 9, 6
_RELATED, _CLEAR, _CLEAR_LEAD = 0.35, 0.55, 0.25


def choice_candidates(passage: Passage, need: Need, siblings: Sequence[Need]) -> list[Candidate]:
    """The choices that the reply names; failing that, the one that it seems to mean."""
    choices = need.output.choices
    named = named_choices(passage, need) or list(_by_position(passage, choices))
    if standing := context.standing(passage, named):
        return [_in_context(passage, need, each, siblings) for each in standing]
    if named:
        refused = [each.values[0] for each in named]
        left = tuple(choice.value for choice in choices if choice.value not in refused)
        return [Candidate(*passage.clause_at(named[0].start), left, sure=False)] if left else []
    return _by_number(passage, choices) or _by_verdict(passage, need) or _by_meaning(passage, need)


def _in_context(
    passage: Passage, need: Need, found: Candidate, others: Sequence[Need]
) -> Candidate:
    clause, own = passage.clause_at(found.start), context.own_terms(need, others)
    points = any(
        context.shares_words(passage, s, own) for s in passage.between(clause, [found.span])
    )
    asked_back = context.is_in_question(passage, found.span) and context.strangers(
        passage, need, found.span
    )
    return found.weighed(points / 2, sure=not asked_back)


def named_choices(passage: Passage, need: Need) -> list[Candidate]:
    """Each mention of a choice. "Very good" is not also a mention of "good"."""
    tokens = [m for m in _TOKEN.finditer(passage.folded) if passage.is_free(*m.span())]
    mentions = [
        Candidate(*span, (choice.value,), score)
        for choice in need.output.choices
        for spelling in choice.spellings
        for span, score in _spelt(passage, tokens, spelling)
    ]
    mentions.sort(key=lambda each: (each.start - each.end, -each.score))
    mentions.sort(key=lambda each: each.score == _MISTYPED)
    kept: list[Candidate] = []
    for mention in [*mentions, *_partly_named(passage, need)]:
        if not any(overlap(mention.span, each.span) for each in kept):
            kept.append(mention)
    return sorted(kept, key=lambda each: each.start)


def _spelt(
    passage: Passage, tokens: Sequence[regex.Match[str]], spelling: str
) -> Iterator[tuple[Span, float]]:
    wanted = _TOKEN.findall(fold(spelling))
    for at in range(len(tokens) - len(wanted) + 1 if wanted else 0):
        if not _closeness(tokens[at][0], wanted[0]):
            continue
        run = tokens[at : at + len(wanted)]
        score = min(_closeness(token[0], word) for token, word in zip(run, wanted, strict=True))
        span = run[0].start(), run[-1].end()
        if score and (len(wanted) > 1 or _stands_out(passage, span)):
            yield span, score


def _closeness(word: str, wanted: str) -> float:
    if word == wanted:
        return _EXACT
    if word[0] != wanted[0] or not wanted.isalpha():
        return 0
    if forms(word) & forms(wanted):
        return _INFLECTED
    if len(wanted) < _SHORTEST_TYPO or abs(len(word) - len(wanted)) > 1 or word_class(word):
        return 0
    mistyped = (
        sorted(word) == sorted(wanted) or SequenceMatcher(None, word, wanted).ratio() >= _TYPO_RATIO
    )
    return _MISTYPED if mistyped else 0


def _stands_out(passage: Passage, span: Span) -> bool:
    """Whether a choice as slight as "A", "no" or 中 is meant as one, and is not just grammar."""
    word = passage.folded[span[0] : span[1]]
    if word not in listed("function") and not UNSPACED.match(word):
        return True
    rest = passage.between(passage.clause_at(span[0]), [span])
    labelled = passage.follows(passage.cues["option"], span[0])
    return labelled or not any(set(passage.substance(*s)) - listed("choosing") for s in rest)


def _partly_named(passage: Passage, need: Need) -> Iterator[Candidate]:
    """Words of longer choices: "debit" names one, and "card" could be either of two."""
    owned = [(each.value, terms(" ".join(each.spellings))) for each in need.output.choices]
    pairs = regex.finditer(r"\p{Han}{2}", passage.folded, overlapped=True)
    for word in (*WORD.finditer(passage.folded), *pairs):
        if forms(word[0]) & (need.terms | listed("heads")) or not passage.is_free(*word.span()):
            continue
        if values := tuple(value for value, own in owned if forms(word[0]) & own):
            telling = word_class(word[0]) in ("", "noun") or len(passage.substance(0, 200)) == 1
            sure = telling and context.strangers(passage, need, word.span()) < 2
            yield Candidate(word.start(), word.end(), values, _PARTLY / len(values) ** 2, sure)


def _by_position(passage: Passage, choices: Sequence[Choice]) -> Iterator[Candidate]:
    for span in passage.matches(passage.cues["position"], 0, len(passage.text)):
        rest = passage.between(passage.clause_at(span[0]), [span])
        if any(set(passage.substance(*part)) - listed("choosing") for part in rest):
            continue
        places = [*enumerate(choices[:_MOST_PLACES], 1), ("last", choices[-1])]
        for place, choice in places:
            if passage.has(passage.cues[f"position_{place}"], *span):
                yield Candidate(*span, (choice.value,), _EXACT)


def _by_number(passage: Passage, choices: Sequence[Choice]) -> list[Candidate]:
    """Choices that are numbers, where the reply has one in words."""
    numbered = {str(each.value): each.value for each in choices if str(each.value).isdigit()}
    found = passage.values("number") if numbered else []
    return [
        Candidate(each.start, each.end, (numbered[str(each.values[0])],), _EXACT, each.sure)
        for each in found
        if str(each.values[0]) in numbered
    ]


def _by_verdict(passage: Passage, need: Need) -> list[Candidate]:
    """Choices that are a yes and a no, where the reply agrees or declines in other words."""
    verdicts: dict[bool | None, list[Choice]] = {}
    for choice in need.output.choices:
        verdict = plain_yes_no(replace(passage.reply, text=choice.spellings[0]))
        verdicts.setdefault(choice.value if isinstance(choice.value, bool) else verdict, []).append(
            choice
        )
    if any(len(verdicts.get(side, ())) != 1 for side in (True, False)):
        return []
    read = read_yes_no(passage.reply, need.question)
    if read is None:
        return []
    value = verdicts[read.value][0].value
    return [Candidate(*passage.trimmed(0, len(passage.text)), (value,), sure=read.sure)]


def _by_meaning(passage: Passage, need: Need) -> list[Candidate]:
    parts = [
        part for clause in passage.clauses[:6] for part in passage.between(clause, passage.taken)
    ]
    parts = [p for p in parts if passage.substance(*p) and not context.is_in_question(passage, p)]
    choices = need.output.choices
    if not parts or len(choices) < 2:
        return []
    # Single words leave the rest of their clause to the other slots.
    words = [
        m.span()
        for part in parts
        for m in WORD.finditer(passage.folded, *part)
        if word_class(m[0]) in ("", "noun") and len(m[0]) > 1
    ]
    parts = words[:_MOST_WORDS] if words and not need.alone else [*parts, *words[:_MOST_WORDS]]
    gists = [" ".join(passage.substance(*part)) for part in parts]
    table = likeness(passage.reply, gists, [choice.spellings for choice in choices])
    if table is None:
        return []
    span, row = max(zip(parts, table, strict=True), key=lambda pair: max(pair[1]))
    best, second = sorted(row, reverse=True)[:2]
    if best < (_RELATED if need.alone else _CLEAR):
        return []
    negative = passage.has(passage.cues["negative"], *passage.clause_at(span[0]))
    clear = best >= _CLEAR and best - second >= _CLEAR_LEAD and not negative
    ranked = sorted(zip(row, choices, strict=True), key=lambda pair: -pair[0])
    values = tuple(choice.value for score, choice in ranked if negative or score > best - 0.1)
    return [Candidate(*span, values, sure=clear)]
