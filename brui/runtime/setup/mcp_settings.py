"""The `mcp` section of a file, or another client's whole file, with its variables filled."""

import os
import re
from pathlib import Path
from typing import Any

from brui.config.file import read_document
from brui.config.mcp_files import in_own_keys, servers_in
from brui.config.variables import expand_variables
from brui.errors import ConfigError

_EXPANDED_KEYS = ("command", "args", "cwd", "env", "envFile", "url", "headers")
_INPUT = re.compile(r"\$\{input:([^{}]+)\}")
_ENV_LINE = re.compile(r"""^[ \t]*(?:export +)?(\w+) *= *(?:"(.*)"|'(.*)'|(.*?))(?:[ \t]+#.*)?[ \t]*$""", re.MULTILINE)


def read_mcp_file(path: str | os.PathLike[str]) -> Any:
    document = read_document(file := Path(path).expanduser())
    return filled_servers(document.get("mcp", document), file)


def filled_servers(section: Any, file: Path) -> Any:
    """Raises ConfigError. A disabled server needs none of its variables."""
    if not isinstance(servers := servers_in(section), dict):
        return section
    folder = file.absolute().parent
    project = folder.parent if folder.name in (".vscode", ".cursor") else Path.cwd()
    places = {"workspaceFolder": project, "workspaceFolderBasename": project.name, "userHome": Path.home()}
    values = {name: str(value) for name, value in places.items()} | {"pathSeparator": os.sep, **os.environ}
    inputs = section.get("inputs") if isinstance(section.get("inputs"), list) else []
    defaults = {each.get("id"): each["default"] for each in inputs if isinstance(each, dict) and "default" in each}

    def with_a_variable(match: re.Match[str]) -> str:
        """VS Code would ask for the value."""
        name = re.sub(r"\W", "_", match[1]).upper()
        return f"${{{name}:-{defaults[match[1]]}}}" if match[1] in defaults else f"${{{name}}}"

    def filled(value: Any, where: str, known: dict[str, str]) -> Any:
        if isinstance(value, dict):
            return {key: filled(each, f"{where}.{key}", known) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each, where, known) for each in value]
        return expand_variables(_INPUT.sub(with_a_variable, value), where, known) if isinstance(value, str) else value

    own = {name: in_own_keys(server) for name, server in servers.items()}
    for name, server in own.items():
        if isinstance(server, dict):
            env = server["env"] if isinstance(server.get("env"), dict) else {}
            # In `args`, a variable that only the server's own `env` sets is for the server's shell.
            for_its_shell = {key: f"${{{key}}}" for key in env} | values
            for key in (key for key in _EXPANDED_KEYS if key in server):
                server[key] = filled(server[key], f"mcp.{name}.{key}", for_its_shell if key == "args" else values)
            if env_file := server.pop("envFile", None):
                server["env"] = _read_env(Path(str(env_file)), name) | (server["env"] if env else {})
    return {"mcpServers": own}


def _read_env(file: Path, server: str) -> dict[str, str]:
    try:
        text = file.expanduser().read_text("utf-8-sig")
    except OSError, ValueError:
        raise ConfigError(f"mcp.{server}.envFile: cannot read {file}. Check the path, and that it is UTF-8.") from None
    return {name: "".join(spellings) for name, *spellings in _ENV_LINE.findall(text)}
