"""Keeps the audio of sentences that recur, as an action's messages and brui's own phrases do. No I/O."""

from collections import OrderedDict
from collections.abc import Hashable

MAX_BYTES = 32 * 2**20
MAX_SENTENCE_BYTES = 2**19
"""About 16 s."""


class Recordings:
    """The least recently heard go first."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()
        self._size = 0

    def find(self, key: Hashable) -> bytes | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def keep(self, key: Hashable, pcm: bytes) -> None:
        if key not in self._kept and 0 < len(pcm) <= MAX_SENTENCE_BYTES:
            self._kept[key] = pcm
            self._size += len(pcm)
        while self._size > MAX_BYTES:
            self._size -= len(self._kept.popitem(last=False)[1])
