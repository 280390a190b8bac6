"""Counts the tokens of model requests for whoever set them off, also where a request is given up half way."""

from collections.abc import AsyncGenerator, Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from typing import Any

from brui.inference.model import Completion, Model, ModelEvent, ModelRequest

CHARS_PER_TOKEN = 4
_TOKENS_PER_FILE = 1000

_meter: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)


@contextmanager
def counted_by(meter: Callable[[int], None] | None) -> Iterator[None]:
    """It also holds for the tasks that are started inside."""
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


def spend(tokens: int) -> None:
    """For a reasoner that asks a model of its own: adds to the daily tokens of the user whose turn it is."""
    if meter := _meter.get():
        meter(tokens)


def metered_stream(model: Model, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
    meter = _meter.get()
    return _metered(model, request, meter) if meter else model.stream(request)


async def _metered(model: Model, request: ModelRequest, meter: Callable[[int], None]) -> AsyncGenerator[ModelEvent]:
    reported, written, was_refused = 0, list[Any](), False
    try:
        async with aclosing(model.stream(request)) as events:
            async for event in events:
                if isinstance(event, Completion):
                    reported = event.usage.total_tokens
                    written += [call.arguments for call in event.calls]
                else:
                    written.append(event.text)
                yield event
    except Exception:
        was_refused = not written
        raise
    finally:
        if not was_refused:
            meter(reported or estimate_tokens([request.messages, request.tools, written]))


def estimate_tokens(document: Any) -> int:
    """For a model that reports none, or was stopped before it could."""
    chars, waiting = 0, [document]
    while waiting:
        match value := waiting.pop():
            case str():
                chars += _TOKENS_PER_FILE * CHARS_PER_TOKEN if _is_a_file(value) else len(value)
            case Mapping():
                waiting += [*value.keys(), *value.values()]
            case list() | tuple():
                waiting += value
    return chars // CHARS_PER_TOKEN + 1


def _is_a_file(text: str) -> bool:
    return text.startswith("data:") and ";base64," in text[:100] and " " not in text
