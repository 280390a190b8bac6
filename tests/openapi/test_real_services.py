"""jupyter-server on loopback, and wagtail's document."""

import json
import os
import subprocess
import sys
import time
from importlib.metadata import distributions

import pytest

import brui
from tests.openapi.apis import approved, schemas, setup
from tests.support import require

TOKEN = "jupyter-token-0123456789"


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """Its address and its folder."""
    home, root = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("files")
    folders = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"], str(home))
    options = ["--ip=127.0.0.1", "--port=0", "--allow-root", f"--ServerApp.root_dir={root}"]
    options += ["--FileContentsManager.delete_to_trash=False", "--ServerApp.terminals_enabled=False"]
    environment = os.environ | folders | {"JUPYTER_TOKEN": TOKEN}
    with subprocess.Popen([sys.executable, "-m", "jupyter_server", *options], env=environment) as server:
        try:
            while not list(home.glob("jpserver-*.html")):  # it is written after the file with the address
                assert server.poll() is None
                time.sleep(0.05)
            yield json.loads(next(home.glob("jpserver-*.json")).read_text())["url"], root
        finally:
            server.terminate()


async def test_jupyter_server(jupyter):
    url, root = jupyter
    run = setup(brui.openapi(f"{url}api/spec.yaml", headers={"Authorization": f"token {TOKEN}"}))
    assert len(run.config.tools) >= 32
    await approved(run, "put_api_contents_path", {"path": "my notes", "type": "directory"})
    file = {"path": "my notes/a#1.txt", "type": "file", "format": "text", "content": "blå"}
    await approved(run, "put_api_contents_path", file)
    await approved(run, "patch_api_contents_path", {"path": file["path"], "body_path": "b.txt"})
    assert (root / "b.txt").read_text() == "blå"
    listing = await approved(run, "get_api_contents_path", {"path": ""})
    assert sorted(each["name"] for each in listing.result["content"]) == ["b.txt", "my notes"]
    missing = await approved(run, "delete_api_contents_path", {"path": "c.txt"})
    assert (missing.status, "c.txt" in missing.reason) == ("failed", True)


def test_a_configuration_alone_is_an_app(jupyter, tmp_path):
    (tmp_path / "api.yaml").write_text(
        "openapi:\n  jupyter:\n    document: ${JUPYTER}api/spec.yaml\n"
        "    headers: {Authorization: 'token ${JUPYTER_TOKEN}'}\n    include: [contents]\nstore: sqlite:///runs.db\n"
    )

    def brui_command(command, token=TOKEN):
        environment = os.environ | {"JUPYTER": jupyter[0], "JUPYTER_TOKEN": token}
        arguments = [sys.executable, "-m", "brui.cli", command, "api.yaml"]
        done = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return " ".join((done.stdout + done.stderr).split())

    assert "asks delete_api_contents_path -> " in (listing := brui_command("check"))
    assert listing.endswith("characters in 9 tools")
    assert brui_command("log") == "No runs yet."
    assert "openapi.jupyter.document: " in brui_command("check", token="wrong")


def test_wagtails_tools_are_small_and_lose_no_argument():
    wagtail = next(iter(distributions(name="wagtail")), None)
    require(wagtail, "wagtail is not installed")
    source = json.loads(wagtail.locate_file("wagtail/api/v3/tests/snapshots/openapi.json").read_text())

    def properties(schema):
        if "$ref" in schema:
            return properties(source["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        parts = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, ())]
        return set(schema.get("properties", ())).union(*map(properties, parts))

    tools = schemas(source)
    for operation in (each for item in source["paths"].values() for each in item.values()):
        bodies = operation.get("requestBody", {}).get("content", {}).values()
        names = {each["name"] for each in operation.get("parameters", ())}
        names = names.union(*(properties(body["schema"]) for body in bodies))
        assert names <= tools[operation["operationId"]]["properties"].keys()
    assert tools["pages_create"]["properties"]["meta"]["required"] == ["parent_id", "type"]
    assert len(json.dumps(tools)) < 70_000
