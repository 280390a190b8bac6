"""Does the main job of the core, and of each extra that is named, with nothing but what is installed."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import brui
from brui.testing import ScriptedModel

BRUI = str(Path(sys.executable).with_name("brui"))
CONTACT_FORM = str(Path(__file__).parent.parent / "examples" / "contact_form.py")
APP = """
import brui
from brui.testing import ScriptedModel, call

@brui.action(message="Hello, {name}.")
def greet(name: str):
    pass

run = brui.Setup({}, [greet], model=ScriptedModel(call("greet", name="Ada"), repeat=True))
"""


def command(*arguments):
    return subprocess.check_output([BRUI, *arguments], text=True).strip()


async def core():
    assert "site-packages" in brui.__file__
    Path("app.py").write_text(APP)
    assert command("run", "app.py", "Greet Ada") == "Hello, Ada."
    async with brui.Setup({"inference": {"base_url": "http://localhost/v1", "model": "any"}}):
        pass


async def local():
    assert command("run", CONTACT_FORM, "Fill the form for Alice at alice@example.com") == "Filled form for Alice."


async def voice():
    subprocess.run(["espeak-ng", "-s", "130", "-w", "said.wav", "Good morning. What time is it?"], check=True)
    assert "time" in command("listen", "--file", "said.wav").lower()


async def tts():
    from brui.speech import create_voice

    assert sum([len(samples) async for samples in create_voice().speak("Good morning.", 16_000)]) > 8000


async def server():
    from websockets.asyncio.client import connect

    with subprocess.Popen([BRUI, "serve", "app.py", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"127\.0\.0\.1:\d+", line)))
            async with connect(f"ws://{address}/ws") as socket:
                await socket.recv()
                await socket.send(json.dumps({"type": "text", "text": "Greet Ada"}))
                while "Hello, Ada." not in await socket.recv():
                    pass
            assert b"brui-sidebar" in urlopen(f"http://{address}/").read()
            assert b"brui-sidebar" in urlopen(f"http://{address}/brui.js").read()
            assert b"BruiClient" in urlopen(f"http://{address}/client/index.js").read()
            message = {"id": "1", "role": "user", "content": "Greet Ada"}
            body = json.dumps({"threadId": "t", "runId": "r", "messages": [message]}).encode()
            request = Request(f"http://{address}/v1/ag-ui", body, {"Content-Type": "application/json"})
            assert b"Hello, Ada." in urlopen(request).read()
        finally:
            process.terminate()


async def sql():
    async with brui.Setup({"store": "sqlite:///runs.db"}, model=ScriptedModel("Hello.")) as run:
        assert (await run.get((await run("Hi")).run_id)).content == "Hello."


async def postgres():
    async with brui.Setup({"store": "postgresql:///none?host=/nowhere"}, model=ScriptedModel()) as run:
        assert "/nowhere" in (await run("Hi")).error


async def mcp():
    servers = {"app": {"command": BRUI, "args": ["mcp", "app.py"], "confirm": False}}
    async with brui.Setup({"mcp": servers}, model=ScriptedModel()) as run:
        assert "Hello, Ada." in (await run.call("greet", {"name": "Ada"})).actions[0].result


async def webrtc():
    from brui.syrinx.webrtc import Link

    caller, callee = (Link(["127.0.0.1"], [], 1000) for _ in range(2))
    try:
        await callee.take_offer(await caller.offer())
        await caller.take_answer(await callee.answer())
        await caller.send("Hello.")
        while isinstance(frame := await callee.receive(), bytes):  # the audio track's silence
            pass
        assert frame == "Hello."
    finally:
        await asyncio.gather(caller.aclose(), callee.aclose())


async def reply_of(reasoner):
    from brui.syrinx import ReasonerTurn

    return [part async for part in reasoner.stream(ReasonerTurn("Hi"))][-1].text


async def pydantic_ai():
    from pydantic_ai import Agent
    from pydantic_ai.models.test import TestModel

    from brui.syrinx import from_pydantic_ai

    assert await reply_of(from_pydantic_ai(Agent(TestModel(custom_output_text="Hello.")))) == "Hello."


async def openai_agents():
    from agents import Agent, RunConfig, testing

    from brui.syrinx import from_openai_agents

    model = testing.ScriptedModel([testing.ModelStep.respond(lambda asked: [testing.assistant_message("Hello.")])])
    reasoner = from_openai_agents(Agent("greeter", model=model), run_config=RunConfig(tracing_disabled=True))
    assert await reply_of(reasoner) == "Hello."


for name in ["core", *sys.argv[1:]]:
    asyncio.run(asyncio.wait_for(globals()[name.replace("-", "_")](), 900))
