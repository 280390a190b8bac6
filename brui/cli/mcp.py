"""`brui mcp`."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.options import Instructions, Locale, Subject, TimeZone
from brui.cli.stopping import LATE_OUTCOME_WAIT_S, Stoppable
from brui.runtime import Metadata, Runtime


def mcp(
    app: AppArgument,
    subject: Subject = None,
    locale: Locale = None,
    time_zone: TimeZone = None,
    instructions: Instructions = None,
) -> None:
    """Serve an application's tools to an MCP client, over standard input and output."""
    from brui.mcp_server import serve_stdio

    metadata = Metadata(subject=subject, instructions=instructions, locale=locale, time_zone=time_zone)
    with _output_diverted():
        run = load_app(app, with_model=False)
    command = Stoppable()
    command.run(_until_interrupted(serve_stdio(run, metadata), run, command))


async def _until_interrupted(serving: Awaitable[None], run: Runtime, command: Stoppable) -> None:
    try:
        await asyncio.shield(serving)
    except asyncio.CancelledError:
        await run.aclose(wait_s=LATE_OUTCOME_WAIT_S)
        os._exit(command.exit_code)  # the SDK's reading thread would keep the process alive until the next line


@contextmanager
def _output_diverted() -> Iterator[None]:
    """Standard output belongs to the protocol. Native libraries and child processes write to it past `sys.stdout`."""
    protocol = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(protocol, 1)
        os.close(protocol)
