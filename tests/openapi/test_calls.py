"""Calls over the network."""

import asyncio
import json
import socket
import zlib

import pytest
from aiohttp import web

import brui
from brui.testing import call
from tests.openapi.apis import Service, approved, document, json_body, parameter, setup
from tests.support import until

OK = {"responses": {}}
TOKEN = "token-0123456789"
NOTES = document(
    {
        "/notes": {"get": {"operationId": "list"}, "post": {"operationId": "add", **json_body({"type": "object"})}},
        "/notes/all": {"delete": {"operationId": "wipe"}},
        "/notes/{id}": {"get": {"operationId": "show"}, "delete": {"operationId": "remove"}},
        "/notes/{id}/history": {"delete": {"operationId": "purge"}},
    },
    servers=[{"url": "https://elsewhere.example/v2"}],
)


def notes(service, *answers, headers=None, **config):
    return setup(brui.openapi(NOTES, base_url=f"{service.url}/v1/", headers=headers), *answers, **config)


async def sent(service, operation, arguments, version="3.1.0", **more):
    run = setup(brui.openapi(document({"/x": {"post": operation}}, version, **more), base_url=service.url))
    assert (await approved(run, "post_x", arguments)).status == "done"
    return service.requests[-1].rel_url.raw_query_string, service.bodies[-1]


async def test_a_write_asks_first_and_goes_out_once_with_its_id(service):
    run = notes(service, call("add", body={"text": "tea"}), "Added.")
    asked = await run("Add tea")
    assert (asked.status, service.requests) == ("suspended", [])
    [action] = (await run.resume(asked.run_id, True)).actions
    [request] = service.requests
    assert (request.method, request.path, json.loads(service.bodies[0])) == ("POST", "/v1/notes", {"text": "tea"})
    assert (request.headers["Idempotency-Key"], action.result) == (action.id, {"id": 7})


@pytest.mark.parametrize(
    ("written", "value", "query"),
    [
        ({}, "a&b=c #d", "q=a%26b%3Dc%20%23d"),
        ({"schema": {}}, True, "q=true"),
        ({"schema": {}}, 3.0, "q=3"),
        ({"schema": {}}, None, ""),
        ({"schema": {}}, [1, 2], "q=1&q=2"),
        ({"schema": {}, "explode": False}, [1, 2], "q=1,2"),
        ({"schema": {}, "style": "pipeDelimited"}, [1, 2], "q=1%7C2"),
        ({"schema": {}}, {"a": 1}, "a=1"),
        ({"schema": {}, "style": "deepObject"}, {"a": {"b": 1}}, "q%5Ba%5D%5Bb%5D=1"),
        ({"content": {"application/json": {}}}, {"a": 1}, "q=%7B%22a%22%3A1%7D"),
    ],
)
async def test_query_styles(service, written, value, query):
    assert await sent(service, {"parameters": [parameter("q") | written]}, {"q": value}) == (query, b"")


async def test_swagger_parameters_and_bodies(service):
    ids = {"name": "ids", "in": "query", "type": "array", "items": {"type": "integer"}}
    form = {"parameters": [ids, {"name": "text", "in": "formData", "type": "string", "required": True}]}
    assert await sent(service, form, {"ids": [1, 2], "text": "a b"}, "2.0") == ("ids=1,2", b"text=a+b")
    body = {"parameters": [{"name": "note", "in": "body", "schema": {"$ref": "#/definitions/Note"}}]}
    definitions = {"Note": {"properties": {"text": {"type": "string"}}}}
    assert await sent(service, body, {"text": "a"}, "2.0", definitions=definitions) == ("", b'{"text":"a"}')


async def test_a_body_without_named_properties_is_sent_unwrapped(service):
    assert await sent(service, json_body({"type": "array"}), {"body": [1]}) == ("", b"[1]")
    assert await sent(service, {"requestBody": {"content": {"text/csv": {}}}}, {"body": "a,b"}) == ("", b"a,b")
    assert service.requests[-1].content_type == "text/csv"


async def test_a_path_value_stays_in_its_place(service):
    run = notes(service)
    await approved(run, "show", {"id": "a/b?c#d %2e é"})
    assert service.requests.pop().raw_path == "/v1/notes/a%2Fb%3Fc%23d%20%252e%20%C3%A9"
    for value in ("..", ".", "../admin", "a\\..\\b", "..;", "", "/", "all", "1/history"):
        assert (await approved(run, "remove", {"id": value})).status == "failed"
    assert service.requests == []


async def test_credentials_are_each_users_and_go_nowhere_else(service, tmp_path):
    async def echo(request):
        return web.json_response({"you": request.headers["Authorization"], "team": request.headers["X-Team"]})

    def signed_in(context):
        return {"Authorization": f"Bearer {context.deps}", "X-Team": "the-blue-team"}

    service.handler = echo
    async with notes(service, call("list"), "None.", headers=signed_in, store=f"sqlite:///{tmp_path}/runs.db") as run:
        result = await run("List", {"subject": "ann", "deps": TOKEN})
        await approved(run, "list", {}, {"deps": "another-0123456789"})
    assert [each.headers["Authorization"][7:] for each in service.requests] == [TOKEN, "another-0123456789"]
    assert result.actions[0].result == {"you": "[hidden]", "team": "the-blue-team"}
    assert TOKEN not in f"{result} {run.config}"
    assert not any(TOKEN.encode() in file.read_bytes() for file in tmp_path.iterdir())


async def test_a_key_that_the_document_wants_in_the_query_goes_there(service):
    keys = {"key": {"type": "apiKey", "in": "query", "name": "appId"}}
    source = document({"/x": {"get": OK}}, "2.0", securityDefinitions=keys)
    await approved(setup(brui.openapi(source, base_url=service.url, headers={"appid": TOKEN})), "get_x", {})
    assert (service.requests[0].query_string, "appid" in service.requests[0].headers) == (f"appId={TOKEN}", False)


async def test_a_failing_headers_function_sends_nothing_and_leaks_nothing(service):
    def broken(context):
        raise ConnectionResetError(TOKEN)

    action = await approved(notes(service, headers=broken), "wipe", {})
    assert (action.status, service.requests, TOKEN in action.error) == ("failed", [], False)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"detail": "Not yours."}, "Not yours."),
        ({"detail": [{"loc": ["body", "due"], "msg": "Too early", "input": "x"}]}, "due: Too early"),
        ({"title": "Invalid", "detail": "No seats.", "errors": {"row": ["Full"]}}, "No seats.; row: Full"),
        ({"error": {"code": 5, "message": "No card."}}, "No card."),
        ({"title": ["Required."], "due": ["Too early."]}, "title: Required.; due: Too early."),
        ({"message": f"Wrong key {TOKEN}"}, "Wrong key [hidden]"),
        ("<html>Forbidden</html>", "The service answered HTTP 403 Forbidden."),
    ],
)
async def test_a_4xx_is_a_failure_with_the_apis_reason(service, content, reason):
    service.answers(403, content)
    action = await approved(notes(service, headers={"X-Api-Key": TOKEN}), "wipe", {})
    assert (action.status, action.reason) == ("failed", reason)


async def test_a_short_key_in_an_error_and_a_long_one_of_any_name_are_hidden(service):
    service.answers(401, {"detail": f"No pin 4711 for {TOKEN}0123."})
    run = notes(service, headers={"Cookie": "a=1; pin=4711", "X-Shop": f"{TOKEN}0123"})
    assert (await approved(run, "list", {})).reason == "No pin [hidden] for [hidden]."


@pytest.mark.parametrize(("status", "of_a_write"), [(500, "unknown"), (303, "unknown"), (307, "failed")])
async def test_a_5xx_or_a_redirect_is_never_done(service, status, of_a_write):
    service.answers(status, headers={"Location": "/v1/elsewhere"})
    run = notes(service)
    assert [(await approved(run, name, {})).status for name in ("list", "wipe")] == ["failed", of_a_write]
    assert len(service.requests) == 2


async def test_a_broken_connection_is_unknown_and_nothing_is_sent_again(service):
    async def hang_up(request):
        request.transport.close()
        return web.Response()

    run = notes(service)
    await approved(run, "list", {})  # HTTP clients repeat requests on a connection that has been used
    service.handler = hang_up
    assert [(await approved(run, name, {})).status for name in ("wipe", "list")] == ["unknown", "failed"]
    assert len(service.requests) == 3


async def test_a_refused_connection_is_a_plain_failure():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        run = setup(brui.openapi(NOTES, base_url=f"http://127.0.0.1:{held.getsockname()[1]}"))
        assert (await approved(run, "wipe", {})).status == "failed"


async def test_a_slow_write_is_unknown_until_its_answer_comes(service):
    release = asyncio.Event()

    async def slow(request):
        await release.wait()
        return web.Response(status=204)

    async def is_done():
        return (await run.get("late")).actions[0].status == "done"

    service.handler = slow
    run = notes(service, actions=[{"name": name, "timeoutMs": 50} for name in ("wipe", "list")])
    assert (await approved(run, "list", {})).status == "failed"
    assert (await approved(run, "wipe", {}, {"run_id": "late"})).status == "unknown"
    release.set()
    await until(is_done)


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ({"status": 204}, None),
        ({"body": "blå".encode("latin-1"), "content_type": "text/plain", "charset": "latin-1"}, "blå"),
        ({"body": b"{oops", "content_type": "application/json"}, "{oops"),
        ({"body": b"\x89PNG\0", "content_type": "image/png"}, "[image/png, which is not text]"),
    ],
)
async def test_the_result_is_the_json_or_the_text(service, answer, result):
    service.answers(**answer)
    assert (await approved(notes(service), "list", {})).result == result


async def test_an_answer_is_bounded_also_when_it_is_compressed(service):
    service.answers(body=zlib.compress(b"x" * 2**24), headers={"Content-Encoding": "deflate"})
    result = (await approved(notes(service), "list", {})).result
    assert result.startswith("[Only the first 1 MiB") and len(result) < 2**20 + 100


async def test_an_operation_undoes_another_with_the_new_records_id_and_a_key_of_its_own(service):
    paths = {"/boards/{id}/cards": {"post": {"operationId": "add"}}, "/cards/{id}": {"delete": {"operationId": "drop"}}}
    actions = [{"name": "add", "confirm": False, "undo": "drop", "message": "Card {result.id} is on {id}."}]
    run = setup(brui.openapi(document(paths), base_url=service.url), actions=actions)
    added = await run.call("add", {"id": "b1"})
    assert (added.content, (await run.undo(added.run_id)).success) == ("Card 7 is on b1.", True)
    assert [each.path for each in service.requests] == ["/boards/b1/cards", "/cards/7"]
    assert len({each.headers["Idempotency-Key"] for each in service.requests}) == 2
    service.answers(204)  # now nothing says which card it is, and the board's id must not stand in
    added = await run.call("add", {"id": "b1"})
    assert ((await run.undo(added.run_id)).success, len(service.requests)) == (False, 3)


def test_a_write_cannot_be_a_preview(service):
    with pytest.raises(brui.ConfigError, match="would run 'wipe' unasked"):
        notes(service, actions=[{"name": "remove", "preview": "wipe"}])


async def test_a_fetched_document_gives_the_base_path_but_never_the_host(service):
    service.answers(content=NOTES)
    headers = {"Authorization": TOKEN}
    operations = await asyncio.to_thread(brui.openapi, f"{service.url}/docs/api.json", headers=headers)
    await approved(setup(operations), "list", {})
    assert [(each.path, each.headers["Authorization"]) for each in service.requests] == [
        *(("/docs/api.json", TOKEN), ("/v2/notes", TOKEN))
    ]
    async with Service() as api:
        await asyncio.to_thread(brui.openapi, service.url, base_url=api.url, headers=headers)
    assert "Authorization" not in service.requests[-1].headers
    service.answers(302, headers={"Location": "/sign-in"})
    with pytest.raises(brui.ConfigError, match="HTTP 302"):
        await asyncio.to_thread(brui.openapi, service.url)


async def test_info_mode_uses_only_operations_that_are_marked_read_only(service):
    run = notes(service, call("show", id="1"), call("list"), "Seven.", actions=[{"name": "list", "readOnly": True}])
    info = {"interaction_mode": "Info"}
    assert [tool["function"]["name"] for tool in await run.tools(info)] == ["list"]
    assert ((await run("Show it", info)).actions, service.requests) == ([], [])
    assert ((await run("Which?", info)).content, len(service.requests)) == ("Seven.", 1)
