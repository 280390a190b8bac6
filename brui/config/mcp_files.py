"""MCP settings as other clients write them, in brui's own keys. What would allow more than brui does is dropped."""

from collections.abc import Mapping
from typing import Any

SECTIONS = ("mcpServers", "servers", "context_servers")
"""Where a client's file lists the servers. Beside that, it holds the client's own settings."""

_OTHER_NAMES = {
    **dict.fromkeys(["serverUrl", "httpUrl"], "url"),
    **dict.fromkeys(["disabledTools", "exclude_tools"], "excludeTools"),
    "includeTools": "tools",
    "environment": "env",
}
# Without these, brui asks more and waits otherwise.
_IGNORED = (
    *("autoApprove", "alwaysAllow", "trust", "timeout", "enabled", "type", "transport", "transportType"),
    *("name", "description", "version", "icon", "gallery", "source", "dev", "watchPaths"),
)


def servers_in(data: Any) -> Any:
    """By name."""
    if not isinstance(data, Mapping):
        return data
    if "mcpServers" in data:
        return data["mcpServers"] or {}
    sections = (data[key] for key in SECTIONS if isinstance(data.get(key), Mapping))
    # A server may itself be called `servers`.
    return next((each for each in sections if all(isinstance(it, Mapping) for it in each.values())), data)


def in_own_keys(server: Any) -> Any:
    """Doing it twice changes nothing."""
    if not isinstance(server, Mapping):
        return server
    if server.get("disabled") is True or server.get("enabled") is False:
        return {"disabled": True}
    own = {
        key if _OTHER_NAMES.get(key) in server else _OTHER_NAMES.get(key, key): value
        for key, value in server.items()
        if key not in _IGNORED
    }
    named = [server.get(key) for key in ("type", "transport", "transportType")]
    if "sse" in named or named[0] is not None:
        own["type"] = "sse" if "sse" in named else named[0]
    match own.get("command"):
        case [program, *arguments]:
            own |= {"command": program, "args": [*arguments, *own.get("args", ())]}
        case {"path": program, **others}:
            own |= {"command": program, **others}
    if own.get("tools") == ["*"]:
        del own["tools"]
    return own


def checked_transport(server: Any) -> Any:
    """Raises ValueError."""
    if isinstance(own := in_own_keys(server), dict) and own.get("type") == "sse":
        raise ValueError("the older sse transport is not supported. Use the server's streamable HTTP url, often /mcp.")
    return own
