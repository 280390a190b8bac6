"""What the decoder needs of a loaded model. Every method blocks, and serves one thread at a time."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from brui.inference.model import ModelEvent, ModelRequest

_MAX_THREADS = 8
_SAMPLING = ("temperature", "top_p", "seed", "stop", "presence_penalty", "frequency_penalty")


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a prompt. Neighbours of one role form one message."""

    role: Literal["system", "user", "assistant"]
    text: str
    kind: Literal["setting", "lasting", "state", "dialogue"] = "dialogue"
    """`setting` holds the rules and tools. So does `lasting`, and the prompt up to its end is the same for every user,
    so its state may be kept on disk. `state` is a line of the application's state, and `dialogue` is all that
    follows."""


@dataclass(slots=True)
class Written:
    text: str
    odds: list[float] = field(default_factory=list)
    """For each token: its probability among those that the grammar allowed."""
    allowed: list[float] = field(default_factory=list)
    """For each token: the probability of all that the grammar allowed. It is low where the model wanted otherwise."""
    cut_off: bool = False


class Draft(Protocol):
    """An answer that is being written. Only an engine's latest draft can go on."""

    prompt_tokens: int

    @property
    def answer_tokens(self) -> int: ...

    def weigh(self, starts: Sequence[str], likely: Sequence[str] = ()) -> dict[str, float]:
        """The odds that the answer goes on with each of these. All but the likeliest may be overrated."""

    def write(self, grammar: str, max_tokens: int, likely: Sequence[str] = ()) -> Written:
        """Goes on with the likeliest tokens that the grammar, in llguidance's Lark, allows.

        `likely` are pieces of text that the answer may well hold. They change only the speed.
        """

    def restart(self, text: str) -> None:
        """Puts this text in place of the answer so far."""


class Engine(Protocol):
    cancelled: threading.Event
    is_taught: bool
    """It was trained to answer in brui's notation, so it needs no lesson, and its doubt is fitted."""
    window: int
    """The most tokens of a prompt and its answer."""

    def count_tokens(self, parts: Sequence[Part]) -> int: ...

    def draft(self, parts: Sequence[Part], subject: str | None) -> Draft: ...

    def chat(
        self, parts: Sequence[Part], subject: str | None, options: Mapping[str, Any], on_text: Callable[[str], None]
    ) -> tuple[Written, int]:
        """A free answer under OpenAI's sampling options, and the number of its tokens."""

    def answer_natively(
        self, request: ModelRequest, tools: Sequence[Mapping[str, Any]], emit: Callable[[ModelEvent], None]
    ) -> bool:
        """Answers through the model's own tool template. False, with nothing done, if that is not its way."""


def token_limit(options: Mapping[str, Any]) -> int | None:
    return options.get("max_completion_tokens") or options.get("max_tokens")


def sampling(options: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: options[key] for key in _SAMPLING if options.get(key) is not None}
    return {"temperature": 0, "max_tokens": token_limit(options) or 1024, **given}


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """Of their common start."""
    differences = (index for index, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(differences, min(len(one), len(other)))


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_THREADS)
