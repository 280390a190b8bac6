"""Outside tools as servers really offer them, from the SDK's low-level server on streamable HTTP."""

import asyncio
import socket
import threading

import pytest
import uvicorn
from mcp import types
from mcp.server import Server
from starlette.responses import JSONResponse, Response

import brui
from brui.testing import ScriptedModel
from tests.runtime.shop import statuses, tool
from tests.support import until

READ_ONLY = types.ToolAnnotations(read_only_hint=True)


def offered(name, schema=(), **fields):
    return types.Tool(name=name, input_schema={"type": "object", **dict(schema)}, **fields)


class Service:
    """Runs in a thread, because `Setup` waits for it. It lists one tool a page."""

    def __init__(self):
        self.tools = [offered("act")]
        self.content = [types.TextContent(text="ok")]
        self.calls = []
        self.refusal = None
        self.stand_in = None
        """Given a request's method and headers, it may give an application that answers in the server's place."""
        self.has_sessions = self.saw_session = False
        self.release = threading.Event()
        self.release.set()
        self.port = 0
        self.start()

    def start(self):
        server = Server("service", on_list_tools=self._list, on_call_tool=self._call)
        self._app = server.streamable_http_app()
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(self._serve, log_config=None, interface="asgi3", timeout_graceful_shutdown=0.1)
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]])
        self._thread.start()

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()

    def setup(self, functions=(), server=(), **config):
        entry = {"url": f"http://127.0.0.1:{self.port}/mcp", "headers": {"X-Key": "hunter2"}, **dict(server)}
        return brui.Setup({"mcp": {"service": entry}, **config}, functions, model=ScriptedModel())

    async def _serve(self, scope, receive, send):
        app, headers = self._app, dict(scope.get("headers", ()))
        self.saw_session |= b"mcp-session-id" in headers
        if scope["type"] == "http" and (self.refusal or headers[b"x-key"] != b"hunter2"):
            app = Response(status_code=self.refusal or 401)
        elif self.has_sessions and headers.get(b"mcp-method") == b"server/discover":
            app = JSONResponse({}, 403)  # so the client falls back to the older protocol
        elif self.stand_in:
            app = self.stand_in(scope.get("method"), headers) or app
        await app(scope, receive, send)

    async def _list(self, _context, params):
        at = int((params and params.cursor) or 0)
        return types.ListToolsResult(tools=[self.tools[at]], next_cursor=str(at + 1) if self.tools[at + 1 :] else None)

    async def _call(self, _context, params):
        self.calls.append((params.name, params.arguments))
        await until(self.release.is_set)
        return types.CallToolResult(content=self.content)


@pytest.fixture
def service():
    service = Service()
    yield service
    service.release.set()
    service.stop()


UNASKED = {"confirm": False}


async def test_every_page_and_every_name_leads_to_its_own_tool(service):
    names = ["a.b", "a_b", "a/b", "søk", "x" * 70 + "1", "x" * 70 + "2"]
    service.tools = [offered(name, {"properties": {"arguments": {"type": "string"}}}) for name in names]
    async with service.setup(server=UNASKED) as run:
        own = [each.function.name for each in run.config.tools]
        for name in own:
            assert (await run.call(name, {"arguments": "all"})).success
    assert (own[1], own[3]) == ("a_b", "s_k")
    assert service.calls == [(name, {"arguments": "all"}) for name in names]


async def test_a_broken_schema_costs_only_its_own_tool(service, caplog):
    service.tools += [offered("odd", {"properties": {"a": {"$ref": "#/missing"}}})]
    async with service.setup() as run:
        assert [each.function.name for each in run.config.tools] == ["act"]
    assert "'odd' cannot be checked" in caplog.text
    with pytest.raises(brui.ConfigError, match=r"mcp\.service\.tools: the arguments of 'odd'"):
        service.setup(server={"tools": ["odd"]})


def test_a_tool_never_joins_the_applications_own_of_that_name(service):
    own = {"tools": [tool("act")], "actions": [{"name": "mine"}], "decisions": [{"tool": "act", "actions": ["mine"]}]}
    with pytest.raises(brui.ConfigError, match=r"'act' is taken.*prefix"):
        service.setup({"mine": dict}, **own)


@pytest.mark.parametrize(
    ("mark", "server", "action", "asks", "read_only"),
    [
        (None, {}, {}, True, False),
        (READ_ONLY, {}, {}, False, True),
        (READ_ONLY, {"confirm": True}, {}, True, False),
        (READ_ONLY, {}, {"readOnly": False}, True, False),
        (None, {}, {"readOnly": True}, False, True),
        (None, UNASKED, {"confirm": True}, True, False),
    ],
)
async def test_the_configuration_outranks_a_servers_marks(service, mark, server, action, asks, read_only):
    service.tools = [offered("act", annotations=mark)]
    async with service.setup(server=server, actions=[{"name": "act", **action}]) as run:
        result = await run.call("act", {})
    assert (result.status == "suspended", run.config.actions[0].read_only) == (asks, read_only)


async def test_one_tool_undoes_another(service):
    service.tools += [offered("revert")]
    async with service.setup(server=UNASKED, actions=[{"name": "act", "undo": "revert"}]) as run:
        assert (await run.undo((await run.call("act", {"id": 1})).run_id)).success
    assert service.calls == [("act", {"id": 1}), ("revert", {"id": 1})]


async def test_results_that_are_large_or_not_plain_text(service):
    service.has_sessions = True
    service.content = [
        types.EmbeddedResource(resource=types.TextResourceContents(uri="file:///a", text="a" * 2**21)),
        types.ResourceLink(name="Report", uri="file:///report.pdf"),
        types.ImageContent(data="AAAA", mime_type="image/png"),
    ]
    async with service.setup(server=UNASKED) as run:
        first, *rest = (await run.call("act", {})).actions[0].result.splitlines()
    assert (len(first), rest) == (2**21, ["Report: file:///report.pdf", "[image]"])


@pytest.mark.parametrize("has_sessions", [False, True])
async def test_a_server_that_is_down_fails_the_action_and_one_that_is_back_runs_it(service, has_sessions):
    service.has_sessions = has_sessions
    async with service.setup(server=UNASKED) as run:
        service.stop()
        down = await run.call("act", {"n": 1})
        service.start()
        back = await run.call("act", {"n": 2})
    assert (statuses(down), statuses(back)) == ([("act", "failed")], [("act", "done")])
    assert (service.calls, service.saw_session) == ([("act", {"n": 2})], has_sessions)


@pytest.mark.parametrize("has_sessions", [False, True])
async def test_a_call_that_is_cut_off_is_unknown_and_not_sent_again(service, has_sessions):
    service.has_sessions = has_sessions
    service.release.clear()
    async with service.setup(server=UNASKED) as run:
        calling = asyncio.create_task(run.call("act", {}))
        await until(lambda: service.calls)
        service.stop()
        assert (statuses(await calling), len(service.calls)) == ([("act", "unknown")], 1)


async def test_a_tool_that_hangs_is_unknown_until_it_answers(service):
    async def is_done():
        return statuses(await run.get(result.run_id)) == [("act", "done")]

    service.release.clear()
    async with service.setup(server=UNASKED, actions=[{"name": "act", "timeoutMs": 20}]) as run:
        result = await run.call("act", {})
        assert statuses(result) == [("act", "unknown")]
        service.release.set()
        await until(is_done)


async def test_a_refused_key_is_named_by_its_status(service):
    with pytest.raises(brui.ConfigError, match="HTTP 401"):
        service.setup(server={"headers": {"X-Key": "wrong"}})
    async with service.setup(server=UNASKED) as run:
        service.refusal = 403
        result = await run.call("act", {})
    assert (statuses(result), "HTTP 403" in result.error) == ([("act", "failed")], True)


def once(method, app):
    """A stand-in for the next request of that method."""
    left = [app]
    return lambda asked, _headers: left.pop() if left and asked == method else None


@pytest.mark.parametrize("answer", [Response(status_code=202), Response("Done", media_type="text/plain")])
async def test_a_call_that_was_accepted_without_a_readable_result_is_unknown(service, answer):
    async with service.setup(server=UNASKED) as run:
        service.stand_in = once("POST", answer)
        assert statuses(await run.call("act", {})) == [("act", "unknown")]


NO_SESSION = {"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": "No valid session ID provided"}}


@pytest.mark.parametrize("answer", [JSONResponse(NO_SESSION, 400), Response("No valid session ID provided", 400)])
async def test_a_session_that_is_refused_with_400_is_replaced(service, answer):
    def forget_the_first_session(_method, headers):
        sessions.append(headers.get(b"mcp-session-id"))
        return answer if sessions[-1] == sessions[0] else None

    service.has_sessions, sessions = True, []
    async with service.setup(server=UNASKED) as run:
        service.stand_in = forget_the_first_session
        results = [await run.call("act", {"n": n}) for n in (1, 2)]
    assert list(map(statuses, results)) == [[("act", "failed")], [("act", "done")]]
    assert service.calls == [("act", {"n": 2})]


async def test_a_lost_session_does_not_cut_off_the_calls_that_are_under_way(service):
    service.has_sessions = True
    service.release.clear()
    async with service.setup(server=UNASKED) as run:
        first = asyncio.create_task(run.call("act", {"n": 1}))
        await until(lambda: service.calls)
        service.stand_in = once("POST", Response(status_code=404))
        second = asyncio.create_task(run.call("act", {"n": 2}))
        await until(lambda: len(service.calls) == 2)
        service.release.set()
        assert [statuses(await each) for each in (first, second)] == [[("act", "done")]] * 2
    assert service.calls == [("act", {"n": 1}), ("act", {"n": 2})]


async def test_closing_does_not_wait_for_ever_for_a_server_that_hangs(service):
    async def hang(*_):
        await until(service.release.is_set)

    service.has_sessions = True
    service.release.clear()
    run = service.setup(server={"closeTimeoutMs": 50})
    service.stand_in = once("DELETE", hang)
    await asyncio.wait_for(run.aclose(), 4)


def test_a_token_in_the_url_is_in_no_error(service):
    token = "k3y" * 8
    service.stand_in = lambda *_: Response(status_code=307, headers={"location": f"https://127.0.0.1:1/{token}/mcp/"})
    with pytest.raises(brui.ConfigError, match="Redirect") as caught:
        service.setup(server={"url": f"http://127.0.0.1:{service.port}/{token}/mcp"})
    assert token not in str(caught.value)
