"""A model as its makers publish it: JSON files, and weights in the safetensors format."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  It teaches numpy the bfloat16 of most checkpoints.
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]
Track = Callable[[list[Any]], Iterable[Any]]
"""Goes through a list, and shows the progress."""


class Checkpoint:
    def __init__(self, files: Mapping[str, Path]) -> None:
        self.files = files
        self.config = self.read_json("config.json")
        self.tensors: dict[str, Path] = {}
        for name, file in files.items():
            if name.endswith(".safetensors"):
                with safe_open(file, "numpy", backend="pread") as shard:
                    self.tensors |= dict.fromkeys(shard.keys(), file)

    def read_json(self, name: str) -> dict[str, Any]:
        document: dict[str, Any] = json.loads(self.files[name].read_bytes())
        return document

    def stored(self, name: str) -> NDArray[Any]:
        # Read, not mapped: a mapped shard would count as gigabytes of this process's memory.
        with safe_open(self.tensors[name], "numpy", backend="pread") as shard:
            tensor: NDArray[Any] = shard.get_tensor(name)
            return tensor

    def floats(self, name: str) -> Floats:
        return self.stored(name).astype(np.float32)
