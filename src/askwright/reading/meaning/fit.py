"""Kernel ridge regression from examples to labels, on both meaning and wording.

It has a closed form, so it is deterministic, and so have its leave-one-out predictions, which
set how sharply scores become probabilities.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from askwright.reading.meaning.vectors import Arrays, stored, vector_of
from askwright.reading.meaning.wording import grams
from askwright.reading.reply import Embedder

Floats = NDArray[np.float32]

_VERSION = 1  # of the stored arrays: raise it when the way they are computed changes
_FALL_OFF = 6.0  # how fast an example's say fades with its distance in meaning
_WORDING = 0.8  # the weight of shared words, beside meaning
_NEAREST = 1.5  # the weight of a label's closest example
_RIDGE = 0.2
_BUCKETS = 1 << 15
_SHARPNESS = np.geomspace(1, 20, 40)


@dataclass(frozen=True)
class Fit:
    """What is learnt from a set of examples."""

    vectors: Floats
    targets: Floats
    by_example: Floats
    by_gram: Floats
    sharpness: Floats
    floor: Floats
    """A text less similar than this to every example is like none of them."""

    @classmethod
    def of(cls, texts: Sequence[str], labels: Sequence[int], encoder: Embedder) -> Self:
        """Fit the examples, whose labels count from 0, or load an earlier fit of the same."""
        content = [_VERSION, _FALL_OFF, _WORDING, _NEAREST, _RIDGE, texts, labels]
        return cls(**stored(encoder, content, lambda: _solve(texts, labels, encoder.embed(texts))))

    def judge(self, text: str, encoder: Embedder) -> tuple[Floats, Floats]:
        """The probability of each label, and the text's similarity to each example."""
        similarities = self.vectors @ vector_of(text, encoder)
        buckets = _buckets(text)
        scores = _kernel(similarities) @ self.by_example + _nearest(similarities, self.targets)
        scores += self.by_gram[buckets].sum(axis=0) / max(len(buckets), 1) ** 0.5
        return _softmax(scores * self.sharpness), similarities


def _solve(texts: Sequence[str], labels: Sequence[int], vectors: Floats) -> Arrays:
    buckets = [_buckets(text) for text in texts]
    lengths = np.sqrt([max(len(each), 1) for each in buckets], dtype=np.float32)
    similarities = vectors @ vectors.T
    kernel = _kernel(similarities) + _WORDING * _shared(buckets) / np.outer(lengths, lengths)
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    inverse = np.linalg.inv(kernel)
    targets = np.eye(max(labels) + 1, dtype=np.float32)[list(labels)]
    by_example = inverse @ targets

    by_gram = np.zeros((_BUCKETS, targets.shape[1]), np.float32)
    for each, weights, length in zip(buckets, by_example, lengths, strict=True):
        by_gram[each] += _WORDING * weights / length
    held_out = targets - by_example / np.diag(inverse)[:, None]
    np.fill_diagonal(similarities, 0)
    held_out += _nearest(similarities, targets)
    return {
        "vectors": vectors,
        "targets": targets,
        "by_example": by_example,
        "by_gram": by_gram,
        "sharpness": _sharpness(held_out, targets),
        "floor": _floor(similarities),
    }


def _sharpness(held_out: Floats, targets: Floats) -> Floats:
    """The factor that best predicts held-out examples. A few examples cannot earn certainty."""
    doubt = 1 / (len(targets) + 2)
    softened = targets * (1 - doubt) + doubt / targets.shape[1]
    losses = np.array(
        [-(softened * np.log(_softmax(held_out * each) + 1e-9)).sum() for each in _SHARPNESS]
    )
    prior = np.log(_SHARPNESS / 4) ** 2 * 4  # it decides where examples are few
    return np.array(_SHARPNESS[np.argmin(losses + prior)], np.float32)


def _floor(similarities: Floats) -> Floats:
    """Somewhat below the similarity that even the lonelier examples have to their nearest."""
    nearest = similarities.max(axis=1)
    return np.array(np.clip(np.quantile(nearest, 0.1) - 0.05, 0.4, 0.5), np.float32)


def _shared(buckets: list[list[int]]) -> Floats:
    """How many grams each two examples have in common."""
    holders = defaultdict(list)
    for row, each in enumerate(buckets):
        for bucket in each:
            holders[bucket].append(row)
    counts = np.zeros((len(buckets), len(buckets)), np.float32)
    for rows in holders.values():
        counts[np.ix_(rows, rows)] += 1
    return counts


def _buckets(text: str) -> list[int]:
    return sorted({zlib.crc32(gram.encode()) % _BUCKETS for gram in grams(text)})


def _nearest(similarities: Floats, targets: Floats) -> Floats:
    """A score for each label's closest example, so that a rare kind of example is not outvoted."""
    closest = [similarities[..., member > 0].max(axis=-1) for member in targets.T]
    return np.asarray(np.stack(closest, axis=-1) * _NEAREST, np.float32)


def _kernel(similarities: Floats) -> Floats:
    return np.asarray(np.exp(_FALL_OFF * (similarities - 1)), np.float32)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
