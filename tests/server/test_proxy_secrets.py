import asyncio
import json
import logging
from urllib.parse import quote

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from brui.redaction import Secrets
from brui_server.proxy.streams import ChatProgress
from tests.server.servers import CHAT, DONE, KEY, ask, chunk, read_until_dropped, replying, start_stream

SECRET = "sk-Upstream0123/abc+def="
BEARER = {"Authorization": "Bearer ${UPSTREAM_KEY}"}
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@pytest.fixture(autouse=True)
def upstream_key(monkeypatch):
    monkeypatch.setenv("UPSTREAM_KEY", SECRET + "\n")


async def test_variables_expand_as_in_the_original(servers, monkeypatch):
    monkeypatch.setenv("MODEL", "from-the-environment")
    monkeypatch.setenv("EMPTY", "")
    upstream = await servers.upstream()
    headers = {**BEARER, "a": "${MODEL}", "b": "$TARGET_MODEL $UPSTREAM_KEY", "c": "<$EMPTY>5$", "d": 2}
    await (await servers.proxy({"main": upstream.target(headers=headers)})).post(CHAT, json=ask())
    sent = [upstream.requests[0].headers[name] for name in headers]
    assert sent == [f"Bearer {SECRET}", "real-model", f"real-model {SECRET}", "<>5$", "2"]


async def test_an_unset_variable_fails_only_its_own_requests(servers):
    upstream = await servers.upstream()
    client = await servers.proxy(
        {"main": upstream.target(), "keyed": upstream.target(headers={"X-Key": "${BRUI_TEST_UNSET}"})}
    )
    response = await client.post(CHAT, json=ask("keyed"))
    assert response.status_code == 500
    assert "inference.keyed.headers.X-Key: BRUI_TEST_UNSET is not set" in response.text
    assert (await client.post(CHAT, json=ask())).status_code == 200


@pytest.mark.parametrize("status", [200, 401])
@pytest.mark.parametrize("headers", [BEARER, {"api-key": SECRET}, {"X-Plain": "v1 $UPSTREAM_KEY"}, None])
async def test_a_repeated_key_reaches_neither_caller_nor_log(servers, caplog, status, headers):
    caplog.set_level(logging.DEBUG, "brui")
    spellings = [SECRET, SECRET.replace("/", "\\/"), SECRET.replace("=", "\\u003d"), quote(SECRET, safe="")]
    body = '{"error": {"message": "Wrong key ' + " ".join(spellings) + '"}}'
    upstream = await servers.upstream(replying(status, body, **{"X-Request-Id": SECRET}))
    in_url = {"endpoint": f"{upstream.url}?key={quote(SECRET, safe='')}"}
    client = await servers.proxy({"main": upstream.target(headers=headers) if headers else in_url})
    response = await client.post(CHAT, json=ask())
    assert response.json()["error"]["message"] == "Wrong key" + " [hidden]" * 4
    assert "Upstream0123" not in f"{response.headers} {caplog.text} {(await client.get('/metrics')).text}"


async def test_a_key_split_over_the_pieces_of_a_stream_is_hidden(servers):
    error = f'data: {{"error": {{"message": "{SECRET}"}}}}\n\n'.encode()

    async def trickle(request):
        response = await start_stream(request)
        for at in range(0, len(error), 5):
            await response.write(error[at : at + 5])
            await asyncio.sleep(0.002)
        return response

    client = await servers.proxy({"main": (await servers.upstream(trickle)).target(headers=BEARER)})
    received, _ = await read_until_dropped(client, ask(stream=True))
    assert received.startswith(error.replace(SECRET.encode(), b"[hidden]"))


async def test_a_key_in_a_malformed_reply_is_not_quoted(servers, caplog):
    async def not_http(request):
        request.transport.write(f"{SECRET}\r\n\r\n".encode())
        return web.Response()

    client = await servers.proxy({"main": (await servers.upstream(not_http)).target(headers=BEARER)})
    response = await client.post(CHAT, json=ask())
    assert response.status_code == 502
    assert "Upstream0123" not in response.text + caplog.text


async def test_ordinary_header_values_stay_in_answers(servers, monkeypatch):
    monkeypatch.setenv("TENANT", "acme-corporation")
    answer = json.dumps({"choices": [{"message": {"content": "acme-corporation runs ollama, real-model"}}]})
    headers = {"Authorization": "Bearer ollama", "X-Tenant": "$TENANT", "X-Model-Key": "$MODEL"}
    upstream = await servers.upstream(replying(200, answer))
    client = await servers.proxy({"main": upstream.target(headers=headers)})
    assert (await client.post(CHAT, json=ask())).text == answer


async def test_one_log_line_a_request_and_no_text_of_the_callers(servers, caplog):
    caplog.set_level(logging.INFO, "brui")
    upstream = await servers.upstream()
    client = await servers.proxy(
        {"main": {**servers.refusing_target(), "fallback": ["spare"]}, "spare": upstream.target()}
    )
    await client.post(f"{CHAT}?token=private", json=ask(stream=True))
    await client.post(CHAT, json=ask("private\nname"))
    await client.get("/private%0Apath")
    metrics = (await client.get("/metrics")).text
    lines = [record.getMessage().split() for record in caplog.records if record.name == "brui.server"]
    assert [line[:3] + line[4:] for line in lines[:3]] == [
        ["POST", CHAT, "200", "target=spare", "after=main:502"],
        ["POST", CHAT, "404", "error=model_not_found"],
        ["GET", "-", "404", "error=not_found"],
    ]
    assert f'brui_requests_total{{error="",route="{CHAT}",status="200",target="spare"}} 1.0' in metrics
    assert 'brui_fallbacks_total{status="502",target="main"} 1.0' in metrics
    assert "private" not in caplog.text + metrics
    assert KEY not in caplog.text + metrics


def cut(data, sizes):
    for size in sizes:
        piece, data = data[:size], data[size:]
        yield piece
    yield data


@seeded
@given(
    st.lists(st.text("ab", min_size=2, max_size=5), max_size=3),
    st.text("abc\n", max_size=40).map(str.encode),
    st.lists(st.integers(1, 6)),
)
def test_hiding_does_not_depend_on_where_a_stream_is_cut(values, data, sizes):
    secrets, sent, held = Secrets(values), b"", b""
    for piece in cut(data, sizes):
        ready, held = secrets.hide_so_far(held + piece)
        sent += ready
    assert sent + secrets.hide(held) == secrets.hide(data)


@seeded
@given(
    st.lists(st.sampled_from(["a", "data: [DONE]", "\ndata:[DONE]\n", '"finish_reason":"stop"', '"error":{'])),
    st.sampled_from([b"", chunk(""), DONE, b"data:[DONE]", chunk("length")]),
    st.lists(st.integers(1, 40), min_size=30),
)
def test_only_a_real_end_signal_ends_a_chat_stream(texts, ending, sizes):
    progress = ChatProgress()
    for piece in cut(b"".join(chunk(content=text) for text in texts) + ending, sizes):
        progress.feed(piece)
    assert (progress.close(), progress.mentions_error) == (ending not in (b"", chunk("")), False)
