"""The model's forward pass, and the one sequence of tokens that it holds."""

import json
import math
import mmap
from collections.abc import Sequence
from pathlib import Path

import ml_dtypes
import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load_file

from brui.errors import ModelError
from brui.inference.local.checkpoint import Floats
from brui.inference.local.engine import thread_count

ADAPTER = Path(__file__).with_name("adapter.safetensors")
"""What teaches the model brui's notation. `benchmarks/embedded/train.py` writes it."""

Halves = NDArray[np.float16]


class Network:
    def __init__(self, folder: Path, window: int) -> None:
        self.length = 0
        """How many tokens it holds. Lowering this forgets the later ones."""
        self.adapted_from = window
        """The adapter acts on the tokens from this position on."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no base
            raise ModelError(f"The model in {folder} cannot be loaded. Delete that folder to fetch it anew.") from error
        self.vocabulary_size: int = config["vocab_size"]
        self.end_token: int = config["eos_token_id"]
        self._embeddings, self._width = folder / "embeddings.bin", config["hidden_size"]
        self._rotating_layers = np.flatnonzero(config["no_rope_layers"])
        head_size = self._width // config["num_attention_heads"]
        self._frequencies = config["rope_theta"] ** -(np.arange(0, head_size, 2) / head_size)
        angles = np.outer(np.arange(window), self._frequencies)
        self._cos, self._sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        # Layers, keys and values, batch, heads, positions, channels.
        shape = (config["num_hidden_layers"], 2, 1, config["num_key_value_heads"], window, head_size)
        # A map takes memory only as positions are used. numpy's own arrays ask for huge pages, and so take it all.
        memory = mmap.mmap(-1, math.prod(shape) * 4, access=mmap.ACCESS_COPY)
        self._cache = np.frombuffer(memory, np.float32).reshape(shape)
        self.state_bytes_a_token = self.state(0, 1).nbytes
        self._binding = self._session.io_binding()
        self._adapter = {name: matrix.astype(np.float32) for name, matrix in load_file(ADAPTER).items()}
        self._bind_what_stays()

    def _bind_what_stays(self) -> None:
        self._binding.bind_output("logits")  # The outputs come in the order of their first binding.
        for name, array in {"cos": self._cos, "sin": self._sin, **self._adapter}.items():
            self._binding.bind_cpu_input(name, array)
        # Past and present are one buffer, so a pass copies nothing.
        for number, layer in enumerate(self._cache):
            for name, buffer in zip(("keys", "values"), layer, strict=True):
                value = onnxruntime.OrtValue.ortvalue_from_numpy(buffer)
                self._binding.bind_ortvalue_input(f"{name}.{number}", value)
                self._binding.bind_ortvalue_output(f"new_{name}.{number}", value)

    def read(self, tokens: Sequence[int], rows: int = 1) -> Floats:
        """Appends the tokens. Gives the logits after each of the last `rows` of them."""
        length = self.length + len(tokens)
        inputs = {
            "embedded": self._embedded(tokens),
            "adapted": (np.arange(self.length, length) >= self.adapted_from).astype(np.float32)[:, None],
            "rows": np.arange(len(tokens) - rows, len(tokens), dtype=np.int64),
            "last_position": np.array([length - 1], np.int32),
            "length": np.array(length, np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("logits")
        self._session.run_with_iobinding(self._binding)
        self.length = length
        logits: Floats = self._binding.get_outputs()[0].numpy()[0].copy()
        return logits

    def state(self, start: int, end: int) -> Halves:
        """What the model has made of those positions."""
        return self._cache[..., start:end, :].astype(np.float16)

    def append_state(self, state: Halves, taken_at: int) -> None:
        """Appends tokens without reading them. Keys carry their position as a rotation, so they turn to the new one."""
        place = self._cache[..., self.length : self.length + state.shape[-2], :]
        place[:] = state
        if shift := self.length - taken_at:
            cos, sin = (turn(shift * self._frequencies).astype(np.float32) for turn in (np.cos, np.sin))
            first, second = np.split(place[self._rotating_layers, 0], 2, axis=-1)
            place[self._rotating_layers, 0] = np.concatenate(
                [first * cos - second * sin, second * cos + first * sin], -1
            )
        self.length += state.shape[-2]

    def save(self, file: Path, start: int, end: int) -> None:
        """Layer by layer, as in `load`, so that a long state is never in memory twice."""
        with file.open("wb") as saved:
            for layer in self._cache:
                saved.write(layer[..., start:end, :].astype(np.float16).data)

    def load(self, file: Path, count: int) -> None:
        """Appends the tokens that were saved from this very position. Raises ValueError if the file is cut."""
        with file.open("rb") as saved:
            for layer in self._cache[..., self.length : self.length + count, :]:
                layer[:] = np.fromfile(saved, np.float16, layer.size).reshape(layer.shape)
        self.length += count

    def _embedded(self, tokens: Sequence[int]) -> Floats:
        """Read row by row, since the table is half a gigabyte and few of its rows are ever needed."""
        rows = np.empty((1, len(tokens), self._width), ml_dtypes.bfloat16)
        with self._embeddings.open("rb", buffering=0) as table:
            for token, row in zip(tokens, rows[0].view(np.uint8), strict=True):
                table.seek(token * row.nbytes)
                table.readinto(row)
        return rows.astype(np.float32)
