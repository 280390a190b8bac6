"""Documents and services for the tests."""

from aiohttp import web

import brui
from brui.testing import ScriptedModel

UNUSED = "http://127.0.0.1:1"
"""For tests that send nothing."""


def document(paths, version="3.1.0", **more):
    return {"swagger" if version == "2.0" else "openapi": version, "paths": paths, **more}


def json_body(schema, required=True):
    return {"requestBody": {"required": required, "content": {"application/json": {"schema": schema}}}}


def parameter(name, place="query", **more):
    return {"name": name, "in": place, "schema": {"type": "string"}} | more


def setup(operations, *answers, **config):
    return brui.Setup(config, operations, model=ScriptedModel(*answers))


def schemas(source, **options):
    run = setup(brui.openapi(source, **{"base_url": UNUSED, **options}))
    return {tool.function.name: tool.function.parameters for tool in run.config.tools}


async def approved(run, tool, arguments, metadata=None):
    """The call's one action, after a yes if it asks."""
    result = await run.call(tool, arguments, metadata)
    if result.status == "suspended":
        result = await run.resume(result.run_id, True, metadata)
    assert result.actions, result.error
    return result.actions[0]


class Service:
    """It notes each request, and answers with `handler`."""

    def __init__(self):
        self.requests, self.bodies = [], []
        self.handler = None

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, handler_cancellation=True), shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def answers(self, status=200, content=None, **options):
        async def handler(request):
            if content is None:
                return web.Response(status=status, **options)
            return web.json_response(content, status=status, **options)

        self.handler = handler

    async def _handle(self, request):
        self.requests.append(request)
        self.bodies.append(await request.read())
        return await self.handler(request) if self.handler else web.json_response({"id": 7})
