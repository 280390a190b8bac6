"""Stage 1: asks the model. Also ahead of a run, and whether a request has a part left."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from brui.errors import ModelError
from brui.events import Text, Thinking, Usage
from brui.inference import Completion, Model, ModelEvent, ModelName, ModelRequest
from brui.inference.framing import IS_A_PART_LEFT, MORE
from brui.inference.metering import metered_stream
from brui.inference.model import BARE_SUCCESS
from brui.runtime.journal.record import Record
from brui.runtime.setup.toolset import Toolset
from brui.tracing import Attributes, span

_PREPARED_TIME_HOLDS_S = 60

OnPiece = Callable[[Text | Thinking], Awaitable[None]]


class ModelRequests:
    """Those of one run. The methods that ask raise ModelError."""

    def __init__(self, model: Model, name: ModelName, tools: Toolset, prepared: Prepared | None = None) -> None:
        self.usage = Usage()
        """Of these requests alone. The record has that of the whole run."""
        self._model = model
        self._name = name
        self._tools = tools
        self._prepared = prepared

    def request_for(self, record: Record) -> ModelRequest:
        messages = self._tools.prompts.messages_for(record, self._time_to_tell(record))
        return ModelRequest(messages, self._tools.offered, subject=record.key.subject, look_ups=self._tools.look_ups)

    def _time_to_tell(self, record: Record) -> float:
        """The same for a whole run. A prepared request is not lost just because a new minute has begun."""
        if self._prepared and 0 <= record.request.at - self._prepared.unix_s < _PREPARED_TIME_HOLDS_S:
            return self._prepared.unix_s
        return record.request.at

    async def ask(self, record: Record, on_piece: OnPiece | None = None) -> Completion:
        return await self._complete(record, self.request_for(record), on_piece)

    async def ask_for_more(self, record: Record, on_piece: OnPiece) -> Completion:
        """Some models make one call at a time. This asks such a model whether one remains."""
        request = self.request_for(record)
        # The result of a repeat says what to do. Asked once more, a model would take that for a wish to repeat it.
        if any(call.verdict != "repeat" for call in record.rounds[-1].calls):
            told = " ".join(step.message for step in record.steps() if step.message) or BARE_SUCCESS
            request.messages.extend(
                [{"role": "assistant", "content": told}, {"role": "user", "content": IS_A_PART_LEFT}]
            )
        return await self._complete(record, request, on_piece)

    async def _complete(self, record: Record, request: ModelRequest, on_piece: OnPiece | None) -> Completion:
        provider, name, host, port = self._name
        attributes: Attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": name}
        attributes["gen_ai.request.stream"] = True
        if host:
            attributes |= {"server.address": host, "server.port": port}
        with span("chat", name, attributes, remote=provider != "local") as traced:
            completion = None
            early_answer = await self._prepared.take(request) if self._prepared else None
            async with aclosing(early_answer or metered_stream(self._model, request)) as events:
                async for event in events:
                    if isinstance(event, Completion):
                        completion = event
                    elif on_piece:
                        await on_piece(event)
            if completion is None:
                raise ModelError("The model's stream ended without a Completion.")
            _trace(completion, traced)
        usage = completion.usage + Usage(model=name)
        self.usage += usage
        record.state.usage += usage
        if completion.cut_off:
            raise ModelError("The model's answer was cut off by its token limit or a filter. Raise the limit.")
        return completion


def _trace(completion: Completion, traced: Attributes) -> None:
    traced["gen_ai.response.finish_reasons"] = (completion.finish_reason,)
    if completion.usage.total_tokens:  # zero means that the model reported none
        traced["gen_ai.usage.input_tokens"] = completion.usage.prompt_tokens
        traced["gen_ai.usage.output_tokens"] = completion.usage.completion_tokens
    if completion.usage.cached_tokens:
        traced["gen_ai.usage.cache_read.input_tokens"] = completion.usage.cached_tokens


class Prepared:
    """A model request that is under way before its run. It leaves no trace unless a run takes it."""

    def __init__(self, model: Model, write: Callable[[], Awaitable[ModelRequest | None]], unix_s: float) -> None:
        """`write` gives the request, or None if none is to be made."""
        self.unix_s = unix_s
        self._request: ModelRequest | None = None
        self._is_spent = False
        self._is_written = asyncio.Event()
        self._events: asyncio.Queue[ModelEvent | Exception | None] = asyncio.Queue()
        self._task = asyncio.create_task(self._ask(model, write))
        self._task.add_done_callback(lambda _: self._is_written.set())

    async def _ask(self, model: Model, write: Callable[[], Awaitable[ModelRequest | None]]) -> None:
        try:
            self._request = await write()
            self._is_written.set()
            if self._request:
                async with aclosing(metered_stream(model, self._request)) as events:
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
        self._is_spent = True
        self._task.cancel()

    async def take(self, request: ModelRequest) -> AsyncGenerator[ModelEvent] | None:
        """Its answer, once, if `request` is the very request that it made."""
        await self._is_written.wait()
        if self._is_spent or request != self._request:
            self.discard()
            return None
        self._is_spent = True
        return self._replay()

    async def _replay(self) -> AsyncGenerator[ModelEvent]:
        try:
            while event := await self._events.get():
                if isinstance(event, Exception):
                    raise event
                yield event
        finally:
            self.discard()


def answer_to_the_part_left(completion: Completion) -> str:
    """What belongs in the reply, of an answer to `ask_for_more`."""
    return completion.text.strip().partition(MORE)[2]
