"""Asks the model: during a run, or ahead of one."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from brui.errors import ModelError
from brui.events import Text, Thinking
from brui.inference import Completion, Model, ModelEvent, ModelRequest
from brui.runtime.application import Application
from brui.runtime.record import Record
from brui.runtime.transcript import model_messages
from brui.tracing import Attributes, span


def model_request(app: Application, record: Record) -> ModelRequest:
    acts = record.request.acts
    messages = model_messages(record, app.system_prompts[acts], app.config.max_result_chars)
    return ModelRequest(messages, app.catalog.tools if acts else (), subject=record.key.subject)


async def ask(
    app: Application,
    request: ModelRequest,
    on_piece: Callable[[Text | Thinking], Awaitable[None]] | None = None,
    prepared: "Prepared | None" = None,
) -> Completion:
    """Raises ModelError."""
    provider, name = app.model_name
    attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": name}
    with span("chat", name, attributes, remote=provider != "local") as traced:
        completion = None
        async with aclosing((prepared and prepared.take(request)) or app.model.stream(request)) as events:
            async for event in events:
                if isinstance(event, Completion):
                    completion = event
                elif on_piece:
                    await on_piece(event)
        if completion is None:
            raise ModelError("The model's stream ended without a Completion.")
        _trace(completion, traced)
        return completion


def refuse_cut_off(completion: Completion) -> None:
    if completion.cut_off:
        raise ModelError("The model's answer was cut off by its token limit or a filter. Raise the limit.")


def _trace(completion: Completion, traced: Attributes) -> None:
    reason = "length" if completion.cut_off else "tool_calls" if completion.calls else "stop"
    traced["gen_ai.response.finish_reasons"] = (reason,)
    if completion.usage.total_tokens:  # zero means that the model reported none
        traced["gen_ai.usage.input_tokens"] = completion.usage.prompt_tokens
        traced["gen_ai.usage.output_tokens"] = completion.usage.completion_tokens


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
