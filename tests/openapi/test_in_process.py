"""A FastAPI application, called without a socket."""

import asyncio
from contextlib import asynccontextmanager
from typing import Annotated

import pytest
from fastapi import APIRouter, BackgroundTasks, Depends, FastAPI, Form, Header, HTTPException, Request, UploadFile
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import StreamingResponse

import brui
from brui.sources.openapi import in_process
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
