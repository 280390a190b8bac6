"""A shop behind a real /ws, a client as strict as Syrinx's, and speech that is made of numbers."""

import asyncio
import json
import re
import struct
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import brui
from brui.clock import SYSTEM_CLOCK
from brui.testing import ScriptedModel
from brui_server import create_app
from tests.server.servers import AUTH, KEY
from tests.support import until

RATE = 16_000

_FIELDS = {
    "ready": "sessionId:str? resumed:bool? resumeWindowMs:num? audio:dict?",
    "speech_started": "",
    "speech_ended": "",
    "stt_chunk": "transcript:str",
    "stt_output": "transcript:str confidence:num?",
    "turn_complete": "",
    "agent_chunk": "text:str",
    "agent_end": "",
    "agent_tool_call": "name:str id:str?",
    "agent_tool_result": "id:str?",
    "tool_call_started": "toolId:str? toolName:str?",
    "tool_call_delayed": "toolId:str? toolName:str? afterMs:num?",
    "tool_call_complete": "toolId:str? toolName:str?",
    "tool_call_failed": "toolId:str? toolName:str?",
    "tts_chunk": "sequence:int sampleRateHz:int encoding:str channels:int byteLength:int durationMs:int",
    "tts_end": "",
    "audio_clear": "reason:str?",
    "agent_interrupted": "reason:str?",
    "metrics": "correlationId:str?",
    "error": "message:str component:str? category:str?",
}
_TYPES = {"str": str, "bool": bool, "num": int | float, "int": int, "dict": dict}


def check_as_syrinx(message):
    assert None not in message.values()
    for field in _FIELDS[message["type"]].split():
        name, kind = field.split(":")
        if name in message or not kind.endswith("?"):
            assert isinstance(message[name], _TYPES[kind.rstrip("?")]) and message[name] != "", message
    assert message["type"] in ("ready", "error") or message["turnId"]


def envelope(pcm, **header):
    encoded = json.dumps({"type": "audio", "sampleRateHz": RATE, **header}).encode()
    return b"SYRXA1\n" + struct.pack("<I", len(encoded)) + encoded + pcm


class Socket:
    """Keeps every message. Unless it asked for the extension, each has to be one that Syrinx's client accepts."""

    def __init__(self, connection, extended):
        self.connection = connection
        self.messages, self.frames = [], []
        self._extended = extended
        self._read = 0
        self._reader = asyncio.create_task(self._keep())

    async def _keep(self):
        with suppress(ConnectionClosed):
            async for frame in self.connection:
                if isinstance(frame, bytes):
                    end = 11 + struct.unpack("<I", frame[7:11])[0]
                    header = json.loads(frame[11:end])
                    assert frame[:7] == b"SYRXA1\n" and header["byteLength"] == len(frame) - end
                    self.frames.append((header, frame[end:]))
                else:
                    self.messages.append(json.loads(frame))
                    if not self._extended:
                        check_as_syrinx(self.messages[-1])

    async def send(self, kind, **fields):
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def send_audio(self, samples, rate=RATE):
        pcm, size = (samples * 32767).astype("<i2").tobytes(), rate // 50 * 2
        for at in range(0, len(pcm), size):
            await self.connection.send(envelope(pcm[at : at + size], sampleRateHz=rate))

    async def read_to(self, *kinds):
        """The unread messages, up to the next of one of these types."""

        def end():
            return next((at + 1 for at, m in enumerate(self.messages) if at >= self._read and m["type"] in kinds), 0)

        await until(lambda: end() or self._reader.done())
        assert end(), (self._reader.result(), self.messages[self._read :])
        start, self._read = self._read, end()
        return self.messages[start : self._read]

    async def next(self, kind):
        return (await self.read_to(kind))[-1]

    async def ask(self, text):
        await self.send("text", text=text)
        return await self.read_to("metrics")

    async def barrier(self):
        """Returns once the server has read all that was sent before."""
        await self.send("barrier")
        return (await self.read_to("error"))[:-1]

    async def closed(self):
        await asyncio.wait_for(self._reader, 20)
        return self.connection.close_code

    async def close(self):
        await self.connection.close()
        await self._reader

    def of(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def ready(self):
        return self.messages[0]


async def open_socket(servers, url, headers=AUTH, *, ready=True, **query):
    url += "&" if "?" in url else "?"
    url += "&".join(f"{name}={value}" for name, value in query.items())
    socket = Socket(await connect(url, additional_headers=headers, max_size=None), extended="brui" in query)
    servers.push_async_callback(socket.close)
    if ready:
        assert (await socket.read_to("ready", "error"))[0]["type"] == "ready", socket.messages
    return socket


def types(messages):
    """Without repeats, and without the extension's."""
    kinds = [message["type"] for message in messages if not message["type"].startswith("brui_")]
    return [kind for at, kind in enumerate(kinds) if kind not in kinds[at - 1 : at]]


def said(messages):
    return "".join(message["text"] for message in messages if message["type"] == "agent_chunk")


def _tool(name, **properties):
    schema = {"type": "object", "properties": {key: {"type": kind} for key, kind in properties.items()}}
    schema["required"] = list(properties)
    return {"type": "function", "function": {"name": name, "description": name, "parameters": schema}}


CONFIG = {
    "tools": [
        *(_tool(name, item="string") for name in ("add", "slow", "broken", "highlight", "wipe")),
        _tool("pay", amount="integer"),
    ],
    "actions": [
        {"name": "add", "message": "Added {item}.", "undo": "remove"},
        {"name": "slow", "message": "Booked {item}."},
        {"name": "broken"},
        {"name": "pay", "label": "Pay", "confirm": True, "message": "Paid {amount}."},
        {"name": "highlight", "type": "client", "message": "Showing {result}.", "timeoutMs": 1500},
        {"name": "wipe", "type": "client", "confirm": True, "message": "Wiped.", "undo": "restore"},
    ],
    "decisions": [{"tool": name, "actions": [name]} for name in ("add", "slow", "broken", "pay", "highlight", "wipe")],
}


class Shop:
    def __init__(self, *answers, repeat=False, clock=SYSTEM_CLOCK, **config):
        self.model = ScriptedModel(*answers, repeat=repeat)
        self.done, self.contexts = [], []
        self.release = asyncio.Event()
        functions = {name: getattr(self, name) for name in ("add", "remove", "slow", "broken", "pay")}
        self.run = brui.Setup(CONFIG | config, functions, model=self.model, clock=clock)

    async def add(self, item: str, context: brui.Context):
        self.done.append(item)
        self.contexts.append(context)

    async def remove(self, item: str):
        self.done.remove(item)

    async def slow(self, item: str):
        await self.release.wait()
        self.done.append(item)
        return "ticket 7"

    async def broken(self, item: str):
        raise RuntimeError("password=hunter2")

    async def pay(self, amount: int):
        self.done.append(amount)

    async def serve(self, servers, settings=None, **options):
        servers.push_async_callback(self.run.aclose)
        app = create_app(self.run, config={"conversations": settings or {}}, **{"api_key": KEY, **options})
        self.servers, self.http = servers, await servers.serve(app, AUTH)
        servers.callback(self.release.set)
        self.url = f"{self.http.base_url}/ws".replace("http", "ws")
        return self

    async def connect(self, headers=AUTH, **query):
        return await open_socket(self.servers, self.url, headers, **query)

    @property
    def history(self):
        """What the model was last sent, as roles and texts, without the date."""
        sent = [(message["role"], message.get("content")) for message in self.model.requests[-1].messages[1:]]
        return [(role, text and re.sub(r"\(Current date.*\n\n", "", text)) for role, text in sent]


# A word is a steady level, so that the fake recogniser can read it back from any audio that holds it.
WORDS = ["add", "tea", "pay", "yes", "stop", "later", "ahem", "", "boom"]
SPEECH = {"transcribe": {"provider": "levels", "vad": "loud"}, "speech": {"provider": "hum"}}
MS_PER_CHAR = 20


def speech(*parts, word_s=0.4, rate=RATE):
    """Words, and seconds of silence."""
    pieces = [
        np.full(int(word_s * rate), (WORDS.index(part) + 1) / 16)
        if isinstance(part, str)
        else np.zeros(int(part * rate))
        for part in parts
    ]
    return np.concatenate(pieces).astype(np.float32)


class _Engine:
    async def load(self):
        pass

    async def aclose(self):
        pass


class Levels(_Engine):
    def __init__(self):
        self.is_free = asyncio.Event()
        self.is_free.set()

    async def transcribe(self, audio):
        await self.is_free.wait()
        levels = np.rint(audio * 16).astype(int)
        runs = np.split(levels, np.flatnonzero(np.diff(levels)) + 1)
        words = [WORDS[run[0] - 1] for run in runs if run[0] > 0 and len(run) > 400]
        if "boom" in words:
            raise RuntimeError("key=hunter2")
        return " ".join(words)


class Hum(_Engine):
    def __init__(self):
        self.sentences = []

    async def speak(self, text, rate):
        if "unspeakable" in text:
            raise RuntimeError("key=hunter2")
        self.sentences.append(text)
        yield np.full(len(text) * MS_PER_CHAR * rate // 1000, 0.1, np.float32)


_made = SimpleNamespace()
brui.register_provider("levels", lambda **options: _made.recogniser)
brui.register_provider("hum", lambda **options: _made.voice)
brui.register_provider("loud", lambda: lambda frames: np.abs(frames).mean(axis=1) > 0.02)


@pytest.fixture
def engines():
    """Fresh engines behind the providers that SPEECH names."""
    _made.recogniser, _made.voice = Levels(), Hum()
    return _made
