import pytest
from aiohttp import web
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

import brui
from brui.testing import ScriptedModel
from tests.chat_server import calls, chunk, says
from tests.inference.dialects import STREAMS


@pytest.fixture
def spans(monkeypatch):
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # OpenTelemetry lets a process set its provider only once.
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)
    return exporter.get_finished_spans


async def test_a_run_is_a_tree_of_spans_without_content(spans, chat_server):
    def send(text: str):
        with trace.get_tracer("app").start_as_current_span("own"):
            pass
        raise RuntimeError(text)

    chat_server.answers = [calls(("send", {"text": "private"}))]
    await brui.Setup({"inference": chat_server.inference}, [send])("Send something private")
    chat, own, tool, run = spans()
    assert [span.name for span in (run, chat, tool)] == ["invoke_agent brui", "chat toy", "execute_tool send"]
    assert [span.parent for span in (chat, tool, own)] == [run.context, run.context, tool.context]
    assert (chat.attributes["gen_ai.request.model"], chat.kind) == ("toy", trace.SpanKind.CLIENT)
    assert [span.status.is_ok for span in (chat, tool, run)] == [True, False, False]
    assert "private" not in "".join(span.to_json() for span in spans())


async def test_a_model_request_tells_how_it_ended_and_only_the_tokens_that_were_counted(spans, chat_server):
    usage = {"prompt_tokens": 9, "completion_tokens": 2}
    chat_server.answers = [chunk({"content": "Hi"}, "length", usage=usage), says("Hi"), web.Response(status=400)]
    async with brui.Setup({"inference": chat_server.inference}) as run:
        await run("Hi")
        await run.plan("Hi")
        await run("Hi")
    cut, planned, refused = (span.attributes for span in spans() if span.name == "chat toy")
    assert (cut["gen_ai.response.finish_reasons"], cut["gen_ai.usage.input_tokens"]) == (("length",), 9)
    assert (planned["gen_ai.response.finish_reasons"], "gen_ai.usage.input_tokens" in planned) == (("stop",), False)
    assert refused["error.type"] == "ModelError"


def test_a_run_without_an_event_loop_is_part_of_its_callers_trace(spans):
    with trace.get_tracer("app").start_as_current_span("request") as request:
        brui.Setup({}, model=ScriptedModel("Hello.")).sync("Hi")
    assert [span.parent for span in spans() if span.name == "invoke_agent brui"] == [request.context]


async def test_a_model_request_names_its_server_its_conversation_and_its_cached_tokens(spans, chat_server):
    chat_server.answers = [STREAMS["anthropic"]("Hello.")] * 2
    async with brui.Setup({"inference": chat_server.inference | {"api": "anthropic"}}) as run:
        await brui.Conversation(run, "talk-1").say("Hi")
        await run("Hi")
    chat, agent, lone_chat, _ = (span.attributes for span in spans())
    assert [each.get("gen_ai.conversation.id") for each in (chat, agent, lone_chat)] == ["talk-1", "talk-1", None]
    assert f"http://{chat['server.address']}:{chat['server.port']}" == chat_server.url
    assert (chat["gen_ai.provider.name"], chat["gen_ai.request.stream"]) == ("127.0.0.1", True)
    assert chat["gen_ai.usage.cache_read.input_tokens"] == 64
