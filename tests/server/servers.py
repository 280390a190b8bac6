"""Real servers on loopback for the tests: the proxy, and upstreams that do what a test says."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import httpx2
import openai
import uvicorn
from aiohttp import web

from brui_server import create_app
from tests.support import until

REPOSITORY = Path(__file__).parents[2]
KEY = "caller-key-0123456789"
AUTH = {"Authorization": f"Bearer {KEY}"}
MESSAGES = [{"role": "user", "content": "a private sentence"}]
CHAT = "/v1/chat/completions"
DONE = b"data: [DONE]\n\n"


def chunk(finish_reason=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return f"data: {json.dumps({'object': 'chat.completion.chunk', 'choices': [choice]})}\n\n".encode()


HELLO = chunk(content="Hel") + chunk(content="lo") + chunk("stop") + DONE


def ask(model="main", **more):
    return {"model": model, "messages": MESSAGES, **more}


def sdk(client):
    return openai.AsyncOpenAI(base_url=f"{client.base_url}/v1", api_key=KEY, max_retries=0)


async def start_stream(request):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    return response


async def hello(request):
    if (await request.json()).get("stream"):
        return web.Response(body=HELLO, content_type="text/event-stream")
    message = {"role": "assistant", "content": "Hello"}
    return web.json_response({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]})


async def never(request):
    await asyncio.Event().wait()


def replying(status, body="{}", **headers):
    async def handler(request):
        return web.Response(status=status, text=body, content_type="application/json", headers=headers)

    return handler


async def read_until_dropped(client, body):
    """What arrived of a stream, and whether the connection was dropped before its end."""
    received = b""
    async with client.stream("POST", CHAT, json=body) as response:
        try:
            async for piece in response.aiter_bytes():
                received += piece
        except httpx2.RemoteProtocolError:
            return received, True
    return received, False


class Upstream:
    def __init__(self, handler):
        self.handler = handler
        self.requests, self.bodies = [], []
        self.cancelled = 0
        self.url = None

    async def handle(self, request):
        self.requests.append(request)
        self.bodies.append(await request.json())
        try:
            return await self.handler(request)
        except asyncio.CancelledError:
            self.cancelled += 1
            raise

    def target(self, **more):
        return {"endpoint": self.url, "model": "real-model", **more}


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self):
        yield


class Servers(AsyncExitStack):
    async def upstream(self, handler=hello):
        upstream = Upstream(handler)
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/{path:.*}", upstream.handle)
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.01, access_log=None)
        await runner.setup()
        self.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        upstream.url = f"http://127.0.0.1:{runner.addresses[0][1]}{CHAT}"
        return upstream

    def refusing_target(self):
        """A port that is ours, and on which nothing listens."""
        held = self.enter_context(socket.socket())
        held.bind(("127.0.0.1", 0))
        return {"endpoint": f"http://127.0.0.1:{held.getsockname()[1]}{CHAT}"}

    async def serve(self, app, headers=None):
        """Returns a client of `app`."""
        listener = socket.create_server(("127.0.0.1", 0))
        server = _Server(uvicorn.Config(app, log_config=None, access_log=False, proxy_headers=False))
        serving = asyncio.create_task(server.serve([listener]))

        async def stop():
            server.should_exit = True
            await serving

        self.push_async_callback(stop)
        await until(lambda: server.started)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        client = httpx2.AsyncClient(base_url=url, headers=headers, timeout=30, trust_env=False)
        return await self.enter_async_context(client)

    async def proxy(self, targets, **sections):
        """Returns a client that sends the key."""
        return await self.serve(create_app(config={"inference": targets, **sections}, api_key=KEY), AUTH)
