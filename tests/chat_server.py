"""A chat-completions server on loopback that answers from a script."""

import asyncio
import json

from aiohttp import web


def chunk(delta=None, finish=None, **fields):
    choice = {"index": 0, "delta": delta or {}, "finish_reason": finish}
    return f"data: {json.dumps({'choices': [choice], **fields})}\n\n"


def piece(name=None, arguments=None, **fields):
    function = {key: value for key, value in {"name": name, "arguments": arguments}.items() if value is not None}
    return chunk({"tool_calls": [{**fields, "function": function}]})


DONE = "data: [DONE]\n\n"


def says(text):
    return chunk({"content": text}) + chunk(finish="stop") + DONE


def calls(*named_arguments):
    pieces = [
        piece(name, json.dumps(arguments), index=number, id=f"c{number}")
        for number, (name, arguments) in enumerate(named_arguments)
    ]
    return "".join(pieces) + chunk(finish="tool_calls") + DONE


class ChatServer:
    """An answer is the text of a stream, a `web.Response`, or an async function of the request."""

    def __init__(self):
        self.answers = []
        self.bodies = []
        self.requests = []

    async def start(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_route("*", "/{path:.*}", self._answer)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.inference = {"base_url": f"{self.url}/v1", "model": "toy"}

    async def stop(self):
        await self._runner.cleanup()

    async def _answer(self, request):
        self.requests.append(request)
        self.bodies.append(await request.json())
        answer = self.answers.pop(0)
        if isinstance(answer, str):
            return web.Response(text=answer, content_type="text/event-stream")
        return await answer(request) if callable(answer) else answer


def then(text, ending):
    """Streams `text`, and then either "drops" the connection or "hangs" until the caller leaves."""

    async def answer(request):
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        await response.write(text.encode())
        if ending == "drops":
            request.transport.close()
            return response
        try:
            await asyncio.Event().wait()
        finally:
            answer.left.set()

    answer.left = asyncio.Event()
    return answer
