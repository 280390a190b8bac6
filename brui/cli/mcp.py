"""`brui mcp`."""

import asyncio
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from brui.cli.app_loader import AppArgument, load_app
from brui.runtime import Metadata


def mcp(app: AppArgument, subject: Annotated[str | None, typer.Option(help="The user to act as.")] = None) -> None:
    """Serve an application's tools to an MCP client, over standard input and output."""
    from brui.mcp_server import serve_stdio

    with redirect_stdout(sys.stderr):  # standard output belongs to the protocol
        run = load_app(app, with_model=False)
    asyncio.run(serve_stdio(run, Metadata(subject=subject)))
