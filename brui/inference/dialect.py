"""The seam between what a provider's API says and how its bytes travel."""

from collections.abc import Iterable
from typing import Protocol

from brui.inference.model import ModelEvent, ModelRequest


class StreamReader(Protocol):
    """Reads one answer. Both methods raise ModelError after yielding what came before the fault."""

    done: bool
    """The answer has ended, so the rest of the body means nothing."""

    def feed(self, data: bytes) -> Iterable[ModelEvent]:
        """Takes the body's bytes, split anywhere."""

    def close(self) -> Iterable[ModelEvent]:
        """At the end of the body. The last event is the Completion."""


class Dialect(Protocol):
    """One provider API. It does no I/O."""

    def encode(self, request: ModelRequest) -> tuple[bytes, StreamReader]:
        """The JSON body to post, and a reader for its answer."""
