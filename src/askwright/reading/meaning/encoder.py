"""The multilingual sentence encoder, which runs on the CPU."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from askwright.errors import EncoderError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TOKENIZER = "sentencepiece.bpe.model"

MANIFEST = "manifest.json"
FILES = ("model.bin", "config.json", "vocabulary.json", TOKENIZER)
_START, _END, _UNKNOWN = 0, 2, 3
_MAX_TOKENS = 128  # the longest input that the model was trained on
_MAX_CHARACTERS = 2_000
_BATCH_TOKENS = 512
_WORKERS = min(os.cpu_count() or 1, 4)


def default_folder() -> Path:
    """Where the encoder is kept unless a setting names another folder."""
    from platformdirs import user_cache_path

    return user_cache_path("askwright", appauthor=False) / "encoder"


def is_ready(folder: Path) -> bool:
    """Whether the folder holds a complete encoder."""
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["sizes"] == _sizes(folder))
    except (OSError, ValueError, LookupError, TypeError):
        return False


def mark_ready(folder: Path) -> None:
    """Record the files of a finished conversion, so that a missing or cut one is noticed."""
    manifest = {"model": MODEL, "sizes": _sizes(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def _sizes(folder: Path) -> dict[str, int]:
    return {name: (folder / name).stat().st_size for name in FILES}


class Encoder:
    """Gives each sentence a unit vector. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        way_out = 'Run "askwright model download".'
        if not is_ready(folder):
            raise EncoderError(f"{folder} does not hold a complete encoder. {way_out}")
        self.folder = folder
        try:
            import ctranslate2
            import sentencepiece

            self._tokenizer = sentencepiece.SentencePieceProcessor(
                model_proto=(folder / TOKENIZER).read_bytes()
            )
            # One thread a batch: more gain little, and spin when the machine is busy.
            self._model = ctranslate2.Encoder(str(folder), inter_threads=_WORKERS, intra_threads=1)
            self._width = len(self._pooled([self._tokens("")])[0])
        except (ImportError, OSError, RuntimeError, ValueError, LookupError, MemoryError) as error:
            raise EncoderError(
                f"The encoder in {folder} cannot be opened: {error}. Delete the folder. {way_out}"
            ) from error

    def embed(self, sentences: Sequence[str]) -> "NDArray[np.float32]":
        """One row for each sentence. Only the first 128 tokens of a sentence count."""
        import numpy as np

        tokens = [self._tokens(sentence) for sentence in sentences]
        vectors = np.empty((len(tokens), self._width), np.float32)
        batches = _batches(tokens)
        with ThreadPoolExecutor(_WORKERS) as pool:
            pooled = pool.map(self._pooled, ([tokens[row] for row in rows] for rows in batches))
            for rows, means in zip(batches, pooled, strict=True):
                vectors[rows] = means
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _tokens(self, sentence: str) -> list[int]:
        text = sentence[:_MAX_CHARACTERS].encode(errors="ignore")  # drops lone surrogates
        pieces = self._tokenizer.encode(text)[: _MAX_TOKENS - 2]
        # The model numbers its pieces one higher than sentencepiece, whose 0 is "unknown".
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def _pooled(self, batch: list[list[int]]) -> "NDArray[np.float32]":
        import numpy as np

        states = np.array(self._model.forward_batch(batch).last_hidden_state, np.float32)
        means: NDArray[np.float32] = states.mean(axis=1)
        return means


def _batches(tokens: list[list[int]]) -> list[list[int]]:
    """Rows of equal length: with no padding, a vector does not depend on its neighbours."""
    by_length = defaultdict(list)
    for row, sentence in enumerate(tokens):
        by_length[len(sentence)].append(row)
    return [
        rows[first : first + _BATCH_TOKENS // length]
        for length, rows in by_length.items()
        for first in range(0, len(rows), _BATCH_TOKENS // length)
    ]
