"""Each API against a real llama.cpp server. Its model is tiny, so a grammar forces the call and no words are judged."""

import asyncio
import os
import shutil
import socket
import subprocess
from enum import Enum

import aiohttp
import pytest
from huggingface_hub import try_to_load_from_cache
from pydantic import BaseModel

import brui
from brui.inference.local.files import find_model
from tests.support import require

pytestmark = pytest.mark.model

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# As strict about the order of roles as Mistral's templates are.
TEMPLATE = """\
{%- if tools %}<|im_start|>system
Tools: {{ tools | tojson }}<|im_end|>
{% endif %}
{%- for m in messages %}
{%- if m.role == 'user' and not loop.first and loop.previtem.role in ('user', 'tool') %}
{{- raise_exception('Roles must alternate') }}
{%- endif %}<|im_start|>{{ m.role }}
{{ m.content or '' }}
{%- for c in m.tool_calls or [] %}<tool_call>
{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}
</tool_call>
{%- endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""


class Room(Enum):
    HALL = "hall"
    ATTIC = "attic"


class Place(BaseModel):
    room: Room


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    require(shutil.which("llama-server"), "llama-server is not installed (conda-forge: llama.cpp)")
    require(os.environ.get("CI") or try_to_load_from_cache(SMALL, "model.safetensors"), f"the model {SMALL}")
    (template := tmp_path_factory.mktemp("llama") / "template.jinja").write_text(TEMPLATE)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "-m", find_model(SMALL), "--port", str(port), "--chat-template-file", template]
    with subprocess.Popen([*command, "--jinja", "-c", "4096", "-np", "1", "-t", "1", "--log-disable"]) as process:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@pytest.fixture
async def inference(server, api):
    async with aiohttp.ClientSession() as session, asyncio.timeout(60):
        while True:
            try:
                async with session.get(f"{server}/health", raise_for_status=True):
                    return {"base_url": f"{server}/v1", "model": "small", "api": api}
            except aiohttp.ClientError:
                await asyncio.sleep(0.1)


async def test_a_call_and_then_an_answer_about_it(inference):
    lit = []

    @brui.action(message="Lit.")
    def light(place: Place, dim: bool):
        "Turn on the light in a room."
        lit.append(place.room)

    forced = {"tool_choice": "required", "parallel_tool_calls": False, "temperature": 0, "max_tokens": 200}
    arguments = '{"place": {"room": "attic"}, "dim": false}'
    called = [{"id": "functions.light:0", "type": "function", "function": {"name": "light", "arguments": arguments}}]
    interrupted = [
        {"role": "user", "content": "Light the attic"},
        {"role": "assistant", "content": None, "tool_calls": called},
        {"role": "tool", "tool_call_id": "functions.light:0", "content": "Done."},
    ]
    async with brui.Setup({"inference": inference | {"options": forced}}, [light]) as run:
        acted = await run("Light the hall", {"conversation_history": interrupted})
        assert (acted.error, acted.content, len(lit), lit[0] in Room) == (None, "Lit.", 1, True)
        assert acted.usage.prompt_tokens > acted.usage.completion_tokens > 0

    pieces, brief = [], {"temperature": 0, "max_tokens": 200}
    async with brui.Setup({"inference": inference | {"options": brief}}, [light]) as run:
        for _ in range(2):
            pieces.clear()
            metadata = {"conversation_history": acted.messages, "interaction_mode": "Info"}
            told = await run("What is the capital of France?", metadata, {"on_content_stream": pieces.append})
    assert (told.error, "".join(pieces), len(pieces) > 1) == (None, told.content, True)
    assert 0 < told.usage.cached_tokens <= told.usage.prompt_tokens


async def test_an_answer_that_hits_the_token_limit_runs_nothing(inference):
    def light(place: Place, dim: bool):
        pytest.fail("It ran.")

    options = {"tool_choice": "required", "max_tokens": 12, "temperature": 0}
    async with brui.Setup({"inference": inference | {"options": options}}, [light]) as run:
        result = await run("Light the hall")
    assert (result.status, result.actions) == ("failed", [])
