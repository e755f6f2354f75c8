"""Finds the JSON object in what a model really writes."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any

from askwright.errors import ModelFailedError

_LONGEST = 200_000
_STARTS_TRIED = 20
_END_OF_THOUGHT = re.compile(r"</(?:think|thinking|reasoning)>")
_TRAILING_COMMA = re.compile(r",(?=\s*[}\]])")


def find_object(text: str) -> dict[str, Any]:
    """The object, from within any code fence, prose or think tags, paired or not."""
    if len(text) > _LONGEST:
        raise ModelFailedError("its output was far too long")
    if not text.strip():
        raise ModelFailedError("its output was empty")
    is_bare = text.lstrip().startswith("{")
    text = text if is_bare else _END_OF_THOUGHT.split(text)[-1]
    for candidate in (text, _TRAILING_COMMA.sub("", text)):
        if objects := _objects(candidate):
            # Thoughts that were never closed may hold drafts; the answer comes last.
            return objects[0 if is_bare else -1]
    raise ModelFailedError("its output was not JSON")


def _objects(text: str) -> list[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda name: None)
    objects, end = [], 0
    for start in islice(re.finditer(r'\{\s*["}]', text), _STARTS_TRIED):
        if start.start() >= end:
            # What lies inside a broken object is a fragment, not an answer.
            end = _closing(text, start.start())
            with suppress(ValueError, RecursionError):
                objects.append(decoder.decode(text[start.start() : end]))
    return objects


def _closing(text: str, start: int) -> int:
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]|\\.)*+"|[{}]', text[start:]):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return start + token.end()
    return len(text)
