"""The tracker of examples/fastapi_app.py, as its users reach it."""

import runpy

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.server.servers import REPOSITORY
from tests.syrinx.harness import open_socket, said

EXAMPLE = REPOSITORY / "examples/fastapi_app.py"


@pytest.fixture
def tracker(servers, monkeypatch):
    async def start(*answers):
        model = ScriptedModel(*answers)
        monkeypatch.setattr(brui, "Setup", lambda *given: brui.Runtime(*given, model=model))
        example = runpy.run_path(EXAMPLE)
        http = await servers.serve(example["app"])
        url = f"ws://127.0.0.1:{http.base_url.port}/assistant/ws"
        assert await (await open_socket(servers, url, None, ready=False)).closed() == 4401

        async def sign_in(name):
            http.cookies.clear()
            await http.post("/session", json={"name": name, "password": example["PASSWORD"]})
            return await open_socket(servers, url, {"Cookie": f"session={http.cookies['session']}"})

        return http, sign_in, model

    return start


async def test_the_assistant_has_each_users_own_rights(tracker):
    delete = call("delete_task", task_id=1)
    http, sign_in, model = await tracker(call("add_task", title="Order toner"), delete, delete)
    assert "brui-sidebar" in (await http.get("/")).text
    assert said(await (await sign_in("cleo")).ask("Add it")) == "Added Order toner as task 1."
    assert (await http.get("/tasks")).json()[0]["author"] == "cleo"
    for name, reply in (("ben", "Only its author or an admin may delete a task."), ("ann", "Deleted Order toner.")):
        socket = await sign_in(name)
        assert said(await socket.ask("Delete it")).endswith("?")
        assert said(await socket.ask("yes")).endswith(reply)
    assert (await http.get("/tasks")).json() == []
    offered = [{tool["function"]["name"] for tool in request.tools} for request in model.requests]
    assert ["clear_closed_tasks" in names for names in offered] == [False, False, True]
    assert not {"sign_in", "sign_out"} & offered[-1]


async def test_after_a_sign_out_nothing_runs(tracker):
    http, sign_in, model = await tracker(call("add_task", title="Order toner"))
    assert (await http.post("/session", json={"name": "ann", "password": "guess"})).status_code == 401
    socket = await sign_in("ben")
    await http.delete("/session")
    await socket.send("text", text="Add it")
    assert (await socket.closed(), model.requests) == (4401, [])


def test_the_assistant_is_short():
    assistant = EXAMPLE.read_text().partition("# The assistant")[2].partition("if __name__")[0]
    assert len(assistant.strip().splitlines()) <= 25
