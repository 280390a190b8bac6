"""Finds a Whisper model by name, downloading and converting it once."""

import hashlib
import logging
import re
import shutil
import tempfile
from pathlib import Path

from huggingface_hub import constants, snapshot_download
from safetensors import SafetensorError

from brui.hub import prepare_hub
from brui.speech.errors import SpeechError
from brui.speech.whisper.conversion import CHECKPOINTS, checkpoints, convert

log = logging.getLogger(__name__)

_ALIASES = {"whisper-1": "base", "large": "large-v3", "turbo": "large-v3-turbo"}
_SIZE = re.compile(r"(?:whisper-)?((?:tiny|base|small|medium)(?:\.en)?|large-v[23]|large-v3-turbo)")


def model_folder(name: str) -> Path:
    """The CTranslate2 folder for a size, a hub repository or a folder. Only a first use needs the network."""
    size = _SIZE.fullmatch(_ALIASES.get(name, name))
    folder = Path(name).expanduser()
    if not size and folder.is_dir():
        if (folder / "model.bin").exists():
            return folder
        stamps = [(file.resolve(), file.stat().st_mtime_ns) for file in checkpoints(folder)]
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


def _download(repository: str) -> Path:
    log.warning("Downloading the Whisper model %s. This happens once.", repository)
    patterns = ["*.json", "vocabulary.txt", "model.bin", *CHECKPOINTS]
    prepare_hub()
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
                convert(source, draft)
            draft.rename(target)
        except (OSError, KeyError, ValueError, TypeError, SafetensorError) as error:
            if not target.exists():
                raise SpeechError(
                    f"Cannot convert the Whisper model in {source} ({type(error).__name__}: {error}). "
                    "It needs model.bin, or model.safetensors with the .json files of its repository.",
                    code="not-supported",
                ) from error
    return target
