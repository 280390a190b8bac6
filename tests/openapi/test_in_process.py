"""A FastAPI application, called without a socket."""

import asyncio
from contextlib import asynccontextmanager
from typing import Annotated

import pytest
from fastapi import APIRouter, BackgroundTasks, Body, Depends, FastAPI, Form, Header, HTTPException, Request, UploadFile
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import StreamingResponse

import brui
from brui.sources.openapi import in_process
from brui.testing import ScriptedModel
from tests.openapi.apis import approved, setup


@pytest.fixture
def app():
    return FastAPI()


async def test_its_own_checks_and_middleware_run(app):
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["shop.example"])

    @app.middleware("http")
    async def passing_on(request, call_next):
        return await call_next(request)

    @app.delete("/orders/{order_id}")
    def cancel_order(order_id: int, x_team: Annotated[str, Header()]):
        if x_team != "sales":
            raise HTTPException(403, "Only sales may cancel.")
        return {"cancelled": order_id}

    async def team(context):
        return {"X-Team": context.deps}

    run = setup(brui.openapi(app, base_url="https://shop.example", headers=team))
    assert "Cancel Order (Order Id: 4)" in (await run.call("cancel_order", {"order_id": 4})).content
    refused, done = [await approved(run, "cancel_order", {"order_id": 4}, {"deps": each}) for each in ("ops", "sales")]
    assert (refused.status, refused.reason, done.result) == ("failed", "Only sales may cancel.", {"cancelled": 4})


async def test_a_slash_reaches_no_hidden_route(app):
    router = APIRouter(prefix="/v1")
    router.get("/items/{name}/secret", include_in_schema=False)(lambda name: "secret")
    router.get("/items/{name}", operation_id="item")(lambda name: name)
    router.get("/files/{name:path}", operation_id="file")(lambda name: name)
    app.include_router(router)
    run = setup(brui.openapi(app))
    assert (await approved(run, "item", {"name": "a/secret"})).status == "failed"
    assert (await approved(run, "item", {"name": "a?b %2F"})).result == "a?b %2F"
    assert (await approved(run, "file", {"name": "a/b.txt"})).result == "a/b.txt"


async def test_forms_and_files(app):
    @app.post("/files")
    async def upload(file: UploadFile, tags: Annotated[list[str], Form()]):
        return [file.filename, (await file.read()).decode(), tags]

    arguments = {"file": "blå\r\n", "file_name": "../a.csv", "tags": ["x", "y"]}
    assert (await approved(setup(brui.openapi(app)), "upload", arguments)).result == ["a.csv", "blå\r\n", ["x", "y"]]


async def test_an_exception_in_a_write_or_in_its_commit_is_unknown(app):
    async def transaction():
        yield
        raise OSError("disk full")

    app.post("/a", operation_id="raises")(lambda: 1 / 0)
    app.post("/b", operation_id="commits", dependencies=[Depends(transaction)])(lambda: "saved")
    app.get("/c", operation_id="reads")(lambda: 1 / 0)
    run = setup(brui.openapi(app))
    statuses = [(await approved(run, name, {})).status for name in ("raises", "commits", "reads")]
    assert statuses == ["unknown", "unknown", "failed"]


async def test_a_background_task_does_not_hold_up_the_reply(app, monkeypatch):
    monkeypatch.setattr(in_process, "CLEAN_UP_WAIT_S", 0)
    release, finished = asyncio.Event(), asyncio.Event()

    async def mail():
        await release.wait()
        finished.set()

    @app.post("/invitations")
    def invite(background: BackgroundTasks):
        background.add_task(mail)

    assert (await approved(setup(brui.openapi(app)), "invite", {})).status == "done"
    release.set()
    await finished.wait()


async def test_an_endless_answer_is_cut(app):
    @app.get("/feed")
    async def feed():
        async def lines():
            while True:
                yield b"x" * 100_000

        return StreamingResponse(lines(), media_type="text/plain")

    assert len((await approved(setup(brui.openapi(app)), "feed", {})).result) < 2**20 + 100


async def test_routes_get_the_lifespans_state_and_later_ones_are_in_the_apps_docs():
    @asynccontextmanager
    async def lifespan(app):
        yield {"database": "open"}

    app = FastAPI(lifespan=lifespan)

    @app.get("/database")
    def database(request: Request):
        return request.state.database

    run = setup(brui.openapi(app))
    app.get("/later")(lambda: None)
    async with app.router.lifespan_context(app):
        assert (await approved(run, "database", {})).result == "open"
    assert "/later" in app.openapi()["paths"]


def with_actions(app, *actions):
    return brui.Setup({"actions": list(actions)}, brui.openapi(app), model=ScriptedModel())


async def test_a_records_own_status_or_error_is_no_failure(app):
    @app.patch("/builds/{id}")
    def note(id: int, note: Annotated[str, Body(embed=True)]):
        return {"id": id, "status": "failed", "error": "It does not compile.", "note": note if id == 1 else ""}

    @app.post("/incidents")
    def report(error: Annotated[str, Body(embed=True)]):
        return {"id": 1, "error": error or "The text is missing."}

    run = with_actions(app)
    calls = [
        *(("note", {"id": id, "note": "Mine"}) for id in (1, 2)),
        *(("report", {"error": e}) for e in ("Full", "")),
    ]
    steps = [await approved(run, *each) for each in calls]
    assert [step.status for step in steps] == ["done", "failed", "done", "failed"]
    assert steps[0].result["note"] == "Mine"


@pytest.mark.parametrize(("tool", "arguments", "expected"), [("add", {}, [9]), ("copy", {"task_id": 4}, [])])
async def test_an_undo_deletes_the_new_record_and_never_the_original(app, tool, arguments, expected):
    deleted = []
    app.post("/tasks", operation_id="add")(lambda: {"data": {"id": 9}})
    app.post("/tasks/{task_id}/copy", operation_id="copy")(lambda task_id: {"id": 9})
    app.delete("/tasks/{task_id}", operation_id="delete")(lambda task_id: deleted.append(int(task_id)))
    run = with_actions(app, {"name": tool, "confirm": False, "undo": "delete"})
    undone = await run.undo((await run.call(tool, arguments)).run_id)
    assert (deleted, undone.status) == (expected, "done" if expected else "failed")


def test_an_update_cannot_be_its_own_undo(app):
    app.patch("/tasks/{task_id}", operation_id="rename")(lambda task_id, title: None)
    with pytest.raises(brui.ConfigError, match="the same values again"):
        with_actions(app, {"name": "rename", "undo": "rename"})


async def test_a_reason_of_bruis_own_is_in_the_users_language(app):
    app.get("/tasks", operation_id="tasks")(lambda: StreamingResponse(iter(()), 503))
    result = await with_actions(app).call("tasks", {}, {"locale": "de"})
    assert result.actions[0].reason == "Der Dienst hat mit HTTP 503 Service Unavailable geantwortet."
