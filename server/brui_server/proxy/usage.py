"""Adds what a user spends on the chat routes to their daily tokens, whichever target answers."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from starlette.responses import Response

from brui.config import ApiName
from brui.inference.metering import CHARS_PER_TOKEN, estimate_tokens
from brui_server.proxy.streams import Stream
from brui_server.shares.tokens import DailyTokens

# Inside a JSON string quotes are escaped, so a model's text matches neither of these.
_COUNT = re.compile(rb'"(prompt|completion|total|input|output|cache_(?:read|creation)_input)_tokens"\s*:\s*(\d{1,12})')
_PARTS = ((b"prompt", b"completion"), (b"input", b"output", b"cache_read_input", b"cache_creation_input"))
_NO_CHOICES = re.compile(rb'"choices"\s*:\s*\[\s*\]')
_MAX_HELD_BYTES = 2**20


async def counting_tokens(
    ask: Callable[[dict[str, Any]], Awaitable[Response]], payload: dict[str, Any], tokens: DailyTokens, api: ApiName
) -> Response:
    """A Chat Completions stream has to be asked for its usage. A caller who did not ask is not sent it."""
    options = payload.get("stream_options")
    options = options if isinstance(options, dict) else {}
    adds_usage = api == "chat" and bool(payload.get("stream")) and not options.get("include_usage")
    try:
        response = await ask(payload | {"stream_options": options | {"include_usage": True}} if adds_usage else payload)
    except asyncio.CancelledError:
        tokens.spend(estimate_tokens(payload))
        raise
    if isinstance(response, Stream):
        pieces = _counted(response.pieces(), payload, tokens, hides_usage=adds_usage)
        return Stream(await anext(pieces), pieces, response.headers, response.status_code, api)
    if response.status_code < 400:
        body = bytes(response.body)
        tokens.spend(_total(_counts_in(body, {})) or estimate_tokens(payload) + len(body) // CHARS_PER_TOKEN)
        await tokens.saved()
    return response


async def _counted(
    pieces: AsyncGenerator[bytes], payload: dict[str, Any], tokens: DailyTokens, *, hides_usage: bool
) -> AsyncGenerator[bytes]:
    held, events, is_whole = b"", 0, False
    counts: dict[bytes, int] = {}
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                lines = (held + piece).splitlines(keepends=True)
                is_cut = bool(lines) and not lines[-1].endswith((b"\n", b"\r")) and len(lines[-1]) < _MAX_HELD_BYTES
                held, passed = lines.pop() if is_cut else b"", []
                for line in lines:
                    events += line.startswith(b"data:")
                    counts = _counts_in(line, counts)
                    if not (hides_usage and _NO_CHOICES.search(line) and _COUNT.search(line)):
                        passed.append(line)
                yield b"".join(passed)
        is_whole = True
        yield held
    finally:
        # Anthropic counts the prompt at the start, and the answer only at the end.
        uncounted = 0 if is_whole or b"total" in counts else events
        tokens.spend(total + uncounted if (total := _total(counts)) else estimate_tokens(payload) + events)
    await tokens.saved()


def _counts_in(data: bytes, earlier: dict[bytes, int]) -> dict[bytes, int]:
    """The largest of each name, since a call's arguments or an echoed tool may use the same names."""
    for name, count in _COUNT.findall(data):
        earlier = earlier | {name: max(int(count), earlier.get(name, 0))}
    return earlier


def _total(counts: dict[bytes, int]) -> int:
    return max(counts.get(b"total", 0), *(sum(counts.get(name, 0) for name in parts) for parts in _PARTS))
