"""What is asked of the model for a sentence, and asking it before the run begins."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from pydantic_core import PydanticSerializationError, to_json

from brui.errors import UsageError
from brui.inference import Model, ModelEvent, ModelRequest
from brui.runtime.activity import Application
from brui.runtime.history import read_history
from brui.runtime.options import Metadata
from brui.runtime.record import Record, Request
from brui.runtime.transcript import model_messages
from brui.runtime.values import valid_text
from brui.store import Key


def new_record(app: Application, key: Key, text: str, metadata: Metadata) -> tuple[Record, str | None]:
    """The record of a run that has not begun, and its context as JSON."""
    if not isinstance(text, str):
        raise UsageError(f"The sentence should be a string, not {type(text).__name__}.")
    history = read_history(metadata.conversation_history, app.config.max_history_chars)
    request = Request(valid_text(text), history, metadata.interaction_mode == "Act", time.time())
    return Record(key, request), context_json(metadata)


def context_json(metadata: Metadata) -> str | None:
    context = metadata.context
    try:
        encoded = to_json(valid_text(context) if isinstance(context, str) else context, inf_nan_mode="null")
    except PydanticSerializationError as error:
        raise UsageError(f"context should hold JSON only; pass other objects as deps. {error}.") from None
    return None if encoded in (b"null", b'""', b"[]", b"{}") else encoded.decode()


def input_problem(app: Application, text: str, context: str | None) -> str | None:
    if not text.strip():
        return "The sentence is empty."
    if (size := len(text) + len(context or "")) > app.config.max_input_chars:
        return (
            f"The sentence and its context are too long: {size:,} characters, and the limit is "
            f"{app.config.max_input_chars:,}. Send less, or raise maxInputChars."
        )
    return None


def model_request(app: Application, record: Record, context: str | None) -> ModelRequest:
    acts = record.request.acts
    messages = model_messages(record, app.system_prompts[acts], context, app.config.max_result_chars)
    return ModelRequest(messages, app.catalog.tools if acts else ())


class Prepared:
    """A model request that is under way before its run. It leaves no trace unless a run takes it."""

    def __init__(self, model: Model, request: ModelRequest | None) -> None:
        self._request = request
        self._events: asyncio.Queue[ModelEvent | Exception | None] = asyncio.Queue()
        self._task = asyncio.create_task(self._ask(model))

    async def _ask(self, model: Model) -> None:
        try:
            if self._request:
                async with aclosing(model.stream(self._request)) as events:
                    async for event in events:
                        self._events.put_nowait(event)
        except Exception as error:
            self._events.put_nowait(error)
        finally:
            self._events.put_nowait(None)

    @property
    def has_output(self) -> bool:
        return not self._events.empty()

    def discard(self) -> None:
        self._request = None
        self._task.cancel()

    def take(self, request: ModelRequest) -> AsyncGenerator[ModelEvent, None] | None:
        """Its answer, once, if `request` is the very request that it made."""
        if request != self._request:
            self.discard()
            return None
        self._request = None
        return self._replay()

    async def _replay(self) -> AsyncGenerator[ModelEvent, None]:
        try:
            while event := await self._events.get():
                if isinstance(event, Exception):
                    raise event
                yield event
        finally:
            self.discard()
