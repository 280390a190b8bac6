"""Turns a checkpoint of the SmolLM2 family into a GGUF file, one tensor at a time and without torch."""

from pathlib import Path
from typing import Any

import gguf
from gguf import GGMLQuantizationType as Kind

from brui.errors import ModelError
from brui.inference.local.checkpoint import Checkpoint, Floats, Track
from brui.inference.local.names import DEFAULT_MODEL

# Smaller models lose too much at four bits, and are quick enough at eight.
_MIN_WIDTH_FOR_4_BITS = 2048


def check_convertible(repository: str, checkpoint: Checkpoint) -> None:
    """Needs only the small files, so that a wrong model is refused before its weights are fetched."""
    config, tokenizer = checkpoint.config, checkpoint.read_json("tokenizer.json")
    splitters = [step.get("type") for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    if config.get("model_type") != "llama" or config.get("rope_scaling") or splitters != ["Digits", "ByteLevel"]:
        raise ModelError(
            f"brui converts only {DEFAULT_MODEL} and the SmolLM2 family, not {repository}. "
            "Name a GGUF file instead: 'owner/repo:file.gguf', or a path."
        )


def convert(checkpoint: Checkpoint, target: Path, track: Track, chat_template: str | None = None) -> None:
    config = checkpoint.config
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _describe_tokenizer(writer, checkpoint)
    if template := chat_template or checkpoint.read_json("tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name in track(list(checkpoint.tensors)):
        if gguf_name := names.get_name(name, try_suffixes=[".weight", ".bias"]):
            weights, kind = _prepared(name, checkpoint.floats(name), config)
            writer.add_tensor(gguf_name, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _prepared(name: str, weights: Floats, config: dict[str, Any]) -> tuple[Floats, Kind]:
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    if count := heads.get(name.split(".")[-2]):
        # llama.cpp rotates neighbouring pairs of a head, and transformers its two halves.
        weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    if weights.ndim == 1:
        return weights, Kind.F32
    return weights, Kind.Q4_0 if "layers" in name and config["hidden_size"] >= _MIN_WIDTH_FOR_4_BITS else Kind.Q8_0


def _describe_tokenizer(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    config, tokenizer = checkpoint.config, checkpoint.read_json("tokenizer.json")
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm" if config["model_type"] == "llama" else "llama-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
