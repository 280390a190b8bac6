"""Speech, noise, a scripted endpoint and a real sound server, for the tests of anything that hears or speaks."""

import asyncio
import io
import os
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from ctypes.util import find_library
from functools import cache

import huggingface_hub
import huggingface_hub.constants
import numpy as np
from aiohttp import web
from aiohttp.test_utils import TestServer

from brui.speech import create_voice
from brui.speech.audio import RATE
from brui.speech.formats import decode, encode
from tests.support import require

STEADY_VOICE = """
import functools
from brui.speech import piper
piper.SynthesisConfig = functools.partial(piper.SynthesisConfig, noise_scale=0, noise_w_scale=0)
"""
"""What the `steady_voice` fixture does, for another process."""


def require_model(repository, file):
    cached = isinstance(huggingface_hub.try_to_load_from_cache(repository, file), str)
    require(cached or os.environ.get("CI"), f"{repository} is not downloaded (CI=true downloads it)")


def require_whisper():
    require_model("openai/whisper-base", "config.json")


def require_piper():
    require_model("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")


@cache
def say(text):
    """Natural speech from Piper, at 16 kHz."""
    require_piper()

    async def speak():
        return np.concatenate([piece async for piece in create_voice().speak(text, RATE)])

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, speak()).result()


@cache
def robot(text, language="en"):
    """Speech from eSpeak: always the same, and in any language."""
    require(shutil.which("espeak-ng"), "espeak-ng is not installed")
    wav = subprocess.check_output(["espeak-ng", "-v", language, "-s", "140", "--stdout", text])
    return decode(io.BytesIO(wav), max_s=600)


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def join(*parts):
    """A number stands for that many seconds of silence."""
    return np.concatenate([silence(part) if isinstance(part, int | float) else part for part in parts])


def noise(kind, seconds, level=0.03):
    count = int(seconds * RATE)
    white = np.random.default_rng(1).normal(size=count)
    at = np.arange(count)
    sound = {
        "white": white,
        "pink": np.fft.irfft(np.fft.rfft(white) / np.sqrt(np.arange(1, count // 2 + 2)), count),
        "hum": sum(np.sin(2 * np.pi * 50 * n * at / RATE) / n for n in range(1, 8)),
        "tone": np.sin(2 * np.pi * 440 * at / RATE),
        "clicks": white * np.exp(-(at % (RATE // 3)) / 40),
    }[kind]
    return (sound / sound.std() * level).clip(-1, 1).astype(np.float32)


def words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def write(path, audio):
    path.write_bytes(encode([audio], RATE))
    return path


@asynccontextmanager
async def endpoint(*answers):
    """Answers in order, then "segment N". An answer is a text, a response or an async function that gives one.

    `server.url` is its address, and `server.requests` holds each request's fields and headers.
    """
    script = list(answers)

    async def handle(request):
        is_json = request.content_type == "application/json"
        form = await request.json() if is_json else await request.post()
        fields = {name: value.file.read() if hasattr(value, "file") else value for name, value in form.items()}
        lists = {name: form.getall(name) for name in fields if name.endswith("[]")}
        server.requests.append({**fields, **lists, "headers": request.headers})
        answer = script.pop(0) if script else f"segment {len(server.requests)}"
        answer = await answer() if callable(answer) else answer
        return web.json_response({"text": answer}) if isinstance(answer, str) else answer

    app = web.Application(client_max_size=2**26)
    app.router.add_post("/audio", handle)
    app.router.add_post("/inference", handle)
    server = TestServer(app)
    server.requests = []
    async with server:
        server.url = str(server.make_url("/audio"))
        yield server


@contextmanager
def sound_server(folder):
    """A PulseAudio daemon at 48 kHz whose microphone hears its speaker.

    Yields its process. Programs that are started with `process.environment` use it.
    """
    present = shutil.which("pulseaudio") and shutil.which("paplay") and find_library("portaudio")
    require(present, "needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }\n")
    environment = os.environ | {
        "HOME": str(folder),
        "XDG_RUNTIME_DIR": str(folder),
        "PULSE_SERVER": f"unix:{folder}/pulse.sock",
        "HF_HOME": huggingface_hub.constants.HF_HOME,
    }
    command = [
        *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"),
        *("-L", "module-null-sink sink_name=room rate=48000 channels=2 norewinds=1"),
        *("-L", f"module-native-protocol-unix socket={folder}/pulse.sock auth-anonymous=1"),
    ]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            while not (folder / "pulse.sock").exists():
                assert process.poll() is None, "PulseAudio did not start"
                time.sleep(0.02)
            process.environment = environment
            yield process
        finally:
            process.kill()
