import asyncio
import os
from contextlib import aclosing

import psutil
import pytest

from brui import ModelError
from brui.events import Text
from brui.inference import Completion, ModelRequest
from brui_server.proxy.model_process import ModelProcess
from tests.server.servers import REPOSITORY
from tests.support import until


class Obedient:
    """Runs in the child, and does what the request's options say."""

    def __init__(self, name):
        self.cancelled = 0

    async def stream(self, request):
        print("noise on standard output")
        yield Text(str(os.getpid()))
        match request.options["do"]:
            case "crash":
                os._exit(1)
            case "refuse":
                raise ModelError("Too long.", status=400)
            case "fail":
                raise RuntimeError("a private detail")
            case "wait":
                try:
                    await asyncio.Event().wait()
                finally:
                    self.cancelled += 1
        yield Completion(f"{self.cancelled} cancelled")


@pytest.fixture
async def model(tmp_path, monkeypatch):
    (package := tmp_path / "obedient-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: obedient\nVersion: 1\n")
    (package / "entry_points.txt").write_text(
        "[brui.providers]\nobedient = tests.server.test_proxy_model_process:Obedient\n"
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(REPOSITORY)]))
    async with aclosing(ModelProcess("obedient", "tiny")) as started:
        yield started


async def events(model, do):
    return [event async for event in model.stream(ModelRequest([], options={"do": do}))]


async def test_answers_errors_and_cancellation_cross_the_process_boundary(model):
    async with aclosing(model.stream(ModelRequest([], options={"do": "wait"}))) as waiting:
        pid = await anext(waiting)
        assert await events(model, "answer") == [pid, Completion("0 cancelled")]
    with pytest.raises(ModelError, match="Too long") as raised:
        await events(model, "refuse")
    assert raised.value.status == 400
    with pytest.raises(ModelError, match="log has the cause"):
        await events(model, "fail")
    assert await events(model, "answer") == [pid, Completion("1 cancelled")]
    await model.aclose()
    await until(lambda: not psutil.pid_exists(int(pid.text)))


async def test_a_crash_fails_all_who_wait_and_the_next_request_starts_anew(model):
    outcomes = await asyncio.gather(events(model, "wait"), events(model, "crash"), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [ModelError, ModelError]
    assert (await events(model, "answer"))[-1] == Completion("0 cancelled")
