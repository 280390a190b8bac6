import runpy

import brui
from brui.testing import ScriptedModel, call
from tests.server.servers import REPOSITORY
from tests.syrinx.harness import open_socket, said


async def test_in_fastapi_each_signed_in_user_has_their_own_list(servers, monkeypatch):
    model = ScriptedModel(call("add_task", title="buy tea"), call("add_task", title="call Ann"))
    monkeypatch.setattr(brui, "Setup", lambda *given: brui.Runtime(*given, model=model))
    http = await servers.serve(runpy.run_path(REPOSITORY / "examples/fastapi_app.py")["app"])
    url = f"ws://127.0.0.1:{http.base_url.port}/assistant/ws"
    assert await (await open_socket(servers, url, None, ready=False)).closed() == 4401
    for title in ("buy tea", "call Ann"):
        http.cookies.clear()
        assert "<brui-sidebar>" in (await http.get("/")).text
        socket = await open_socket(servers, url, {"Cookie": f"session={http.cookies['session']}"})
        assert said(await socket.ask("Add it")) == f"Added {title}."
        assert (await http.get("/tasks")).json() == [title]
    assert (await http.get("/assistant/brui.js")).status_code == 200
