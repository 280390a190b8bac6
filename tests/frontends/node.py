"""Runs a test's script under Node, with the real client packages."""

import asyncio
import json
from pathlib import Path

from tests.server.servers import AUTH
from tests.support import require

HERE = Path(__file__).parent


async def in_node(shop, prelude, script):
    """The script is a function's body, and has `base` and `headers`. A warning of the client fails the test."""
    require((HERE / "node_modules").exists(), "run: npm install --prefix tests/frontends")
    source = f"""const base = "{shop.http.base_url}", headers = {json.dumps(AUTH)};
    {prelude}
    console.log(JSON.stringify(await (async () => {{ {script} }})()));"""
    pipe = asyncio.subprocess.PIPE
    node = await asyncio.create_subprocess_exec(
        "node", "--input-type=module", "--eval", source, cwd=HERE, stdout=pipe, stderr=pipe
    )
    output, errors = await node.communicate()
    assert (node.returncode, errors.decode()) == (0, "")
    return json.loads(output)


def events_of(response):
    assert response.status_code == 200, response.text
    lines = [line.removeprefix("data: ") for line in response.text.split("\n\n") if line]
    return [json.loads(line) for line in lines if line != "[DONE]"]
