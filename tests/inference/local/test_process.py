"""The embedded model's process, on the smallest model that brui converts."""

import asyncio
import logging
import os
from contextlib import aclosing

import psutil
import pytest

from brui import ModelError
from brui.events import Text
from brui.inference import Completion, ModelRequest
from brui.inference.local import LocalModel
from brui.inference.local.files import converted_path
from tests.support import require

pytestmark = pytest.mark.model

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STORY = ModelRequest([{"role": "user", "content": "Write a very long story."}], options={"max_tokens": 3000})


@pytest.fixture
async def model():
    require(os.environ.get("CI") or converted_path(SMALL).exists(), f"the model {SMALL}")
    async with aclosing(LocalModel(SMALL)) as started:
        yield started


def processes():
    return [child for child in psutil.Process().children() if SMALL in child.cmdline()]


async def greet(model, tools=()):
    request = ModelRequest([{"role": "user", "content": "Hi"}], tools, {"max_tokens": 3})
    return [event async for event in model.stream(request)][-1]


async def test_answers_errors_logs_and_cancellation_cross_the_process_boundary(model, caplog):
    async with aclosing(model.stream(STORY)) as story:
        assert isinstance(await anext(story), Text)
    [process] = processes()
    with pytest.raises(ModelError, match="no user message") as raised:
        await anext(model.stream(ModelRequest([])))
    assert raised.value.status == 400
    with caplog.at_level(logging.DEBUG, "brui.local"):
        await greet(model, [{"type": "function", "function": {"name": "wave"}}])
    assert "calls" in caplog.text
    assert processes() == [process]
    await model.aclose()
    assert not processes()


async def test_a_crash_fails_all_who_wait_and_the_next_request_starts_anew(model):
    async with aclosing(model.stream(STORY)) as story:
        await anext(story)
        waiting = asyncio.create_task(greet(model))
        await asyncio.sleep(0)
        processes()[0].kill()
        with pytest.raises(ModelError, match="process ended"):
            await waiting
        with pytest.raises(ModelError, match="process ended"):
            [event async for event in story]
    assert (await greet(model)).text


async def test_closing_lets_an_open_request_finish(model):
    waiting = asyncio.create_task(greet(model))
    await asyncio.sleep(0)
    await model.aclose()
    assert isinstance(await waiting, Completion)
