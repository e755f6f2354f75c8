"""Rewrites the hub's BERT weights as a CTranslate2 model at int8, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray
from safetensors import safe_open

from askwright.reading.meaning.encoder import TOKENIZER, mark_ready

_WORDS = "embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8_192


def write_encoder(source: Path, folder: Path) -> None:
    """Fill an empty folder from the hub's files in `source`."""
    config = json.loads((source / "config.json").read_bytes())
    weights = _Weights(source / "model.safetensors")
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    _fill_embeddings(encoder, weights, config)
    for number, layer in enumerate(encoder.layer):
        _fill_layer(layer, weights, f"encoder.layer.{number}")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # CTranslate2 wants a name for each token, though it is only ever given their numbers.
    model.register_vocabulary([*map(str, range(config["vocab_size"] - 1)), "<unk>"])
    model.validate()
    model.save(str(folder))
    shutil.copyfile(source / TOKENIZER, folder / TOKENIZER)
    mark_ready(folder)


class _Weights:
    """Opens the file for each read, so that its 470 MB are never all in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, name: str, rows: slice = slice(None)) -> NDArray[np.float32]:
        with safe_open(self._path, "numpy") as file:
            return np.array(file.get_slice(name)[rows], np.float32)

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma = self.read(f"{name}.LayerNorm.weight")
        spec.beta = self.read(f"{name}.LayerNorm.bias")

    def fill_linear(self, spec: Any, *names: str) -> None:
        weight = np.concatenate([self.read(f"{name}.weight") for name in names])
        spec.weight, spec.weight_scale = _quantised(weight)
        spec.bias = np.concatenate([self.read(f"{name}.bias") for name in names])


def _fill_embeddings(encoder: Any, weights: _Weights, config: dict[str, Any]) -> None:
    words, count = encoder.embeddings[0], config["vocab_size"]
    words.weight = np.empty((count, config["hidden_size"]), np.int8)
    words.weight_scale = np.empty(count, np.float32)
    for first in range(0, count, _ROWS_AT_ONCE):
        rows = slice(first, min(first + _ROWS_AT_ONCE, count))
        words.weight[rows], words.weight_scale[rows] = _quantised(weights.read(_WORDS, rows))
    encoder.scale_embeddings = False
    # Every token is of the first type, so that type's vector can be added to the positions.
    encoder.position_encodings.encodings = (
        weights.read("embeddings.position_embeddings.weight")
        + weights.read("embeddings.token_type_embeddings.weight")[0]
    )
    weights.fill_norm(encoder.layernorm_embedding, "embeddings")


def _fill_layer(layer: Any, weights: _Weights, name: str) -> None:
    attention = layer.self_attention
    projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    weights.fill_linear(attention.linear[0], *projections)
    weights.fill_linear(attention.linear[1], f"{name}.attention.output.dense")
    weights.fill_norm(attention.layer_norm, f"{name}.attention.output")
    weights.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
    weights.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
    weights.fill_norm(layer.ffn.layer_norm, f"{name}.output")


def _quantised(weight: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row scaled to fill -127..127, and the scales."""
    largest = np.abs(weight).max(axis=1)
    scale = (127 / np.where(largest > 0, largest, 127)).astype(np.float32)
    return np.rint(weight * scale[:, None]).astype(np.int8), scale
