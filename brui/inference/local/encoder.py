"""A small multilingual BERT, which turns a text into a vector of its meaning in milliseconds."""

import shutil
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from brui.inference.local.checkpoint import Checkpoint, Floats, Track

_WORDS = "embeddings.word_embeddings.weight"
_LAYERS = _HEADS = 12
_MAX_TOKENS = 64


def convert(checkpoint: Checkpoint, folder: Path, track: Track) -> None:
    folder.mkdir()
    shutil.copyfile(checkpoint.files["tokenizer.json"], folder / "tokenizer.json")
    np.save(folder / "words.npy", checkpoint.stored(_WORDS).astype(np.float16))
    others = [name for name in checkpoint.tensors if name != _WORDS]
    save_file({name: checkpoint.floats(name) for name in track(others)}, folder / "layers.safetensors")


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.no_padding()
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._weights = load_file(folder / "layers.safetensors")
        self.vector = lru_cache(maxsize=4096)(self._vector)
        """Of length 1, so that the product of two is how alike their texts are."""

    def _vector(self, text: str) -> Floats:
        tokens = self._tokenizer.encode(text[: 16 * _MAX_TOKENS]).ids
        state = self._words[tokens] + self._weights["embeddings.position_embeddings.weight"][: len(tokens)]
        state = self._normed(state + self._weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for number in range(_LAYERS):
            state = self._layer(state, f"encoder.layer.{number}")
        mean = state.mean(axis=0)
        unit: Floats = mean / np.linalg.norm(mean)
        return unit

    def _layer(self, state: Floats, layer: str) -> Floats:
        queries, keys, values = (
            self._linear(state, f"{layer}.attention.self.{name}").reshape(len(state), _HEADS, -1).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) / queries.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attended = (shares / shares.sum(axis=-1, keepdims=True) @ values).swapaxes(0, 1).reshape(state.shape)
        merged = self._linear(attended, f"{layer}.attention.output.dense")
        state = self._normed(state + merged, f"{layer}.attention.output")
        wide = self._linear(state, f"{layer}.intermediate.dense")
        gelu = wide / 2 * (1 + np.tanh(0.79788456 * (wide + 0.044715 * wide * wide * wide)))
        return self._normed(state + self._linear(gelu, f"{layer}.output.dense"), f"{layer}.output")

    def _linear(self, state: Floats, name: str) -> Floats:
        product: Floats = state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return product

    def _normed(self, state: Floats, name: str) -> Floats:
        standard = (state - state.mean(axis=-1, keepdims=True)) / (state.std(axis=-1, keepdims=True) + 1e-12)
        normed: Floats = standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
        return normed
