"""How close short texts are in meaning to groups of examples."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from askwright.reading.reply import Reply

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LONGEST_TEXT = 300


def likeness(
    reply: Reply, texts: Sequence[str], groups: Sequence[Sequence[str]]
) -> list[list[float]] | None:
    """For each text, its cosine with the nearest example of each group; None with no encoder."""
    encoder = reply.encoder()
    if encoder is None:
        return None
    vectors = encoder.embed([text[:_LONGEST_TEXT] for text in texts])
    examples = [_embedded(encoder.embed, tuple(group)) for group in groups]
    return [[float((group @ vector).max()) for group in examples] for vector in vectors]


@lru_cache(maxsize=256)
def _embedded(
    embed: Callable[[Sequence[str]], "NDArray[np.float32]"], examples: tuple[str, ...]
) -> "NDArray[np.float32]":
    return embed(examples)
