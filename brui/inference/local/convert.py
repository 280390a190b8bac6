"""Turns a checkpoint into a GGUF file, one tensor at a time and without torch."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray

from brui.errors import ModelError

_Weights = NDArray[np.float32]
_Track = Callable[[list[Any]], Iterable[Any]]

# Smaller models lose too much at four bits, and are quick enough at eight.
_MIN_WIDTH_FOR_4_BITS = 2048


def check_convertible(repository: str, folder: Path) -> None:
    """Needs only the small files, so that a wrong model is refused before its weights are fetched."""
    config, tokenizer = _read(folder, "config"), _read(folder, "tokenizer")
    if config.get("model_type") == "bert":
        return
    splitters = [step.get("type") for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    if config.get("model_type") != "llama" or config.get("rope_scaling") or splitters != ["Digits", "ByteLevel"]:
        raise ModelError(
            f"brui converts only models of the SmolLM2 family, and {repository} is not one. "
            "Name a GGUF file instead: 'owner/repo:file.gguf', or a path."
        )


def convert(folder: Path, target: Path, track: _Track) -> None:
    config = _read(folder, "config")
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    is_encoder = config["model_type"] == "bert"
    (_describe_encoder if is_encoder else _describe_chat_model)(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH[config["model_type"].upper()], config["num_hidden_layers"])
    for name, load in track(_tensors(folder / "model.safetensors")):
        gguf_name = names.get_name(name, try_suffixes=[".weight", ".bias"])
        if gguf_name and not name.startswith("pooler"):
            weights, kind = (load(), Kind.F32) if is_encoder else _prepared(name, load(), config)
            writer.add_tensor(gguf_name, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _prepared(name: str, weights: _Weights, config: dict[str, Any]) -> tuple[_Weights, Kind]:
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    if count := heads.get(name.split(".")[-2]):
        # llama.cpp rotates neighbouring pairs of a head, and transformers its two halves.
        weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    if weights.ndim == 1:
        return weights, Kind.F32
    return weights, Kind.Q4_0 if "layers" in name and config["hidden_size"] >= _MIN_WIDTH_FOR_4_BITS else Kind.Q8_0


def _describe_encoder(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_tokenizer_model("bert")
    ids = _read(folder, "tokenizer")["model"]["vocab"]
    # WordPiece marks the pieces that continue a word, and llama.cpp those that start one.
    writer.add_token_list([t[2:] if t.startswith("##") else f"\u2581{t}" for t in sorted(ids, key=ids.get)])


def _read(folder: Path, name: str) -> dict[str, Any]:
    file = folder / f"{name}.json"
    return json.loads(file.read_bytes()) if file.exists() else {}


def _describe_chat_model(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = _read(folder, "tokenizer")
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if template := _read(folder, "tokenizer_config").get("chat_template"):
        writer.add_chat_template(template)


def _tensors(file: Path) -> list[tuple[str, Callable[[], _Weights]]]:
    """The safetensors library cannot hand bfloat16 to numpy, and the format is only a header and raw bytes."""
    with file.open("rb") as stream:
        size = int.from_bytes(stream.read(8), "little")
        header = json.loads(stream.read(size))
    header.pop("__metadata__", None)

    def loader(entry: dict[str, Any]) -> Callable[[], _Weights]:
        def load() -> _Weights:
            start, end = entry["data_offsets"]
            raw = np.fromfile(file, np.uint8, count=end - start, offset=8 + size + start)
            return gguf.dequantize(raw, Kind[entry["dtype"]]).reshape(entry["shape"])

        return load

    return [(name, loader(entry)) for name, entry in header.items()]
