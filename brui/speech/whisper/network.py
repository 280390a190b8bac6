"""Whisper on the CPU, for a window of any length.

The tokens that are tried on a window form a tree, in which each sees only its ancestors. So several readings advance
together for little more than the cost of one, since the time goes into fetching the weights.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from brui.speech.whisper.graphs import HEAD_SIZE, audio_pass, text_pass
from brui.speech.whisper.weights import Floats, count_layers, quantised, read_weights
from brui.speech.worker import checkpoint

ROOT = -1
_UNSEEN = np.float32(-1e4)


class Network:
    """Any number of threads may use it at once."""

    def __init__(self, folder: Path, threads: int) -> None:
        weights = read_weights(folder / "model.bin")
        self._table, self._scales = quantised(weights, "decoder/embeddings")
        self._audio_positions = weights["encoder/position_encodings/encodings"]
        self._text_positions = weights["decoder/position_encodings/encodings"]
        self._audio_pass, self.text_pass = audio_pass(weights, threads), text_pass(weights)
        nothing = np.zeros((1, self._table.shape[1] // HEAD_SIZE, 0, HEAD_SIZE), np.float32)
        layers = range(count_layers(weights, "decoder"))
        self.no_past = {f"{kind}.{layer}": nothing for layer in layers for kind in ("keys", "values")}

    def heard(self, features: Floats) -> dict[str, Floats]:
        """What a `Tree` needs of a spectrogram, which has an even number of frames."""
        inputs = {"features": features[None], "positions": self._audio_positions[: features.shape[1] // 2]}
        names = [output.name for output in self._audio_pass.get_outputs()]
        return dict(zip(names, self._audio_pass.run(None, inputs), strict=True))

    def embedded(self, tokens: list[int], positions: list[int]) -> Floats:
        rows = self._table[tokens] * self._scales[tokens, None] + self._text_positions[positions]
        return np.asarray(rows[None], np.float32)


class Tree:
    """A node is the place of its token in the order in which they were added."""

    def __init__(self, network: Network, heard: dict[str, Floats]) -> None:
        self._network = network
        self._heard = heard
        self._past = network.no_past
        self._paths: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._paths)

    def extend(self, tokens: Sequence[int], parent: int = ROOT) -> Floats:
        """Adds a chain of nodes. Gives the log chance of each token that may follow the last."""
        first = len(self)
        rows = self.grow(tokens, [parent, *range(first, first + len(tokens) - 1)], [len(tokens) - 1])
        return rows.reshape(-1)

    def grow(self, tokens: Sequence[int], parents: Sequence[int], rows: Sequence[int] | None = None) -> Floats:
        """Adds nodes, whose parents may be among them. Gives a row of log chances for each, or for those of `rows`."""
        checkpoint()
        first = len(self)
        for node, parent in enumerate(parents, first):
            self._paths.append([node] if parent == ROOT else [*self._paths[parent], node])
        seen = np.full((len(tokens), len(self)), _UNSEEN)
        for row, path in zip(seen, self._paths[first:], strict=True):
            row[path] = 0
        inputs = {
            "embedded": self._network.embedded(list(tokens), [len(path) - 1 for path in self._paths[first:]]),
            "seen": seen[None, None],
            "rows": np.array(range(len(tokens)) if rows is None else rows, np.int64),
        }
        log_chances, *past = self._network.text_pass.run(None, inputs | self._heard | self._past)
        self._past = dict(zip(self._past, past, strict=True))
        return np.asarray(log_chances[0])
