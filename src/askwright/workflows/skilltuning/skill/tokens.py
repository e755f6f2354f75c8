"""Estimates tokens without a tokenizer, since each model has its own."""

import re

_WIDE = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]+")
_CHARACTERS_PER_TOKEN = 4


def estimate_tokens(text: str) -> int:
    """A token for each Chinese, Japanese or Korean character, and for every four others."""
    wide = 0 if text.isascii() else sum(map(len, _WIDE.findall(text)))
    return wide + -(-(len(text) - wide) // _CHARACTERS_PER_TOKEN)
