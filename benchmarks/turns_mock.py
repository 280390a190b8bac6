"""The mock model of turns.py for the Responses and the Messages API. Prints its port.

It calls the first tool, and answers a result with 30 tokens, without delay.
"""

import json
import socket
from functools import cache

from aiohttp import web

from tests.inference.dialects import Call, anthropic_events, responses_events, sse

CALL = Call("fill_0", {"fullName": "Alice Example", "email": "alice@example.com"})


@cache
def stream(path, has_result, tools):
    part = "tok " * 30 if has_result else CALL
    events = anthropic_events(part) if path.endswith("/messages") else responses_events(part, tools=json.loads(tools))
    return sse(events).encode()


async def answer(request):
    text = await request.text()
    has_result = '"function_call_output"' in text or '"tool_result"' in text
    body = stream(request.path, has_result, json.dumps(json.loads(text)["tools"]))
    return web.Response(body=body, content_type="text/event-stream")


if __name__ == "__main__":
    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None)
