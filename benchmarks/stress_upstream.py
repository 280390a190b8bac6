"""The model of benchmarks/stress.py. It calls the tool that the sentence names, and fails one request in five."""

import asyncio
import json
import random
from contextlib import suppress

from aiohttp import web
from stress_ledger import TAG

from brui.inference.framing import unframed

FAULTS = ("500", "503", "429", "stall", "stall in mid-stream", "cut", "early end", "error event")
WORDS = 12
STALL_S = 4


def event(delta, finish_reason=None):
    return f"data: {json.dumps({'choices': [{'index': 0, 'delta': delta, 'finish_reason': finish_reason}]})}\n\n"


def answer(last):
    sentence = unframed(last["content"]).sentence if last["role"] == "user" else ""
    verb, tag = sentence.partition(" ")[0], "".join(TAG.findall(last["content"])[:1])
    verb = "ring" if "bell" in sentence.lower() else verb
    if verb == "repeat":
        deltas, reason = [{"content": sentence}], "stop"
    elif verb in ("note", "pay", "book", "ring", "order"):
        arguments = json.dumps({"tag": tag} if tag else {})
        functions = [{"name": verb}, {"arguments": arguments[:9]}, {"arguments": arguments[9:]}]
        deltas, reason = [{"tool_calls": [{"index": 0, "function": each}]} for each in functions], "tool_calls"
    else:
        deltas, reason = [{"content": f"{tag or 'well'} "}] * WORDS, "stop"
    return [*map(event, deltas), event({}, reason) + "data: [DONE]\n\n"]


def waits_s(sentence):
    """Before the first event, and between two."""
    if sentence.endswith("at once"):
        return 0, 0
    return 0.26 if sentence.endswith("slowly") else 0.05, 0.01


def faulty_model(ledger, fault_rate=0.2):
    async def chat(request):
        messages = (await request.json())["messages"]
        if len({tag.partition("-")[0] for tag in TAG.findall(json.dumps(messages))}) > 1:
            ledger.broke("replies or histories with another user's words", messages)
        fault = random.choice(FAULTS) if random.random() < fault_rate else None
        ledger.counts[f"upstream: {fault or 'whole'}"] += 1
        if fault in ("500", "503", "429"):
            return web.json_response({"error": {"message": "Busy."}}, status=int(fault), headers={"Retry-After": "1"})
        first_s, between_s = waits_s(messages[-1]["content"])
        await asyncio.sleep(STALL_S if fault == "stall" else first_s)
        response, events = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), answer(messages[-1])
        with suppress(ConnectionError):
            await response.prepare(request)
            for each in events[: random.randrange(len(events))] if fault else events:
                await response.write(each.encode())
                await asyncio.sleep(between_s)
            if fault == "stall in mid-stream":
                await asyncio.sleep(STALL_S)
            elif fault == "error event":
                await response.write(b'data: {"error": {"message": "Overloaded."}}\n\n')
            elif fault == "cut" and request.transport:
                request.transport.abort()
        return response

    app = web.Application(client_max_size=2**23)
    app.router.add_post("/v1/chat/completions", chat)
    return app
