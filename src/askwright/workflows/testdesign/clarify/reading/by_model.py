"""The LLM's reading of free text: one call, whose every claim is checked against the reply."""

import asyncio
import json
from typing import Any, Literal

from pydantic import BaseModel, Field

from askwright.language import fold, table
from askwright.llm import Consultation, Prompt
from askwright.reading.reply import Reply
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.clarify.moves import (
    Doubt,
    Intent,
    Move,
    Rescope,
    Resolve,
    intent_of,
)
from askwright.workflows.testdesign.clarify.reading.by_meaning import SURE, FreeText
from askwright.workflows.testdesign.clarify.state import ScopeChange
from askwright.workflows.testdesign.model import LEVELS, Analysis

_MOST_QUESTIONS = 40


class _Answer(BaseModel):
    question_id: str
    quote: str


class _Change(BaseModel):
    mode: Literal["exclude", "include", "only"]
    subject: str


class _Output(BaseModel):
    intent: Intent
    confidence: float = Field(ge=0, le=1)
    answers: list[_Answer] = []
    scope_changes: list[_Change] = []


async def read_by_model(
    reply: Reply, analysis: Analysis, built_in: list[Move], llm: Consultation
) -> list[Move] | None:
    """The moves that the model finds, or None if it fails. `built_in` is the other opinion."""
    output = await llm.ask(_prompt(reply, analysis), _Output.model_validate)
    if output is None:
        return None
    moves = _grounded(output, reply, analysis)
    if output.intent == "answer_question" and not moves:
        return None  # it claims an answer that it cannot show
    if not moves or output.intent not in ("answer_question", "change_scope"):
        text = await asyncio.to_thread(FreeText, reply, analysis)
        moves = text.moves(output.intent)
    moves = [move.model_copy(update={"confidence": output.confidence}) for move in moves]
    is_settled = not any(isinstance(move, Doubt) for move in built_in)
    if is_settled and _gist(moves) <= _gist(built_in):
        return built_in
    replaces_answer = any(q.answer and q.id in _gist(moves) for q in analysis.questions)
    if is_settled or replaces_answer or output.confidence < SURE:
        return [_either(built_in, moves, reply)]
    return moves


def _prompt(reply: Reply, analysis: Analysis) -> Prompt:
    questions = [each for each in analysis.questions if each.status != "dismissed"]
    questions.sort(key=lambda each: (each.status == "resolved", LEVELS.index(each.level)))
    fields = {"id", "text", "answer"}
    facts: dict[str, Any] = {
        "questions": [
            each.model_dump(include=fields, exclude_none=True)
            for each in questions[:_MOST_QUESTIONS]
        ],
        "reply": reply.text.strip(),
    }
    return Prompt(
        purpose="intent",
        instructions=table("en", "clarify_replies", LANGUAGE_FILES)["instructions"],
        text=json.dumps(facts, ensure_ascii=False),
        schema=_Output.model_json_schema(),
        max_tokens=512,
    )


def _grounded(output: _Output, reply: Reply, analysis: Analysis) -> list[Move]:
    """The answers and changes of scope whose words the reply really has."""

    def words(quote: str) -> str:
        start = reply.folded.find(wanted := fold(quote).strip())
        return reply.text[start : start + len(wanted)] if start >= 0 else ""

    ids = {question.id for question in analysis.questions}
    answers: list[Move] = [
        Resolve(question=each.question_id, quote=quote)
        for each in output.answers
        if each.question_id in ids and (quote := words(each.quote)) and not _is_asked(quote)
    ]
    changes: list[Move] = [
        Rescope(change=ScopeChange(mode=each.mode, subject=subject), quote=subject)
        for each in output.scope_changes
        if (subject := words(each.subject))
    ]
    return changes + answers if output.intent == "change_scope" else answers + changes


def _is_asked(words: str) -> bool:
    return fold(words).endswith("?")


def _gist(moves: list[Move]) -> set[str]:
    return {intent_of(moves), *(move.question for move in moves if isinstance(move, Resolve))}


def _either(one: list[Move], other: list[Move], reply: Reply) -> Doubt:
    meanings: dict[frozenset[str], Any] = {}
    for moves in (one, other):
        plain = [move for move in moves if not isinstance(move, Doubt)]
        offered = [each for move in moves if isinstance(move, Doubt) for each in move.meanings]
        for meaning in [plain] if plain else offered:
            meanings.setdefault(frozenset(_gist([*meaning])), meaning)
    return Doubt(meanings=list(meanings.values()), quote=reply.text.strip(), confidence=0.5)
