"""Saves the encoder from doing the same work twice."""

import hashlib
import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from askwright.reading.meaning.encoder import Encoder
from askwright.reading.reply import Embedder

Arrays = dict[str, NDArray[Any]]

_RECENT_TEXTS = 256
_recent: WeakKeyDictionary[Embedder, dict[bytes, NDArray[np.float32]]] = WeakKeyDictionary()
_lock = threading.Lock()


def vector_of(text: str, encoder: Embedder) -> NDArray[np.float32]:
    """The vector of a reply. The latest are kept for other classifiers, in memory only."""
    key = hashlib.sha256(text.encode(errors="ignore")).digest()
    with _lock:
        recent = _recent.setdefault(encoder, {})
        vector = recent.get(key)
    if vector is None:
        vector = encoder.embed([text])[0]
        with _lock:
            recent[key] = vector
            if len(recent) > _RECENT_TEXTS:
                del recent[next(iter(recent))]
    return vector


def stored(encoder: Embedder, content: object, compute: Callable[[], Arrays]) -> Arrays:
    """What `compute` makes of an author's examples, kept beside the encoder by their content."""
    if not isinstance(encoder, Encoder):
        return compute()
    name = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]
    path = encoder.folder / "examples" / f"{name}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    arrays = compute()
    with suppress(OSError):
        _write(path, arrays)
    return arrays


def _write(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}.npz")
    try:
        np.savez(partial, allow_pickle=False, **arrays)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
