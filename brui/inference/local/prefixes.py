"""The disk cache of a model's state after it has read an application's tools and instructions."""

import logging
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from brui.errors import ModelError

log = logging.getLogger("brui")

MAX_BYTES = 2 * 1024**3


def save_prefix(file: Path, write: Callable[[Path], object]) -> None:
    """The file appears whole or not at all. The least recently used ones make room for it."""
    unfinished = file.with_suffix(f".{secrets.token_hex(4)}.bin")
    try:
        # The state holds the application's instructions, so only its owner may read it.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            write(unfinished)
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)
        total = 0
        for kept in sorted(file.parent.glob("*.bin"), key=os.path.getmtime, reverse=True):
            total += kept.stat().st_size
            if total > MAX_BYTES:
                kept.unlink(missing_ok=True)
    except (ModelError, OSError) as error:
        log.warning("The prompt cannot be kept in %s, so each start is slow: %s", file.parent, error)
