"""`brui talk`."""

import asyncio
import os
from contextlib import suppress
from typing import Annotated

import typer


def talk(
    url: Annotated[str, typer.Argument(help="The server, or a grant's URL. BRUI_API_KEY is sent if it is set.")] = (
        "ws://localhost:8091/ws"
    ),
    microphone: Annotated[str | None, typer.Option(help="An index, or a part of a name.")] = None,
    speaker: Annotated[str | None, typer.Option(help="An index, or a part of a name.")] = None,
    headphones: Annotated[
        bool, typer.Option("--headphones", help="Keep listening during replies, so that you can interrupt by voice.")
    ] = False,
) -> None:
    """Talk to `brui serve APP`. You can also type; an empty line interrupts."""
    from brui.cli.talk_loop import call

    devices = [int(name) if name and name.isdecimal() else name for name in (microphone, speaker)]
    with suppress(KeyboardInterrupt):
        asyncio.run(call(url, os.environ.get("BRUI_API_KEY", "").strip(), *devices, headphones=headphones))
