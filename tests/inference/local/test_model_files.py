"""Fetching, converting and loading, on the smallest model that brui converts."""

import http.client
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from huggingface_hub import snapshot_download, try_to_load_from_cache

from brui.errors import MissingExtraError, ModelError
from brui.inference.local import LocalModel, files, prefixes
from brui.inference.local.checkpoint import Checkpoint
from brui.inference.local.files import find_model
from brui.inference.local.llama import convert
from brui.inference.local.llama.server import Server
from brui.inference.model import ModelRequest
from tests.support import require

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
HELLO = ModelRequest([{"role": "user", "content": "What is the capital of France?"}], options={"max_tokens": 12})
TEMPLATE_WITH_TOOLS = (
    "{% if tools %}<|im_start|>system\nTools: {{ tools | tojson }}<|im_end|>\n{% endif %}"
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content or '' }}{% for c in m.tool_calls or [] %}"
    '<tool_call>{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}</tool_call>'
    "{% endfor %}<|im_end|>\n{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BRUI_CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def checkpoint():
    require(os.environ.get("CI") or try_to_load_from_cache(SMALL, "model.safetensors"), f"the model {SMALL}")
    return snapshot_download(SMALL, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"])


async def last(model, request):
    try:
        return [event async for event in model.stream(request)][-1]
    finally:
        await model.aclose()


def test_the_constructor_loads_no_library():
    script = "import sys, brui; brui.create_provider('local'); assert not {'xllamacpp', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(MissingExtraError, match=r"brui\[local\]"):
        LocalModel()


async def test_a_missing_or_damaged_file_is_explained(cache):
    with pytest.raises(ModelError, match="There is no model file"):
        await last(LocalModel("models/gone.gguf"), HELLO)
    (cache / "cut.gguf").write_bytes(b"GGUF")
    with pytest.raises(ModelError, match="cannot load"):
        await last(LocalModel(str(cache / "cut.gguf")), HELLO)


@pytest.mark.model
async def test_first_runs_that_are_interrupted_or_concurrent_leave_one_whole_file(checkpoint, cache, monkeypatch):
    def interrupted(checkpoint, target, track):
        target.write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(convert, "convert", interrupted)
        find_model(SMALL)
    assert not files.converted_path(SMALL).exists()

    command = [sys.executable, "-c", f"from brui.inference.local.files import find_model; find_model({SMALL!r})"]
    children = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in "ab"]
    outputs, progress = zip(*(child.communicate() for child in children), strict=True)
    assert outputs == ("", "")
    assert "".join(progress).count("Converting") == 1
    assert "0.0 GB to download" in "".join(progress)
    assert not list(cache.rglob("*.part"))
    assert Path(checkpoint, "model.safetensors").exists()
    assert "Paris" in (await last(LocalModel(SMALL), HELLO)).text


@pytest.mark.model
def test_prefixes_are_kept_on_disk_within_a_bound_and_a_damaged_one_is_replaced(checkpoint, cache):
    folder, prefix = cache / "prefixes", "The capital of France is"
    Server(find_model(SMALL), folder).load_prefix(prefix)
    [file] = folder.iterdir()
    whole = file.stat()

    second = Server(find_model(SMALL), folder)
    second.load_prefix(prefix)
    assert file.stat().st_ino == whole.st_ino
    assert " Paris" in second.next_tokens(prefix)

    second.next_tokens("Something else")
    file.write_bytes(b"damaged")
    second.load_prefix(prefix)
    assert file.stat().st_size == whole.st_size

    with (folder / "other.bin").open("wb") as other:  # It is sparse, and leaves room for one more state.
        other.truncate(prefixes.MAX_BYTES - whole.st_size * 3 // 2)
    os.utime(file, (0, 0))
    second.load_prefix("The capital of Spain is")
    assert len(list(folder.iterdir())) == 2
    assert not file.exists()


@pytest.mark.model
async def test_a_file_whose_template_renders_tools_is_prompted_with_it(checkpoint, cache):
    described = Checkpoint({file.name: file for file in Path(checkpoint).iterdir()})
    convert.convert(described, cache / "own.gguf", iter, TEMPLATE_WITH_TOOLS)

    parameters = {"type": "object", "properties": {"room": {"enum": ["hall", "attic"]}}, "required": ["room"]}
    tools = [
        {"type": "function", "function": {"name": "light", "description": "Light a room.", "parameters": parameters}}
    ]
    messages = [{"role": "system", "content": "Be brief."}, {"role": "system", "content": "Use tools."}]
    for room in ("hall", "attic"):
        call = {"id": room, "type": "function", "function": {"name": "light", "arguments": json.dumps({"room": room})}}
        messages += [{"role": "user", "content": f"Light the {room}"}, {"role": "assistant", "tool_calls": [call]}]
    messages.append({"role": "user", "content": "Light the hall"})
    answer = await last(LocalModel(str(cache / "own.gguf")), ModelRequest(messages, tools, {"max_tokens": 60}))
    assert [(call.name, call.arguments) for call in answer.calls] == [("light", {"room": "hall"})]
    assert 0 < answer.usage.prompt_tokens < 300  # brui's own prompt is longer


@pytest.mark.model
def test_a_download_leaves_nothing_but_the_converted_model(checkpoint, cache):
    command = [sys.executable, "-c", f"from brui.inference.local.files import find_model; find_model({SMALL!r})"]
    environment = os.environ | {"HF_HUB_CACHE": str(cache / "hub")}
    shown = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "0.3 GB to download" in shown.stderr
    assert [file for file in cache.rglob("*") if file.is_file() and file.stat().st_size > 1000] == [
        files.converted_path(SMALL)
    ]


@pytest.mark.model
@pytest.mark.parametrize(
    ("module", "name", "lacking"), [(psutil, "virtual_memory", "memory"), (shutil, "disk_usage", "disk")]
)
def test_a_machine_that_is_too_small_is_told_so_first(checkpoint, monkeypatch, module, name, lacking):
    monkeypatch.setattr(module, name, lambda *_: SimpleNamespace(total=10**8, free=10**8))
    with pytest.raises(ModelError, match=f"needs 0.2 GB of {lacking}.*smaller model"):
        find_model(SMALL)


@pytest.mark.model
async def test_a_model_without_a_tool_template_writes_valid_calls_and_doubts_by_its_odds(checkpoint):
    parameters = {"type": "object", "properties": {"room": {"enum": ["hall", "attic"]}}, "required": ["room"]}
    tools = [{"type": "function", "function": {"name": "light", "parameters": parameters}}]
    messages = [{"role": "user", "content": "Light the attic"}]
    forced = await last(LocalModel(SMALL), ModelRequest(messages, tools, {"tool_choice": "required"}))
    assert (forced.calls[0].name, forced.doubt) == ("light", False)
    assert forced.calls[0].arguments in ({"room": "hall"}, {"room": "attic"})
    messages = [{"role": "user", "content": "Light the cellar"}]
    unfit = await last(LocalModel(SMALL), ModelRequest(messages, tools))
    assert unfit.doubt or (unfit.text and not unfit.calls)


@pytest.mark.model
def test_the_port_of_llama_cpp_serves_nobody_else(checkpoint, cache):
    server = Server(find_model(SMALL), cache)
    for method, path in [("GET", "/health"), ("GET", "/v1/models"), ("POST", "/completion"), ("GET", "/")]:
        with closing(http.client.HTTPConnection(server.address)) as connection:
            connection.request(method, path, "{}" if method == "POST" else None)
            assert connection.getresponse().status in (401, 404)
