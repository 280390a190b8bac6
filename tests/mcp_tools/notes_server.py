"""An MCP server made with the SDK alone. With a port, it speaks streamable HTTP."""

import os
import sys
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("notes", log_level="ERROR")
notes = Path(os.environ["NOTES"])


@server.tool(name="notes.add")
def add(text: str) -> str:
    """Add a note."""
    if text == "bad":
        raise ToolError("That is no note.")
    if text == "too long":
        return '{"error": "That note is too long."}'
    with notes.open("a") as file:
        file.write(text)
    if text == "crash":
        os._exit(1)
    return "saved"


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def count() -> dict[str, int]:
    """Count the characters."""
    return {"characters": len(notes.read_text())}


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def process() -> int:
    """Which process this is."""
    return os.getpid()


if sys.argv[1:]:
    server.run("streamable-http", port=int(sys.argv[1]))
else:
    server.run()
