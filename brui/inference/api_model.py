"""A model that is asked in a provider's API: a dialect on a transport."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, Protocol
from urllib.parse import urlsplit

from brui.config import ApiName, RemoteSettings
from brui.errors import ModelError
from brui.events import Message, Usage
from brui.inference.apis import dialect_of
from brui.inference.model import Completion, ModelEvent, ModelRequest
from brui.inference.ollama import DEFAULT_PORT, SMALLEST_WINDOW
from brui.inference.quirks import Quirk, suspected
from brui.inference.reading.calls import whole_calls
from brui.inference.reading.notations import read_calls
from brui.inference.reading.reader import Reader
from brui.inference.sending.reasoning import ORIGIN
from brui.inference.sending.shortlist import MORE_TOOLS
from brui.inference.sending.window import ANSWER_TOKENS
from brui.inference.sending.writer import Draft, Writer, Written
from brui.inference.transport.refusals import Overloaded, Refusal, retry_delay_s
from brui.values import cut

log = logging.getLogger("brui")

MAX_CORRECTIONS = 2
MAX_TOOL_SEARCHES = 3
_MAX_REFUSED_CALL_CHARS = 4000
_NO_USAGE = Usage()


class Transport(Protocol):
    def exchange(self, payload: bytes, reader: Reader) -> AsyncGenerator[ModelEvent]:
        """Yields what the reader makes of the answer. Raises ModelError, which holds no secret."""

    async def aclose(self) -> None: ...


class ApiModel:
    def __init__(
        self,
        api: ApiName,
        transport: Transport,
        settings: RemoteSettings,
        *,
        url: str,
        model: str,
        options: Mapping[str, Any],
        ollama_window: Callable[[], Awaitable[int | None]] | None = None,
    ) -> None:
        """`url` and `model` say whose reasoning it is. `ollama_window` asks the server, where that is possible."""
        dialect = dialect_of(api)
        dialect.check(options)
        address = urlsplit(url)
        self._origin = sha256(f"{api} {address.netloc}{address.path} {model}".encode()).hexdigest()[:16]
        self._writer = Writer(dialect, settings, options, self._origin)
        self._reader = dialect.reader
        self._transport = transport
        self._max_retries = settings.max_retries
        self._window = settings.context_tokens
        self._ollama_window = ollama_window
        self._quirks = {Quirk.OLLAMA} if address.port == DEFAULT_PORT else set()
        self._has_warned_of_window = False

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent]:
        """It asks again after a refusal that it can mend, and when the model wants tools that it was not shown."""
        draft, corrections, searches, spent = Draft(request, set(self._quirks), self._window), 0, 0, _NO_USAGE
        retries = 0
        while True:
            written = await self._write(draft)
            reader = self._reader(written.offer.by_wire_name, request.messages, self._quirks)
            try:
                async with aclosing(self._transport.exchange(written.body, reader)) as events:
                    async for event in events:
                        if isinstance(event, Completion):
                            completion = event
                        else:
                            yield event
            except Refusal as refusal:
                if isinstance(refusal, Overloaded) and retries < self._max_retries:
                    await asyncio.sleep(retry_delay_s(retries))
                    retries += 1
                elif refusal.refused_call is not None and corrections < MAX_CORRECTIONS:
                    corrections += 1
                    draft.corrections += _correction(refusal.refused_call, refusal.reason)
                elif not self._mend(draft, written, refusal):
                    raise ModelError(str(refusal), status=refusal.status) from None
                continue
            self._quirks |= draft.quirks - {Quirk.REFUSES_THIS_REASONING}
            if completion.usage.completion_tokens == written.max_output_tokens:
                completion = replace(completion, calls=(), cut_off=True)
            wishes = [call.arguments.get("names") for call in completion.calls if call.name == MORE_TOOLS]
            if not wishes or searches == MAX_TOOL_SEARCHES:
                yield self._as_declared(completion, written, spent)
                return
            searches, spent = searches + 1, spent + completion.usage
            draft.wanted_tools.update(name for name in written.offer.by_wire_name if repr(name) in repr(wishes))

    async def _write(self, draft: Draft) -> Written:
        written = self._writer.write(draft)
        may_be_cut = Quirk.OLLAMA in draft.quirks and len(written.body) > SMALLEST_WINDOW - ANSWER_TOKENS
        if may_be_cut and not draft.window:
            draft.window = await self._ollama_window() if self._ollama_window else SMALLEST_WINDOW
            written = self._writer.write(draft)
        if written.is_shortened and not self._has_warned_of_window:
            self._has_warned_of_window = True
            log.warning(
                "Older turns or long results were left out to fit the model's window of %d tokens. Raise the window "
                "(for Ollama, with OLLAMA_CONTEXT_LENGTH), or set inference.contextTokens if it is larger.",
                draft.window,
            )
        return written

    def _mend(self, draft: Draft, refused: Written, refusal: Refusal) -> bool:
        """Takes on the first quirk that the refusal hints at and that makes a difference to this request."""
        for quirk in suspected(refusal.reason) if refusal.status in (400, 422) else ():
            if self._writer.write(replace(draft, quirks={*draft.quirks, quirk})).body != refused.body:
                log.debug("Asking the model again, as %s.", quirk.name)
                draft.quirks.add(quirk)
                return True
        return False

    def _as_declared(self, completion: Completion, written: Written, spent: Usage) -> Completion:
        has_reasoning = completion.replay or any(call.replay for call in completion.calls)
        calls = list(map(written.offer.as_declared, completion.calls))
        if calls == completion.calls and not (has_reasoning or spent.total_tokens):
            return completion
        return replace(
            completion,
            calls=calls,
            usage=spent + completion.usage,
            replay={**completion.replay, ORIGIN: self._origin} if has_reasoning else {},
        )


def _correction(refused_call: str, reason: str) -> list[Message]:
    """For a provider that checks calls itself, as Groq does. The refused call is never run."""
    note = f"Not run: {reason}. Correct the call, or ask the user for what is missing."
    with suppress(ModelError):
        if calls := whole_calls(read_calls(refused_call)[0]):
            results = [{"role": "tool", "tool_call_id": call.id, "content": note} for call in calls]
            return [Completion(calls=calls).message(), *results]
    return [
        {"role": "assistant", "content": cut(refused_call.strip(), _MAX_REFUSED_CALL_CHARS) or "(An invalid call.)"},
        {"role": "user", "content": f"This is the application, not the user. {note}"},
    ]
