"""Serves a model that the server runs itself as if it were an OpenAI server."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from starlette.responses import Response

from brui.errors import ModelError
from brui.events import Text, Thinking
from brui.inference.model import Completion, Model, ModelEvent, ModelRequest
from brui.providers import create_provider
from brui_server.config import Limits, Target
from brui_server.errors import HttpError
from brui_server.json_body import encode
from brui_server.proxy.doubts import Events, asking_in_words
from brui_server.proxy.embedded_request import ChatRequest
from brui_server.proxy.streams import Stream, event
from brui_server.slots import Slots


class EmbeddedModel:
    def __init__(self, target: Target, limits: Limits) -> None:
        self._target = target
        self._timeout_ms = limits.local_timeout_ms
        self._model: Model | None = None
        self._queue = Slots(limits.max_local_queue, "calls of the embedded model", "limits.maxLocalQueue")

    async def answer(self, name: str, payload: dict[str, Any], subject: str | None, *, takes_doubt: bool) -> Response:
        request = ChatRequest.read(payload)
        asked = replace(request.for_model(), subject=subject)
        events = self._events(asked) if takes_doubt else asking_in_words(self._events, asked)
        head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": name}
        if not request.stream:
            return Response(encode(head | await _gather(events)), media_type="application/json")
        chunks = _chunks(events, head, with_usage=request.wants_usage)
        return Stream(await anext(chunks), chunks, {})

    async def aclose(self) -> None:
        model, self._model = self._model, None
        if model:
            await model.aclose()

    async def _events(self, request: ModelRequest) -> Events:
        """Ends with a Completion, or raises."""
        with self._queue.take(request.subject):
            self._model = self._model or create_provider(self._target.provider, name=self._target.local)
            async with aclosing(self._model.stream(request)) as events:
                while not isinstance(each := await self._next(events), Completion):
                    yield each
        yield each

    async def _next(self, events: Events) -> ModelEvent:
        try:
            async with asyncio.timeout(self._timeout_ms / 1000):
                return await anext(events)
        except TimeoutError:
            text = f"The embedded model gave nothing for {self._timeout_ms} ms (limits.localTimeoutMs)."
            raise HttpError(504, "model_timeout", f"{text} It may still be loading; try again.") from None
        except StopAsyncIteration:
            raise ModelError("The embedded model stopped before its answer was whole.") from None


async def _gather(events: Events) -> dict[str, Any]:
    *pieces, completion = [each async for each in events]
    assert isinstance(completion, Completion)
    message = completion.message()
    if not completion.calls:
        message["content"] = completion.text
    if thinking := "".join(piece.text for piece in pieces if isinstance(piece, Thinking)):
        message["reasoning_content"] = thinking
    choice = {"index": 0, "message": message, **_ending(completion)}
    return {"object": "chat.completion", "choices": [choice], "usage": _usage(completion)}


async def _chunks(events: Events, head: dict[str, Any], *, with_usage: bool) -> AsyncGenerator[bytes]:
    opening = {"role": "assistant"}

    def chunk(**fields: Any) -> bytes:
        return event(encode({**head, "object": "chat.completion.chunk", **fields}))

    def delta(whole: Completion | None = None, **fields: Any) -> bytes:
        choice = {"index": 0, "delta": opening | fields, **(_ending(whole) if whole else {"finish_reason": None})}
        opening.clear()
        return chunk(choices=[choice])

    async with aclosing(events):
        async for each in events:
            if isinstance(each, Text):
                yield delta(content=each.text)
            elif isinstance(each, Thinking):
                yield delta(reasoning_content=each.text)
            else:
                for index, call in enumerate(each.message().get("tool_calls", ())):
                    yield delta(tool_calls=[{"index": index, **call}])
                yield delta(each)
                if with_usage:
                    yield chunk(choices=[], usage=_usage(each))
    yield event(b"[DONE]")


def _ending(completion: Completion) -> dict[str, Any]:
    return {"finish_reason": completion.finish_reason, **({"doubt": True} if completion.doubt else {})}


def _usage(completion: Completion) -> dict[str, int]:
    names = ("prompt_tokens", "completion_tokens", "total_tokens")
    return {name: getattr(completion.usage, name) for name in names}
