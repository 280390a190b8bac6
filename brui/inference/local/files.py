"""Finds a model's GGUF file, and fetches and converts it on first use."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import track

from brui.errors import ModelError

# Unless told otherwise, the hub's client describes the machine in its requests.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?::(?P<file>.+\.gguf))?")


def cache_folder() -> Path:
    return Path(os.environ.get("BRUI_CACHE_DIR") or user_cache_path("brui")).expanduser()


def converted_path(repository: str) -> Path:
    return cache_folder() / "models" / f"{repository.replace('/', '--')}.gguf"


def find_model(name: str, cancelled: threading.Event | None = None) -> Path:
    """A download cannot be stopped, so it gets a thread that keeps neither its caller nor the process waiting."""
    found: Future[Path] = Future()

    def find() -> None:
        try:
            found.set_result(_find(name))
        except BaseException as error:
            found.set_exception(error)

    threading.Thread(target=find, name="brui-model-download", daemon=True).start()
    while not wait([found], timeout=0.1).done:
        if cancelled and cancelled.is_set():
            raise CancelledError
    return found.result()


def _find(name: str) -> Path:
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
        return _download(hub["repository"], hub["file"])
    target = converted_path(name)
    if not target.exists():
        with _explained(name):
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.exists():
                    _download_and_convert(name, target)
    return target


def _download(repository: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    with _explained(f"{repository}:{file}"):
        cached = try_to_load_from_cache(repository, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(repository, file))


def _download_and_convert(repository: str, target: Path) -> None:
    from huggingface_hub import hf_hub_download

    from brui.inference.local.convert import check_convertible, convert

    print(f"Fetching {repository}. This happens once; it is kept in {target.parent}.", file=sys.stderr)
    described = [hf_hub_download(repository, f"{name}.json") for name in ("config", "tokenizer", "tokenizer_config")]
    folder = Path(described[0]).parent
    check_convertible(repository, folder)
    hf_hub_download(repository, "model.safetensors")
    unfinished = target.with_suffix(".part")
    try:
        convert(folder, unfinished, partial(track, description="Converting", console=Console(stderr=True)))
        with unfinished.open("r+b") as written:
            os.fsync(written.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def _explained(name: str) -> Iterator[None]:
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
