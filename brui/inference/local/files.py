"""Finds a model's files, and fetches and converts them on first use."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import psutil
from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import track

from brui.errors import ModelError
from brui.hub import prepare_hub
from brui.inference.local.names import DEFAULT_MODEL, ENCODER, SMALLER_MODEL

if TYPE_CHECKING:
    from brui.inference.local.checkpoint import Checkpoint, Track


_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?::(?P<file>.+\.gguf))?")
_SUFFIXES = {DEFAULT_MODEL: "onnx", ENCODER: "arrays"}
_DISK_A_BYTE, _MEMORY_A_BYTE = 0.6, 0.7
"""What a converted model takes, at most, for each byte of its checkpoint."""


def cache_folder() -> Path:
    return Path(os.environ.get("BRUI_CACHE_DIR") or user_cache_path("brui")).expanduser()


def converted_path(repository: str) -> Path:
    return cache_folder() / "models" / f"{repository.replace('/', '--')}.{_SUFFIXES.get(repository, 'gguf')}"


def find_model(name: str) -> Path:
    path = Path(name).expanduser()
    if path.is_file():
        return path.resolve()
    hub = _HUB_NAME.fullmatch(name)
    if not hub or (name.endswith(".gguf") and not hub["file"]):
        raise ModelError(
            f"There is no model file {name!r}. Name a GGUF file, a hub repository ('owner/repo'), "
            "or a GGUF file in one ('owner/repo:file.gguf')."
        )
    if hub["file"]:
        with _fetching(name):
            from huggingface_hub import hf_hub_download

            return _cached(hub["repository"], hub["file"]) or Path(hf_hub_download(hub["repository"], hub["file"]))
    target = converted_path(name)
    if not target.exists() or target.with_suffix(".part").exists():
        with _fetching(name):
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.exists():
                    _FirstRun(name, target).run()
                shutil.rmtree(target.with_suffix(".part"), ignore_errors=True)
    return target


class _FirstRun:
    """It works in a folder of its own. After an interruption, the files that arrived whole are not fetched again."""

    def __init__(self, repository: str, target: Path) -> None:
        self._repository, self._target = repository, target
        self._folder = target.with_suffix(".part")
        self._unfinished = self._folder / "converted" / target.name

    def run(self) -> None:
        from brui.inference.local.checkpoint import Checkpoint

        for leftovers in ("converted", ".cache"):
            shutil.rmtree(self._folder / leftovers, ignore_errors=True)
        self._unfinished.parent.mkdir(parents=True)
        files = {name: self._fetch(name) for name in ("config.json", "tokenizer.json", "tokenizer_config.json")}
        convert = _converter(self._repository, Checkpoint(files))
        shards = ["model.safetensors"]
        if self._repository == DEFAULT_MODEL:
            index = Checkpoint(files | {"index": self._fetch("model.safetensors.index.json")}).read_json("index")
            shards = sorted(set(index["weight_map"].values()))
        self._check_room(shards)
        files |= {name: self._fetch(name) for name in shards}
        progress = partial(track, description="Converting", console=Console(stderr=True))
        convert(Checkpoint(files), self._unfinished, progress)
        for file in self._unfinished.iterdir() if self._unfinished.is_dir() else [self._unfinished]:
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        self._unfinished.replace(self._target)

    def _at_hand(self, name: str) -> Path | None:
        own = self._folder / name
        return own if own.exists() else _cached(self._repository, name)

    def _fetch(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        # With `cache_dir` there too, nothing is left in the user's own cache.
        download = partial(hf_hub_download, local_dir=self._folder, cache_dir=self._folder / ".cache" / "hub")
        return self._at_hand(name) or Path(download(self._repository, name))

    def _check_room(self, shards: list[str]) -> None:
        from huggingface_hub import get_hf_file_metadata, hf_hub_url

        files = {name: self._at_hand(name) for name in shards}
        urls = [hf_hub_url(self._repository, name) for name, file in files.items() if not file]
        download = sum(get_hf_file_metadata(url).size or 0 for url in urls)
        size = download + sum(file.stat().st_size for file in files.values() if file)
        kept, needed, memory = size * _DISK_A_BYTE, size * _MEMORY_A_BYTE, _memory_bytes()
        other = f"or set `inference` to a server or a smaller model, such as {{local: {SMALLER_MODEL}}}"
        if needed > memory:
            raise ModelError(
                f"{self._repository} needs {_gb(needed)} of memory, and there is {_gb(memory)}. Give it more, {other}."
            )
        if download + kept > (free := shutil.disk_usage(self._folder).free):
            raise ModelError(
                f"{self._repository} needs {_gb(download + kept)} of disk space for its first run, and "
                f"{self._target.parent} has {_gb(free)}. Make room, move it with BRUI_CACHE_DIR, {other}."
            )
        print(
            f"Preparing {self._repository}: {_gb(download)} to download. This happens once; "
            f"up to {_gb(kept)} is kept in {self._target.parent}.",
            file=sys.stderr,
        )


def _converter(repository: str, described: Checkpoint) -> Callable[[Checkpoint, Path, Track], None]:
    if repository == DEFAULT_MODEL:
        from brui.inference.local.onnx import convert as to_onnx

        return to_onnx.convert
    if repository == ENCODER:
        from brui.inference.local import encoder

        return encoder.convert
    from brui.inference.local.llama import convert as to_gguf

    to_gguf.check_convertible(repository, described)
    return to_gguf.convert


def _cached(repository: str, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(repository, name)
    return Path(cached) if isinstance(cached, str) else None


def _memory_bytes() -> int:
    total: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # psutil does not see a container's limit
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def _gb(size: float) -> str:
    return f"{size / 1e9:.1f} GB"


@contextmanager
def _fetching(name: str) -> Iterator[None]:
    """Around all use of the hub."""
    prepare_hub()
    try:
        yield
    except ModelError:
        raise
    except Exception as error:
        # The hub's client raises the errors of its HTTP library too. Their text may hold a signed URL.
        cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
        raise ModelError(
            f"Could not fetch the model {name} ({cause}). Check the name (a GGUF repository needs ':file.gguf'), "
            "the connection to huggingface.co, "
            f"and that {cache_folder()} is writable and has room (BRUI_CACHE_DIR moves it)."
        ) from error
