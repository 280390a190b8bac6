"""How alike two texts are in meaning. A sentence encoder answers that in milliseconds, and better than a small LLM."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import xllamacpp
from numpy.typing import NDArray

from brui.inference.local.engine import checked, locked_parameters

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# A token has at least one character, so this many always fit the encoder's window.
_MAX_CHARS = 500


class Meaning:
    def __init__(self, encoder: Path) -> None:
        parameters = locked_parameters(encoder)
        parameters.embedding = True
        parameters.n_ctx = parameters.n_batch = parameters.n_ubatch = 512
        server = xllamacpp.Server(parameters)

        @lru_cache(maxsize=4096)
        def vector(text: str) -> NDArray[np.float32]:
            answer = checked(server.handle_embeddings({"input": text.encode("ascii", "ignore").decode() or "?"}))
            return np.array(answer["data"][0]["embedding"], np.float32)

        self._vector = vector

    def __call__(self, one: str, other: str) -> float:
        """About 0 for unrelated texts, and 1 for the same one."""
        return float(self._vector(one[:_MAX_CHARS]) @ self._vector(other[:_MAX_CHARS]))
