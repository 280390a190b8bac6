"""The OpenTelemetry spans of the built-in recognisers and voices."""

from contextlib import AbstractContextManager
from typing import Literal

from brui.tracing import Attributes, span


def speech_span(
    operation: Literal["transcribe", "synthesize"], provider: str, model: str, *, voice: str = "", remote: bool = False
) -> AbstractContextManager[Attributes]:
    output = "text" if operation == "transcribe" else "speech"
    attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": model, "gen_ai.output.type": output}
    # Voices are generators, and nothing has a span below these.
    return span(operation, voice or model, attributes, remote=remote, current=False)
