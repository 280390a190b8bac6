"""Adds what a user spends on the chat routes to their daily tokens, whichever target answers."""

import asyncio
import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from starlette.responses import Response

from brui.inference.metering import CHARS_PER_TOKEN, estimate_tokens
from brui_server.proxy.streams import Stream
from brui_server.shares.tokens import DailyTokens

# Inside a JSON string quotes are escaped, so a model's text matches neither of these.
_COUNT = re.compile(rb'"(prompt|completion|total)_tokens"\s*:\s*(\d{1,12})')
_NO_CHOICES = re.compile(rb'"choices"\s*:\s*\[\s*\]')
_MAX_HELD_BYTES = 2**20


async def counting_tokens(
    ask: Callable[[dict[str, Any]], Awaitable[Response]], payload: dict[str, Any], tokens: DailyTokens
) -> Response:
    """A stream has to be asked for its usage. A caller who did not ask is not sent it."""
    options = payload.get("stream_options")
    options = options if isinstance(options, dict) else {}
    adds_usage = bool(payload.get("stream")) and not options.get("include_usage")
    try:
        response = await ask(payload | {"stream_options": options | {"include_usage": True}} if adds_usage else payload)
    except asyncio.CancelledError:
        tokens.spend(estimate_tokens(payload))
        raise
    if isinstance(response, Stream):
        pieces = _counted(response.pieces(), payload, tokens, hides_usage=adds_usage)
        return Stream(await anext(pieces), pieces, response.headers, response.status_code)
    if response.status_code < 400:
        body = bytes(response.body)
        tokens.spend(_reported(body) or estimate_tokens(payload) + len(body) // CHARS_PER_TOKEN)
        await tokens.saved()
    return response


async def _counted(
    pieces: AsyncGenerator[bytes], payload: dict[str, Any], tokens: DailyTokens, *, hides_usage: bool
) -> AsyncGenerator[bytes]:
    held, reported, events = b"", 0, 0
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                lines = (held + piece).splitlines(keepends=True)
                is_cut = bool(lines) and not lines[-1].endswith((b"\n", b"\r")) and len(lines[-1]) < _MAX_HELD_BYTES
                held, passed = lines.pop() if is_cut else b"", []
                for line in lines:
                    events += line.startswith(b"data:")
                    total = _reported(line)
                    reported = max(reported, total)
                    if not (total and hides_usage and _NO_CHOICES.search(line)):
                        passed.append(line)
                yield b"".join(passed)
        yield held
    finally:
        tokens.spend(reported or estimate_tokens(payload) + events)
    await tokens.saved()


def _reported(data: bytes) -> int:
    counts = {name: int(count) for name, count in _COUNT.findall(data)}
    return counts.get(b"total") or sum(counts.values())
