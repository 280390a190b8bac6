import json
from types import SimpleNamespace

import pytest

import brui
from tests.inference.dialects import STREAMS


@pytest.fixture(params=STREAMS)
def api(request):
    return request.param


@pytest.fixture
def lamps(chat_server):
    """An application with one action, on the scripted server."""
    lit = []

    def light(room: str):
        "Turn on the light in a room."
        lit.append(room)

    def setup(api="chat", functions=(light,), config=None, **inference):
        return brui.Setup(
            {"inference": {**chat_server.inference, "api": api, **inference}, **(config or {})}, functions
        )

    def sent(number=-1):
        return json.dumps(chat_server.bodies[number], ensure_ascii=False)

    return SimpleNamespace(lit=lit, setup=setup, sent=sent)
