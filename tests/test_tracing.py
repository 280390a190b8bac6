import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

import brui
from tests.chat_server import calls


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
