"""Streams of the Responses and the Messages API. test_dialects.py holds them against the official SDKs."""

import json
import secrets
from typing import NamedTuple

from tests import chat_server


class Call(NamedTuple):
    name: str
    arguments: dict


class Thought(NamedTuple):
    text: str
    seal: str


def pieces(text):
    return [text[at : at + 4] for at in range(0, len(text), 4)]


def sse(events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event, separators=(',', ':'))}\n\n" for event in events)


def responses_events(*parts, status="completed", tools=()):
    """A part is a text, a Call or a Thought."""
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": "toy", "output": [], "tools": tools}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "status": "in_progress"}
    events = [{"type": f"response.{kind}", "response": head} for kind in ("created", "in_progress")]
    items = []
    for index, part in enumerate(parts):
        begun, inner, item = _responses_item(part, secrets.token_hex(8))
        events.append({"type": "response.output_item.added", "output_index": index, "item": begun})
        for kind, fields in inner:
            events.append({"type": f"response.{kind}", "output_index": index, "item_id": item["id"], **fields})
        events.append({"type": "response.output_item.done", "output_index": index, "item": item})
        items.append(item)
    usage = {"input_tokens": 100, "output_tokens": 7, "total_tokens": 107}
    usage["input_tokens_details"] = {"cached_tokens": 64, "cache_write_tokens": 6}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    events.append(
        {"type": f"response.{status}", "response": head | {"status": status, "output": items, "usage": usage}}
    )
    return [event | {"sequence_number": number} for number, event in enumerate(events)]


def _responses_item(part, serial):
    if isinstance(part, Call):
        text = json.dumps(part.arguments)
        begun = {"type": "function_call", "id": f"fc_{serial}", "call_id": f"call_{serial}", "name": part.name}
        inner = [("function_call_arguments.delta", {"delta": each}) for each in pieces(text)]
        inner.append(("function_call_arguments.done", {"name": part.name, "arguments": text}))
        return begun | {"arguments": ""}, inner, begun | {"arguments": text, "status": "completed"}
    if isinstance(part, Thought):
        begun, summary = (
            {"type": "reasoning", "id": f"rs_{serial}", "summary": []},
            {"type": "summary_text", "text": ""},
        )
        inner = [("reasoning_summary_part.added", {"summary_index": 0, "part": summary})]
        inner += [("reasoning_summary_text.delta", {"summary_index": 0, "delta": each}) for each in pieces(part.text)]
        return begun, inner, begun | {"summary": [summary | {"text": part.text}], "encrypted_content": part.seal}
    begun = {"type": "message", "id": f"msg_{serial}", "role": "assistant", "status": "in_progress", "content": []}
    empty, at = {"type": "output_text", "text": "", "annotations": []}, {"content_index": 0}
    inner = [("content_part.added", at | {"part": empty})]
    inner += [("output_text.delta", at | {"delta": each, "logprobs": []}) for each in pieces(part)]
    inner.append(("output_text.done", at | {"text": part, "logprobs": []}))
    inner.append(("content_part.done", at | {"part": empty | {"text": part}}))
    return begun, inner, begun | {"status": "completed", "content": [empty | {"text": part}]}


def anthropic_events(*parts, stop=None):
    usage = {"input_tokens": 30, "cache_read_input_tokens": 64, "cache_creation_input_tokens": 6, "output_tokens": 1}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "toy", "content": [], "usage": usage}
    events = [{"type": "message_start", "message": message}]
    for index, part in enumerate(parts):
        block, deltas = _anthropic_block(part)
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    stop = stop or ("tool_use" if any(isinstance(part, Call) for part in parts) else "end_turn")
    events.append({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 7}})
    return [*events, {"type": "message_stop"}]


def _anthropic_block(part):
    if isinstance(part, Call):
        deltas = [{"type": "input_json_delta", "partial_json": each} for each in pieces(json.dumps(part.arguments))]
        return {"type": "tool_use", "id": f"toolu_{secrets.token_hex(8)}", "name": part.name, "input": {}}, deltas
    if isinstance(part, Thought) and not part.text:
        return {"type": "redacted_thinking", "data": part.seal}, []
    if isinstance(part, Thought):
        deltas = [{"type": "thinking_delta", "thinking": each} for each in pieces(part.text)]
        deltas.append({"type": "signature_delta", "signature": part.seal})
        return {"type": "thinking", "thinking": "", "signature": ""}, deltas
    return {"type": "text", "text": ""}, [{"type": "text_delta", "text": each} for each in pieces(part)]


def _chat_stream(*parts):
    """With reasoning as OpenRouter sends it."""
    chunks = []
    for index, part in enumerate(parts):
        if isinstance(part, Call):
            chunks.append(
                chat_server.piece(part.name, json.dumps(part.arguments), index=index, id=secrets.token_hex(8))
            )
        elif isinstance(part, Thought):
            detail = {"type": "reasoning.text", "index": index}
            deltas = [{"reasoning": each, "reasoning_details": [detail | {"text": each}]} for each in pieces(part.text)]
            chunks += map(chat_server.chunk, [*deltas, {"reasoning_details": [detail | {"signature": part.seal}]}])
        else:
            chunks += [chat_server.chunk({"content": each}) for each in pieces(part)]
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 64}}
    return "".join(chunks) + chat_server.chunk(finish="stop", usage=usage) + chat_server.DONE


STREAMS = {
    "chat": _chat_stream,
    "responses": lambda *parts: sse(responses_events(*parts)),
    "anthropic": lambda *parts: sse(anthropic_events(*parts)),
}
