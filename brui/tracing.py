"""OpenTelemetry spans by the GenAI conventions. They hold names, counts and statuses, and never a message."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

Attributes = dict[str, str | int | float | bool | tuple[str, ...]]

conversation_id = ContextVar[str | None]("conversation_id", default=None)
"""Set in the task of a conversation's turn, for all the spans that begin within it."""


def span(
    operation: str, name: str = "", attributes: Mapping[str, Any] = {}, *, remote: bool = False, current: bool = True
) -> AbstractContextManager[Attributes]:
    """Yields a dict for the attributes that are known only at the end. An `error.type` there marks a failure.

    A generator passes `current=False`, since its caller's code runs between its steps.
    """
    # An application that traces has imported OpenTelemetry and set a provider. Any other pays for this look-up alone.
    trace = sys.modules.get("opentelemetry.trace")
    if trace is None or isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        return nullcontext({})
    if conversation := conversation_id.get():
        attributes = {"gen_ai.conversation.id": conversation, **attributes}
    started = trace.get_tracer("brui").start_span(
        f"{operation} {name}".strip(),
        kind=trace.SpanKind.CLIENT if remote else trace.SpanKind.INTERNAL,
        attributes={"gen_ai.operation.name": operation, **attributes},
    )
    return _recording(trace, started, current)


@contextmanager
def _recording(trace: Any, started: Any, current: bool) -> Iterator[Attributes]:
    late: Attributes = {}
    try:
        # An exception's text may quote a message, so only its type is kept.
        with (
            trace.use_span(started, record_exception=False, set_status_on_exception=False) if current else nullcontext()
        ):
            yield late
    except Exception as error:
        late["error.type"] = type(error).__name__
        raise
    finally:
        started.set_attributes(late)
        if "error.type" in late:
            started.set_status(trace.StatusCode.ERROR)
        started.end()
