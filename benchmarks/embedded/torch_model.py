"""SmolLM3 in torch, with the 8-bit weights that brui runs and a low-rank adapter that can be trained on a CPU."""

import torch
from torch.nn import functional

from brui.inference.local.onnx.convert import FIRST_ADAPTED_LAYER, ROTATION, quantised

RANK = 8
ADAPTER_GAIN = 2
HALF = torch.bfloat16
_ROTATION = torch.from_numpy(ROTATION).to(HALF)


@torch.compile(dynamic=True)
def _rounded(rows, scales):
    rows = rows.float() * scales
    steps = rows.abs().amax(1, keepdim=True).clamp_min(1e-30) / 127
    return (rows / steps + 128.5).to(torch.uint8), steps


@torch.compile(dynamic=True)
def _gated(both):
    gate, up = both.chunk(2, 1)
    return functional.silu(gate) * up


def _rotated(rows):
    return (rows.to(HALF).reshape(-1, len(_ROTATION)) @ _ROTATION).reshape(rows.shape)


class Matrix:
    """Frozen weights. Both directions multiply in 8 bits, which is twice as fast as in 16."""

    def __init__(self, weights, *, backward, output=HALF):
        whole, self.scales = map(torch.from_numpy, quantised(weights))
        self.ones, self.output = torch.ones(len(whole)), output
        self.ahead = torch.ops.onednn.qlinear_prepack(whole.T.contiguous(), [256, len(whole)])
        self.back = backward and torch.ops.onednn.qlinear_prepack(whole, [256, whole.shape[1]])

    def __call__(self, rows):
        return _Product.apply(rows, self)


def _multiplied(rows, row_scales, packed, scales, output):
    whole, steps = _rounded(rows.detach(), row_scales)
    zeros = torch.zeros(len(scales), dtype=torch.long)
    product = torch.ops.onednn.qlinear_pointwise(
        whole, 1.0, 128, packed, scales, zeros, None, 1.0, 0, output, "none", [], ""
    )
    return product.mul_(steps.to(output))


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context, rows, matrix):
        context.matrix = matrix
        return _multiplied(_rotated(rows), matrix.ones, matrix.ahead, matrix.scales, matrix.output)

    @staticmethod
    def backward(context, gradient):
        matrix = context.matrix
        return _rotated(_multiplied(gradient.to(HALF), matrix.scales, matrix.back, matrix.ones, HALF)), None


class Model:
    def __init__(self, checkpoint):
        self.config = config = checkpoint.config
        self.adapter, self.matrices, self.norms = {}, {}, {}
        projections = {
            "attend": ("self_attn.q", "self_attn.k", "self_attn.v"),
            "merge": ("self_attn.o",),
            "widen": ("mlp.gate", "mlp.up"),
            "narrow": ("mlp.down",),
        }
        for layer in range(config["num_hidden_layers"]):
            for name, parts in projections.items():
                stored = [checkpoint.floats(f"model.layers.{layer}.{part}_proj.weight") for part in parts]
                weights = torch.cat(list(map(torch.from_numpy, stored))).numpy()
                self.matrices[name, layer] = Matrix(weights, backward=layer >= FIRST_ADAPTED_LAYER)
                if layer >= FIRST_ADAPTED_LAYER and name != "widen":
                    outputs, inputs = weights.shape
                    self.adapter[f"{name}.{layer}.down"] = (
                        torch.randn(inputs, RANK) / (3 * inputs) ** 0.5
                    ).requires_grad_()
                    self.adapter[f"{name}.{layer}.up"] = torch.zeros(RANK, outputs, requires_grad=True)
        for name in checkpoint.tensors:
            if name.endswith("norm.weight"):
                self.norms[name.removeprefix("model.").removesuffix(".weight")] = torch.from_numpy(
                    checkpoint.floats(name)
                )
        embeddings = checkpoint.floats("model.embed_tokens.weight")
        self.embeddings = torch.from_numpy(embeddings).to(HALF)
        self.head = Matrix(embeddings, backward=True, output=torch.float32)
        self.head_size = config["hidden_size"] // config["num_attention_heads"]
        self.frequencies = config["rope_theta"] ** -(torch.arange(0, self.head_size, 2) / self.head_size)

    def read(self, sequences, *, adapted):
        """Each sequence is its tokens and the caches before them. Gives the last states, and each one's new cache."""
        lengths = [len(tokens) for tokens, _ in sequences]
        starts = [sum(cache[0].shape[-2] for cache in past) for _, past in sequences]
        positions = torch.cat([start + torch.arange(length) for start, length in zip(starts, lengths, strict=True)])
        angles = positions[:, None, None] * self.frequencies
        turn = angles.cos(), angles.sin()
        state = self.embeddings[[token for tokens, _ in sequences for token in tokens]].float()
        caches = [[] for _ in sequences]
        for layer, rotates in enumerate(self.config["no_rope_layers"]):
            packed = self._product("attend", layer, self._norm(state, f"layers.{layer}.input_layernorm"), adapted)
            heads = packed.view(len(state), -1, self.head_size)
            turning, values = heads.tensor_split([-self.config["num_key_value_heads"]], 1)
            heads = torch.cat([_turned(turning, *turn), values], 1) if rotates else heads
            attended = []
            for own, (_, past), cache in zip(heads.split(lengths), sequences, caches, strict=True):
                attended.append(self._attend(own.transpose(0, 1), [each[layer] for each in past], cache))
            state = state + self._product("merge", layer, torch.cat(attended), adapted)
            wide = self._product("widen", layer, self._norm(state, f"layers.{layer}.post_attention_layernorm"), adapted)
            state = state + self._product("narrow", layer, _gated(wide), adapted)
        return state, caches

    def logits(self, states):
        return self.head(self._norm(states, "norm"))

    def _attend(self, heads, past, cache):
        queries, own = heads.tensor_split([self.config["num_attention_heads"]])
        cache.append(own.detach().contiguous())
        keys, values = torch.cat([*past, own], 1).chunk(2)
        length = own.shape[1]
        visible = torch.ones(length, keys.shape[1], dtype=torch.bool).tril(keys.shape[1] - length)
        grouped = queries.reshape(1, len(keys), -1, self.head_size)
        mask = visible.repeat(len(queries) // len(keys), 1)
        attended = functional.scaled_dot_product_attention(grouped, keys[None], values[None], mask)
        return attended.reshape(-1, length, self.head_size).transpose(0, 1).reshape(length, -1)

    def _norm(self, state, name):
        return functional.rms_norm(state, state.shape[-1:], self.norms[name], self.config["rms_norm_eps"]).to(HALF)

    def _product(self, name, layer, rows, adapted):
        product = self.matrices[name, layer](rows)
        if not adapted or f"{name}.{layer}.up" not in self.adapter:
            return product
        down, up = (self.adapter[f"{name}.{layer}.{side}"].to(HALF) for side in ("down", "up"))
        return torch.addmm(product, rows @ down, up, alpha=ADAPTER_GAIN)


def _turned(heads, cos, sin):
    first, second = heads.chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).to(HALF)
