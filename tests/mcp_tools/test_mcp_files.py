import json

import pytest

import brui
from brui.runtime.setup.loading import load_configuration

VS_CODE = """{
  // Comments and last commas are allowed here.
  "inputs": [{"id": "notes-key", "type": "promptString"}, {"id": "mode", "default": "test"},],
  "servers": {
    "notes": {
      "type": "stdio",
      "command": "npx",
      "args": ["${workspaceFolder}/n.js", "https://example.com/*,]"], /* in the project */
      "env": {"KEY": "${input:notes-key}", "MODE": "${input:mode}"},
      "envFile": "${workspaceFolder}/.env",
    },
  },
}"""
ARGS, ENV = ["-y", "secret"], {"MODE": "test"}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("NOTES_KEY", "secret")
    monkeypatch.setenv("NOTES_MODE", "")


def servers(source):
    problems = []
    config = load_configuration(source, problems)
    assert not problems
    return config.mcp


def test_vs_codes_file_alone_or_named_in_a_configuration(tmp_path):
    (tmp_path / ".vscode").mkdir()
    (file := tmp_path / ".vscode" / "mcp.json").write_text(VS_CODE, encoding="utf-8-sig")
    (tmp_path / ".env").write_bytes(b'# Local\r\nexport TOKEN="a #b" # mine\r\nMODE=live\r\nPORT=80\r\n')
    for source in (file, {"mcp": file}):
        notes = servers(source)["notes"]
        assert notes.args == (f"{tmp_path}/n.js", "https://example.com/*,]")
        assert notes.env == {"KEY": "secret", "MODE": "test", "TOKEN": "a #b", "PORT": "80"}


@pytest.mark.parametrize(
    "section",
    [
        {
            "mcpServers": {
                "notes": {"command": "npx", "args": ["-y", "${NOTES_KEY}"], "env": {"MODE": "${NOTES_MODE:-test}"}}
            }
        },
        {"mcpServers": {"notes": {"type": "local", "command": "npx", "args": ARGS, "env": ENV, "tools": ["*"]}}},
        {"context_servers": {"notes": {"source": "custom", "command": {"path": "npx", "args": ARGS, "env": ENV}}}},
        {"notes": {"type": "local", "command": ["npx", *ARGS], "environment": ENV, "enabled": True}},
    ],
    ids=["claude", "copilot", "zed", "opencode"],
)
def test_other_clients_sections(tmp_path, section):
    (file := tmp_path / "app.json").write_text(json.dumps({"mcp": section}))
    notes = servers(file)["notes"]
    assert (notes.command, list(notes.args), notes.env, notes.tools) == ("npx", ARGS, ENV, None)


def test_other_names_for_keys():
    entry = {"serverUrl": "https://example.com/mcp", "includeTools": ["a", "b"], "disabledTools": ["b"]}
    found = servers({"mcp": {"servers": entry, "off": {"enabled": False}}})
    assert (found["servers"].tools, found["servers"].exclude_tools, found["off"].disabled) == (("a", "b"), ("b",), True)


def test_a_missing_variable_is_named_and_one_for_the_servers_shell_is_left(tmp_path):
    entry = {"command": "sh", "args": ["-c", "serve ${OWN}"], "env": {"OWN": "1"}}
    (file := tmp_path / "app.json").write_text(json.dumps({"mcpServers": {"notes": entry}}))
    assert servers(file)["notes"].args[1] == "serve ${OWN}"
    file.write_text(json.dumps({"servers": {"notes": entry | {"env": {"OWN": "${input:other-key}"}}}}))
    with pytest.raises(brui.ConfigError, match=r"mcp\.notes\.env\.OWN: the environment variable OTHER_KEY"):
        servers(file)
