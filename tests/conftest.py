import os
import signal
from functools import partial

import pytest
from hypothesis import settings

from brui.hub import prepare_hub
from tests.chat_server import ChatServer
from tests.postgres import Postgres, find_programs
from tests.support import require

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
prepare_hub()

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("brui", derandomize=True, database=None, deadline=None)
settings.load_profile("brui")


@pytest.fixture(autouse=True)
def steady_voice(request, monkeypatch):
    """Piper varies its speech at random, so Whisper would now and then hear another word."""
    if request.node.get_closest_marker("model"):
        from brui.speech import piper

        monkeypatch.setattr(piper, "SynthesisConfig", partial(piper.SynthesisConfig, noise_scale=0, noise_w_scale=0))


@pytest.fixture
async def chat_server():
    server = ChatServer()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture(scope="session")
def postgres():
    require(find_programs(), "PostgreSQL is not installed (Debian: apt-get install postgresql)")
    with Postgres(syncs=False) as server:
        yield server


def store_url(kind, request):
    if kind == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{request.getfixturevalue('tmp_path')}/runs.db" if kind == "sqlite" else None


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request):
    return store_url(request.param, request)


@pytest.fixture(params=["sqlite", "postgres"])
def shared_store(request):
    return store_url(request.param, request)
