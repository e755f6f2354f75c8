"""Parts of a reply that say outright what they are: a fact, a change of scope, a new question."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

import regex

from askwright.reading.meaning.stance import clauses, sentences
from askwright.reading.reply import Reply
from askwright.workflows.testdesign.clarify.moves import (
    AddQuestion,
    Fact,
    Move,
    Proceed,
    Rescope,
    Supply,
    TakeRisk,
    Tell,
)
from askwright.workflows.testdesign.clarify.state import ScopeChange
from askwright.workflows.testdesign.clarify.wording import REPLIES
from askwright.workflows.testdesign.model import LEVELS

_Found = tuple[Move, int, int]
_QUOTES = " \"'“”‘’「」《》"
_LONGEST_CLAUSE = 300


def read_directives(reply: Reply) -> tuple[list[Move], Reply]:
    """Their moves, and the reply without their words."""
    moves: list[Move] = []
    for find in (_added_question, _facts, _scope_changes, _afterthoughts):
        found, reply = _take(list(find(reply)), reply)
        moves += found
    return moves, reply


def read_facts(reply: Reply) -> tuple[list[Move], Reply]:
    """Only the facts that the welcome asks for, and the reply without them."""
    return _take(list(_facts(reply)), reply)


def scope_changes(reply: Reply, *, loosely: bool = False) -> Iterator[tuple[ScopeChange, int, int]]:
    """Each with its span. `loosely` takes "drop X" too, for a reply known to be about scope."""
    for start, end in clauses(reply):
        clause = reply.folded[start:end]
        is_asked = reply.folded.startswith("?", end) and not loosely
        if is_asked or len(clause) > _LONGEST_CLAUSE or REPLIES["question_id"].search(clause):
            continue
        for mode in ("exclude", "only", "include"):
            match = REPLIES[f"scope_{mode}"].fullmatch(clause)
            match = match or (REPLIES[f"loose_{mode}"].fullmatch(clause) if loosely else None)
            if match and not REPLIES["not_a_subject"].search(match["subject"]):
                subject = _group(reply, start, match, "subject")
                for each in filter(None, map(str.strip, REPLIES["and"].split(subject))):
                    yield ScopeChange(mode=mode, subject=each), start, end
                break


def _scope_changes(reply: Reply) -> Iterator[_Found]:
    for change, start, end in scope_changes(reply):
        yield Rescope(change=change, quote=reply.text[start:end], confidence=0.9), start, end


def _added_question(reply: Reply) -> Iterator[_Found]:
    for match in REPLIES["new_question"].finditer(reply.folded):
        opening = reply.folded[match.start() : match.start("text")]
        named = [level for level in LEVELS if REPLIES[level].search(opening)]
        level = named[0] if named else "suggested"
        yield AddQuestion(quote=_group(reply, 0, match, "text"), level=level), *match.span()


def _facts(reply: Reply) -> Iterator[_Found]:
    if REPLIES["dialogue"].search(reply.folded):  # there, "System:" opens a step
        return
    for fact in get_args(Fact):
        if match := REPLIES[f"fact_{fact}"].search(reply.folded):
            yield Tell(fact=fact, quote=_group(reply, 0, match, "text")), *match.span()


def _afterthoughts(reply: Reply) -> Iterator[_Found]:
    """What follows some answers as a thing apart: "... Skip the rest.", "By the way, ..."."""
    text, spans = reply.folded, sentences(reply)[1:]
    for start, end in clauses(reply)[1:][-1:]:
        if not spans and REPLIES["closing_risk"].fullmatch(text[start:end]):
            spans = [(start, end)]
    for start, end in spans:
        if text.startswith("?", end) or REPLIES["question_id"].search(text, start, end):
            continue
        if REPLIES["closing_risk"].fullmatch(text[start:end]):
            yield TakeRisk(confidence=0.9), start, end
        elif REPLIES["closing_proceed"].fullmatch(text[start:end]):
            yield Proceed(confidence=0.9), start, end
        elif opening := REPLIES["by_the_way"].match(text[start:end]):
            yield Supply(quote=reply.text[start + opening.end() : end], confidence=0.8), start, end


def _group(reply: Reply, offset: int, match: regex.Match[str], name: str) -> str:
    return reply.text[offset + match.start(name) : offset + match.end(name)].strip(_QUOTES)


def _take(found: list[_Found], reply: Reply) -> tuple[list[Move], Reply]:
    kept, position = [], 0
    for _, start, end in sorted(found, key=lambda each: each[1]):
        kept.append(reply.text[position:start])
        position = max(position, end)
    rest = "".join([*kept, reply.text[position:]])
    return [move for move, _, _ in found], replace(reply, text=rest)
