"""Finds a Whisper model by name, and converts a Transformers checkpoint for CTranslate2 without torch."""

import hashlib
import json
import logging
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import constants, snapshot_download
from safetensors import SafetensorError
from safetensors.numpy import load_file

from brui.speech.errors import SpeechError

log = logging.getLogger(__name__)

_ALIASES = {"whisper-1": "base", "large": "large-v3", "turbo": "large-v3-turbo"}
_SIZE = re.compile(r"(?:whisper-)?((?:tiny|base|small|medium)(?:\.en)?|large-v[23]|large-v3-turbo)")
_CHECKPOINTS = ["model.safetensors", "model-*.safetensors"]


def model_folder(name: str) -> Path:
    """The CTranslate2 folder for a size, a hub repository or a folder. Only a first use needs the network."""
    size = _SIZE.fullmatch(_ALIASES.get(name, name))
    folder = Path(name).expanduser()
    if not size and folder.is_dir():
        if (folder / "model.bin").exists():
            return folder
        stamps = [(file.resolve(), file.stat().st_mtime_ns) for file in _checkpoints(folder)]
        return _converted(folder, _cache(hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]))
    repository = f"openai/whisper-{size[1]}" if size else name
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", repository):
        raise SpeechError(
            f"The Whisper model {name!r} is no folder, hub repository (owner/name) or size "
            "(tiny, base, small, medium, large, turbo). Check `model`.",
            code="not-supported",
        )
    target = _cache(repository.replace("/", "--"))
    if target.exists():
        return target
    return _converted(_download(repository), target)


def _cache(key: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "brui", "whisper", "int8", key)


def _checkpoints(folder: Path) -> list[Path]:
    return sorted(file for pattern in _CHECKPOINTS for file in folder.glob(pattern))


def _download(repository: str) -> Path:
    log.warning("Downloading the Whisper model %s. This happens once.", repository)
    patterns = ["*.json", "vocabulary.txt", "model.bin", *_CHECKPOINTS]
    try:
        return Path(snapshot_download(repository, allow_patterns=patterns))
    except Exception as error:  # the hub client passes on the errors of several libraries
        raise SpeechError(
            f"Cannot download the Whisper model {repository} ({type(error).__name__}). "
            "Check the name and the network, or give a folder as `model`.",
            code="not-supported",
        ) from error


def _converted(source: Path, target: Path) -> Path:
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    # The folder appears whole or not at all, also when two processes start at once.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "model")
        try:
            if (source / "model.bin").exists():
                shutil.copytree(source, draft)
            else:
                _convert(source, draft)
            draft.rename(target)
        except (OSError, KeyError, ValueError, TypeError, SafetensorError) as error:
            if not target.exists():
                raise SpeechError(
                    f"Cannot convert the Whisper model in {source} ({type(error).__name__}: {error}). "
                    "It needs model.bin, or model.safetensors with the .json files of its repository.",
                    code="not-supported",
                ) from error
    return target


def _convert(source: Path, target: Path) -> None:
    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    spec = WhisperSpec(config["encoder_layers"], config["encoder_attention_heads"], layers, heads)
    _fill(spec, {name: array for file in _checkpoints(source) for name, array in load_file(file).items()})

    ids = tokenizer["model"]["vocab"] | {each["content"]: each["id"] for each in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    tokens += [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    upper_half = [(layer, head) for layer in range(layers // 2, layers) for head in range(heads)]
    spec.config.alignment_heads = generation.get("alignment_heads", upper_half)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)


def _fill(spec: Any, weights: dict[str, Any]) -> None:
    def take(name: str) -> Any:
        return weights.pop(f"model.{name}").astype(np.float32, copy=False)

    def linear(target: Any, *names: str) -> None:
        """CTranslate2 keeps projections of the same input as one matrix. Whisper's keys have no bias."""
        matrices = [take(f"{name}.weight") for name in names]
        no_bias = np.zeros(len(matrices[0]), np.float32)
        target.weight = np.concatenate(matrices)
        target.bias = np.concatenate([no_bias if "k_proj" in name else take(f"{name}.bias") for name in names])

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = take(f"{name}.weight"), take(f"{name}.bias")

    def attention(target: Any, name: str, *groups: list[str]) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for projection, group in zip(target.linear, [*groups, ["out"]], strict=True):
            linear(projection, *(f"{name}.{part}_proj" for part in group))

    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = take(f"{side}.embed_positions.weight")
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ["q", "k", "v"])
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ["q"], ["k", "v"])
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = take("decoder.embed_tokens.weight")
