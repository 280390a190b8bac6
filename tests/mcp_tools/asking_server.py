"""An MCP server on the bare wire, in the older protocol or the newer. It writes down each request and effect."""

import json
import os
import sys
from itertools import count

IS_NEW = sys.argv[1] == "new"
SURE = {"type": "object", "properties": {"sure": {"type": "boolean"}}, "required": ["sure"]}
SEATS = [{"const": "w", "title": "Window"}, {"const": "a", "title": "Aisle"}]
SEAT = {
    "type": "object",
    "properties": {"seat": {"type": "string", "oneOf": SEATS}, "bags": {"type": "integer", "maximum": 3}},
    "required": ["seat", "bags"],
}
FORMS = {
    "delete": {"mode": "form", "message": "Delete 3 files?", "requestedSchema": SURE},
    "book": {"mode": "form", "message": "Your seat.", "requestedSchema": SEAT},
    "link": {
        "mode": "url",
        "message": "Connect your account.",
        "url": "https://example.com/c?x=1",
        "elicitationId": "e",
    },
}
ANY = {"type": "object"}
TOOLS = [
    *({"name": name, "inputSchema": ANY} for name in [*FORMS, "sign_in", "answer"]),
    {"name": "ping", "inputSchema": {}, "outputSchema": {"type": "array"}},
    {"name": "listed", "inputSchema": {"type": "array"}},
    {"name": "unreadable", "inputSchema": ANY, "description": 5},
    {"name": "dangling", "inputSchema": {**ANY, "properties": {"a": {"$ref": "#/$defs/gone"}}}},
]
HELLO = {"capabilities": {"tools": {}}, "instructions": "Dates are ISO."}
CACHE = {"ttlMs": 0, "cacheScope": "private"}
numbers, open_calls = count(), {}


def note(*words):
    with open(os.environ["NOTES"], "a") as file:  # noqa: PTH123
        print(*words, file=file)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def reply(request_id, result):
    send(id=request_id, result={"resultType": "complete", **result} if IS_NEW else result)


def finish(request_id, answer):
    note(answer.get("action"), json.dumps(answer.get("content")))
    text = "Did it." if answer.get("action") == "accept" else "Left it."
    reply(request_id, {"content": [{"type": "text", "text": text}], "isError": not answer})


def call(request_id, params):
    name = params["name"]
    if params.get("requestState") == "begun":
        return finish(request_id, params["inputResponses"]["form"])
    note("began", name)
    if name == "sign_in":
        data = {"elicitations": [FORMS["link"]]}
        return send(id=request_id, error={"code": -32042, "message": "Sign in first.", "data": data})
    if name not in FORMS:
        return reply(request_id, {"content": [], **params.get("arguments", {})})
    question = {"method": "elicitation/create", "params": FORMS[name]}
    if IS_NEW:
        asking = {"resultType": "input_required", "inputRequests": {"form": question}, "requestState": "begun"}
        return reply(request_id, asking)
    open_calls[number := next(numbers)] = request_id
    return send(id=number, **question)


for message in map(json.loads, sys.stdin):
    match message:
        case {"method": "server/discover"} if IS_NEW:
            reply(message["id"], {**HELLO, **CACHE, "supportedVersions": ["2026-07-28"]})
        case {"method": "initialize"}:
            reply(
                message["id"], {**HELLO, "protocolVersion": "2025-11-25", "serverInfo": {"name": "s", "version": "1"}}
            )
        case {"method": "tools/list"}:
            reply(message["id"], {"tools": TOOLS, **(CACHE if IS_NEW else {})})
        case {"method": "tools/call"}:
            call(message["id"], message["params"])
        case {"method": _, "id": request_id}:
            send(id=request_id, error={"code": -32601, "message": "Unknown."})
        case {"id": number}:
            finish(open_calls.pop(number), message.get("result", {}))
