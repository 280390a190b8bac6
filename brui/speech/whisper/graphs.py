"""Builds Whisper's two passes for onnxruntime, which on a CPU writes a token in half of CTranslate2's time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from brui.speech.whisper.weights import Weights, count_layers, quantised

HEAD_SIZE = 64


def audio_pass(weights: Weights, threads: int) -> Any:
    """From a spectrogram of up to 30 s to the keys and values that the text attends to."""
    graph = _Graph(weights)
    sound = graph.convolved(graph.convolved(graph.input("features"), "encoder/conv1", 1), "encoder/conv2", 2)
    state = graph.op("Add", graph.op("Transpose", sound, perm=[0, 2, 1]), graph.input("positions"))
    for layer in range(count_layers(weights, "encoder")):
        own = f"encoder/layer_{layer}/self_attention"
        [attended] = graph.attention(*graph.projections(graph.normalised(state, own), f"{own}/linear_0", 3))
        state = graph.op("Add", state, graph.linear(attended, f"{own}/linear_1"))
        state = graph.fed_forward(state, f"encoder/layer_{layer}/ffn")
    encoded = graph.normalised(state, "encoder")
    by_head = graph.constant(np.array([1, -1, graph.heads, HEAD_SIZE], np.int64))
    for layer in range(count_layers(weights, "decoder")):
        both = graph.projections(encoded, f"decoder/layer_{layer}/attention/linear_1", 2)
        for kind, part in zip(("keys", "values"), both, strict=True):
            turned = graph.op("Transpose", graph.op("Reshape", part, by_head), perm=[0, 2, 1, 3])
            graph.output(turned, f"audio_{kind}.{layer}")
    return graph.session(threads)


def text_pass(weights: Weights) -> Any:
    """From embedded tokens to the log chances of the next, and the keys and values of all so far.

    `seen` is added to the attention between tokens, and `rows` picks the tokens whose successors are wanted.
    """
    graph = _Graph(weights)
    state, seen = graph.input("embedded"), graph.input("seen")
    past: dict[str, str] = {}
    for layer in range(count_layers(weights, "decoder")):
        own, audio = f"decoder/layer_{layer}/self_attention", f"decoder/layer_{layer}/attention"
        parts = graph.projections(graph.normalised(state, own), f"{own}/linear_0", 3)
        earlier = graph.input(f"keys.{layer}"), graph.input(f"values.{layer}")
        attended, *later = graph.attention(*parts, "", "", seen, *earlier, outputs=3)
        past |= dict(zip(earlier, later, strict=True))
        state = graph.op("Add", state, graph.linear(attended, f"{own}/linear_1"))

        query = graph.linear(graph.normalised(state, audio), f"{audio}/linear_0")
        [attended] = graph.attention(query, graph.input(f"audio_keys.{layer}"), graph.input(f"audio_values.{layer}"))
        state = graph.op("Add", state, graph.linear(attended, f"{audio}/linear_2"))
        state = graph.fed_forward(state, f"decoder/layer_{layer}/ffn")
    asked = graph.op("Gather", state, graph.input("rows", onnx.TensorProto.INT64), axis=1)
    logits = graph.linear(graph.normalised(asked, "decoder"), "decoder/projection")
    graph.output(graph.op("LogSoftmax", logits), "log_chances")
    for name, value in past.items():
        graph.output(value, f"new_{name}")
    return graph.session(threads=1)  # its steps are too short to share out


class _Graph:
    """Values are named by strings, and weights by their names in model.bin."""

    def __init__(self, weights: Weights) -> None:
        self.heads = len(weights["decoder/layer_norm/gamma"]) // HEAD_SIZE
        self._weights = weights
        self._graph = onnx.GraphProto(name="whisper")
        self._matrices: dict[str, Any] = {}

    def convolved(self, value: str, name: str, stride: int) -> str:
        kernel = self._weights[f"{name}/weight"] / np.reshape(self._weights.get(f"{name}/weight_scale", 1), (-1, 1, 1))
        inputs = self.constant(kernel.astype(np.float32)), self.constant(self._weights[f"{name}/bias"])
        return self.op("Gelu", self.op("Conv", value, *inputs, pads=[1, 1], strides=[stride]))

    def fed_forward(self, state: str, name: str) -> str:
        wide = self.op("Gelu", self.linear(self.normalised(state, name), f"{name}/linear_0"))
        return self.op("Add", state, self.linear(wide, f"{name}/linear_1"))

    def attention(self, *inputs: str, outputs: int = 1) -> list[str]:
        return self._node("MultiHeadAttention", inputs, outputs, domain="com.microsoft", num_heads=self.heads)

    def projections(self, value: str, name: str, count: int) -> list[str]:
        return self._node("Split", [self.linear(value, name)], count, axis=-1, num_outputs=count)

    def linear(self, value: str, name: str) -> str:
        """The product rounds all rows to the steps of the largest, so each is first brought to the same size."""
        matrix, scales = quantised(self._weights, name)
        sizes = self.op("ReduceMax", self.op("Abs", value), self.constant(np.array([-1], np.int64)))
        inputs = self.op("Div", value, sizes), self.constant(matrix.T), self.constant(scales)
        product = self.op("Mul", self.op("DynamicQuantizeMatMul", *inputs, domain="com.microsoft"), sizes)
        bias = self._weights.get(f"{name}/bias")
        return product if bias is None else self.op("Add", product, self.constant(bias))

    def normalised(self, value: str, name: str) -> str:
        inputs = (self.constant(self._weights[f"{name}/layer_norm/{each}"]) for each in ("gamma", "beta"))
        return self.op("LayerNormalization", value, *inputs)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._node(kind, inputs, 1, **attributes)[0]

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant.{len(self._graph.initializer)}"
        if array.dtype == np.int8:  # inside the graph, a matrix would be copied three more times
            tensor = self._graph.initializer.add(name=name, dims=array.shape, data_type=onnx.TensorProto.INT8)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="memory")
            self._matrices[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(array))
        else:
            self._graph.initializer.append(onnx.numpy_helper.from_array(array, name))
        return name

    def input(self, name: str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self._graph.input.append(onnx.helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, value: str, name: str) -> None:
        self._graph.node.append(onnx.helper.make_node("Identity", [value], [name]))
        self._graph.output.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def session(self, threads: int) -> Any:
        versions = [onnx.helper.make_opsetid("", 21), onnx.helper.make_opsetid("com.microsoft", 1)]
        model = onnx.helper.make_model(self._graph, opset_imports=versions, ir_version=10)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False  # no two passes have the same shapes
        # Threads that spin while they wait would take the cores from other speakers.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_external_initializers(list(self._matrices), list(self._matrices.values()))
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _node(self, kind: str, inputs: Sequence[str], outputs: int, **attributes: Any) -> list[str]:
        names = [f"{kind}.{len(self._graph.node)}.{number}" for number in range(outputs)]
        self._graph.node.append(onnx.helper.make_node(kind, inputs, names, **attributes))
        return names
