"""A loaded engine computes on threads of its own, which a forked child does not have."""

import ctypes
import threading
from collections.abc import Callable

from brui.threads import after_fork


class PerProcess[T]:
    """Shares what `load` gives for the same settings within one process. A forked child loads its own."""

    def __init__(self, load: Callable[..., T]) -> None:
        self._load = load
        self._loaded: dict[tuple[str, ...], T] = {}
        self._loading = threading.Lock()
        after_fork(self._disown)

    def loaded(self, *settings: str) -> T | None:
        return self._loaded.get(settings)

    def load(self, *settings: str) -> T:
        """Blocks, so call it in a thread."""
        with self._loading:
            if settings not in self._loaded:
                self._loaded[settings] = self._load(*settings)
            return self._loaded[settings]

    def _disown(self) -> None:
        # Freeing an engine waits for its threads, so the parent's are never freed here, not even at exit.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._loaded))
        self._loaded, self._loading = {}, threading.Lock()
