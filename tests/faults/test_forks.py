"""A worker that is forked from a process which has used the store or a speech engine."""

import asyncio
import socket
import subprocess
import sys

import httpx2
import pytest

from tests.speech.sounds import endpoint, require_piper, require_whisper

APP = """
import os, brui
from brui.testing import ScriptedModel, call

@brui.action(message="Paid.")
def pay(context: brui.Context):
    with open("paid", "a") as paid:
        print(context.run_id, file=paid)

run = brui.Setup({{"store": {store!r}}}, [pay], model=ScriptedModel(call("pay"), repeat=True))
run.sync("Pay", {{"run_id": "/preload"}})

def app(request, respond):
    respond("200 OK", [])
    return [run.sync("Pay", {{"run_id": request["PATH_INFO"]}}).content.encode()]
"""

OUTLIVES_ITS_PARENT = """
import asyncio, os, sys
from app import run
parent_has_closed, parents_end = os.pipe()
if os.fork():
    asyncio.run(run.aclose())
    sys.exit()
os.close(parents_end)
os.read(parent_has_closed, 1)
print(run.sync("Pay", {"run_id": "/child"}).content, flush=True)
os._exit(0)
"""

SPEAKS_IN_BOTH = """
import asyncio, json, os, sys
import numpy as np
from brui.speech import create_recogniser, create_voice
from brui.speech.detectors import Silero
voice, recogniser = create_voice(), create_recogniser(json.loads(sys.argv[1]))

async def hear():
    audio = np.concatenate([piece async for piece in voice.speak("The light in the kitchen.", 16_000)])
    assert Silero()(audio[: 512 * 20].reshape(20, 512)).max() > 0.5
    print(await recogniser.transcribe(audio), flush=True)

asyncio.run(hear())
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
asyncio.run(hear())
"""

ASKS_IN_BOTH = """
import os, sys
import numpy as np
from brui.speech import create_recogniser
from brui.threads import wait_for
recogniser = create_recogniser({"endpoint": sys.argv[1]})

def hear():
    print(wait_for(recogniser.transcribe(np.zeros(16_000, np.float32))), flush=True)

hear()
if child := os.fork():
    os.waitpid(child, 0)
hear()
"""


async def output_of(program, *arguments, folder=None):
    command = [sys.executable, "-c", program, *arguments]
    done = await asyncio.to_thread(subprocess.run, command, cwd=folder, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


async def test_gunicorns_preloaded_workers_share_the_journal(shared_store, tmp_path):
    (tmp_path / "app.py").write_text(APP.format(store=shared_store))
    paths = ["/preload", *(f"/{number}" for number in range(6))]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ["--preload", "--workers=2", "--max-requests=4", "--no-control-socket"]
        command = [sys.executable, "-m", "gunicorn", *options, f"--bind=fd://{listener.fileno()}", "app:app"]
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with subprocess.Popen(command, cwd=tmp_path, pass_fds=[listener.fileno()]) as server:
            try:
                async with httpx2.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
                    answers = await asyncio.gather(*map(client.get, paths * 2))
            finally:
                server.terminate()
    assert {answer.text for answer in answers} == {"Paid."}
    assert sorted((tmp_path / "paid").read_text().split()) == sorted(paths)


async def test_what_a_child_writes_outlasts_its_parent(shared_store, tmp_path):
    (tmp_path / "app.py").write_text(APP.format(store=shared_store))
    assert await output_of(OUTLIVES_ITS_PARENT, folder=tmp_path) == ["Paid."]
    again = 'from app import run; print(run.sync("Pay", {"run_id": "/child"}).content)'
    assert await output_of(again, folder=tmp_path) == ["Paid."]
    assert (tmp_path / "paid").read_text().split() == ["/preload", "/child"]


async def test_a_remote_recogniser_works_on_both_sides_of_a_fork():
    async with endpoint("before", "child", "parent") as upstream:
        assert await output_of(ASKS_IN_BOTH, upstream.url) == ["before", "child", "parent"]


@pytest.mark.model
async def test_the_local_engines_work_on_both_sides_of_a_fork():
    require_piper()
    require_whisper()
    assert ["kitchen" in line for line in await output_of(SPEAKS_IN_BOTH, "{}")] == [True, True]
