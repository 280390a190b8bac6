"""Turns a SmolLM3 checkpoint into an ONNX graph with 8-bit weights, one tensor at a time and without torch.

Matrix products are fastest with one scale for each row of weights and each token. That loses too much where a few
channels are far larger than the rest, so both sides are first rotated by a Hadamard matrix, which spreads those
channels out and leaves the product as it is.
"""

import shutil
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from brui.inference.local.checkpoint import Checkpoint, Track

FIRST_ADAPTED_LAYER = 12

_BLOCK = 64
ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) / np.sqrt(_BLOCK)).astype(np.float32)
_ROWS_AT_ONCE = 4096
_PAGE_BYTES = 65536
_MICROSOFT = "com.microsoft"


def convert(checkpoint: Checkpoint, folder: Path, track: Track) -> None:
    folder.mkdir()
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(checkpoint.files[name], folder / name)
    embeddings = checkpoint.stored("model.embed_tokens.weight")
    embeddings.tofile(folder / "embeddings.bin")
    with (folder / "weights.bin").open("wb") as weights:
        graph = _Graph(checkpoint, weights)
        state = "embedded"
        for number in track(list(range(checkpoint.config["num_hidden_layers"]))):
            state = graph.layer(state, number)
        last = graph.norm(graph.node("Gather", [state, "rows"], axis=1), "model.norm")
        graph.node("Identity", [graph.product(last, embeddings)], outputs=["logits"])
    onnx.save(graph.model(), folder / "model.onnx")


class _Graph:
    def __init__(self, checkpoint: Checkpoint, weights: BinaryIO) -> None:
        self._checkpoint, self._config, self._weights = checkpoint, checkpoint.config, weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._caches: list[str] = []
        self._adapters: list[str] = []
        self._rotation = self._constant(ROTATION)

    def layer(self, state: str, number: int) -> str:
        layer, config = f"model.layers.{number}", self._config

        def weights(*names: str) -> NDArray[Any]:
            return np.concatenate([self._checkpoint.stored(f"{layer}.{name}_proj.weight") for name in names])

        caches = [f"keys.{number}", f"values.{number}"]
        self._caches += caches
        normed = self.norm(state, f"{layer}.input_layernorm")
        packed = self.adapted(normed, weights("self_attn.q", "self_attn.k", "self_attn.v"), number, "attend")
        rotates = config["no_rope_layers"][number]  # despite the name, 1 means that the layer rotates
        attended = self.node(
            "GroupQueryAttention",
            [packed, "", "", *caches, "last_position", "length", *(["cos", "sin"] if rotates else [])],
            outputs=[f"attended.{number}", *(f"new_{cache}" for cache in caches)],
            domain=_MICROSOFT,
            num_heads=config["num_attention_heads"],
            kv_num_heads=config["num_key_value_heads"],
            do_rotary=rotates,
        )
        state = self.node("Add", [state, self.adapted(attended, weights("self_attn.o"), number, "merge")])
        both = self.product(self.norm(state, f"{layer}.post_attention_layernorm"), weights("mlp.gate", "mlp.up"))
        gate, up = f"gate.{number}", f"up.{number}"
        self.node("Split", [both], outputs=[gate, up], axis=2, num_outputs=2)
        gated = self.node("Mul", [self.node("QuickGelu", [gate], domain=_MICROSOFT, alpha=1.0), up])
        return self.node("Add", [state, self.adapted(gated, weights("mlp.down"), number, "narrow")])

    def norm(self, state: str, name: str) -> str:
        scale = self._constant(self._checkpoint.floats(f"{name}.weight"))
        return self.node("SimplifiedLayerNormalization", [state, scale], epsilon=self._config["rms_norm_eps"])

    def adapted(self, state: str, weights: NDArray[Any], layer: int, name: str) -> str:
        """The product, plus the adapter's share for the tokens that `adapted` marks. The adapter is an input."""
        product = self.product(state, weights)
        if layer < FIRST_ADAPTED_LAYER:
            return product
        down, up = f"{name}.{layer}.down", f"{name}.{layer}.up"
        self._adapters += [down, up]
        narrow = self.node("Mul", [self.node("MatMul", [state, down]), "adapted"])
        return self.node("Add", [product, self.node("MatMul", [narrow, up])])

    def product(self, state: str, weights: NDArray[Any]) -> str:
        """The state times the transposed weights."""
        width = weights.shape[1]
        blocks = self.node("Reshape", [state, self._constant(np.array([-1, _BLOCK]))])
        rotated = self.node("MatMul", [blocks, self._rotation])
        rotated = self.node("Reshape", [rotated, self._constant(np.array([1, -1, width]))])
        peak = self.node("ReduceMax", [self.node("Abs", [rotated]), self._constant(np.array([2]))])
        step, middle = self._constant(np.array(1 / 127, np.float32)), self._constant(np.array(128, np.uint8))
        rounded = self.node("QuantizeLinear", [self.node("Div", [rotated, peak]), step, middle])
        whole, scales = quantised(weights)
        inputs = [rounded, self._external(whole), step, self._constant(scales), middle]
        return self.node("Mul", [self.node("MatMulIntegerToFloat", inputs, domain=_MICROSOFT), peak])

    def node(self, kind: str, inputs: list[str], outputs: list[str] | None = None, **attributes: Any) -> str:
        outputs = outputs or [f"value.{len(self._nodes)}"]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def model(self) -> onnx.ModelProto:
        floats = dict.fromkeys(["embedded", "cos", "sin", "adapted", *self._caches, *self._adapters], TensorProto.FLOAT)
        inputs = floats | {"rows": TensorProto.INT64, "last_position": TensorProto.INT32, "length": TensorProto.INT32}
        outputs = ["logits", *(f"new_{cache}" for cache in self._caches)]
        graph = helper.make_graph(
            self._nodes,
            "brui",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        operators = [helper.make_opsetid("", 21), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=10)

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant.{len(self._constants)}"))
        return self._constants[-1].name

    def _external(self, array: NDArray[np.int8]) -> str:
        offset = self._weights.seek(-self._weights.tell() % _PAGE_BYTES, 1)  # aligned, so that it can be mapped
        self._weights.write(array.data)
        tensor = TensorProto(name=f"constant.{len(self._constants)}", data_type=TensorProto.INT8, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": "weights.bin", "offset": offset, "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name


def quantised(weights: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rotated weights as whole numbers, transposed, and each row's scale."""
    whole, scales = np.empty(weights.shape[::-1], np.int8), np.empty(len(weights), np.float32)
    for start in range(0, len(weights), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        rotated = (weights[rows].astype(np.float32).reshape(-1, _BLOCK) @ ROTATION).reshape(-1, weights.shape[1])
        scales[rows] = np.abs(rotated).max(axis=1, initial=1e-12) / 127
        whole[:, rows] = np.rint(rotated / scales[rows, None]).astype(np.int8).T
    return whole, scales
