"""Reads the weights out of CTranslate2's model.bin, as its `ModelSpec._serialize` writes them."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

type Weights = dict[str, NDArray[Any]]
type Floats = NDArray[np.float32]

_TYPES = ("float32", "int8", "int16", "int32", "float16", "bfloat16")


def read_weights(file: Path) -> Weights:
    """Integers keep their type, and the rest become float32."""
    weights: Weights = {}
    with file.open("rb") as model:
        _version, _kind, _revision = _number(model, "I"), _text(model), _number(model, "I")
        for _ in range(_number(model, "I")):
            name = _text(model)
            shape = [_number(model, "I") for _ in range(_number(model, "B"))]
            kind = _TYPES[_number(model, "B")]
            weights[name] = _array(model.read(_number(model, "I")), kind).reshape(shape)
        for _ in range(_number(model, "I")):
            alias, name = _text(model), _text(model)
            weights |= {alias + end: weights[name + end] for end in ("", "_scale") if name + end in weights}
    return weights


def count_layers(weights: Weights, side: str) -> int:
    return sum(name.startswith(side) and name.endswith("ffn/linear_0/weight") for name in weights)


def quantised(weights: Weights, name: str) -> tuple[NDArray[np.int8], Floats]:
    """A matrix in 8 bits, and the factor that restores each of its rows."""
    matrix = weights[f"{name}/weight"]
    scales = np.asarray(1 / weights.get(f"{name}/weight_scale", np.float32(1)), np.float32)
    if matrix.dtype == np.int8:
        return matrix, scales
    steps = np.abs(matrix).max(axis=1).clip(1e-8).astype(np.float32) / 127
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps * scales


def _array(data: bytes, kind: str) -> NDArray[Any]:
    if kind == "bfloat16":
        return (np.frombuffer(data, np.uint16).astype(np.uint32) << 16).view(np.float32)
    array = np.frombuffer(data, kind)
    return array.astype(np.float32) if kind == "float16" else array


def _number(model: BinaryIO, form: str) -> int:
    return int(struct.unpack(form, model.read(struct.calcsize(form)))[0])


def _text(model: BinaryIO) -> str:
    return model.read(_number(model, "H"))[:-1].decode()
