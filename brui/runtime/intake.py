"""Turns a caller's sentence and metadata into the record of a new run, and checks its size. No I/O."""

import time

from pydantic_core import PydanticSerializationError, to_json

from brui.config import Configuration
from brui.errors import UsageError
from brui.runtime.history import read_history
from brui.runtime.options import Metadata
from brui.runtime.record import Record, Request, new_id, run_key
from brui.values import valid_text


def new_record(config: Configuration, text: str, metadata: Metadata) -> Record:
    if not isinstance(text, str):
        raise UsageError(f"The sentence should be a string, not {type(text).__name__}.")
    history = read_history(metadata.conversation_history, config.max_history_chars)
    request = Request(valid_text(text), history, metadata.interaction_mode == "Act", time.time())
    return Record(run_key(metadata.subject, metadata.run_id or new_id()), request, context=context_json(metadata))


def context_json(metadata: Metadata) -> str | None:
    context = metadata.context
    try:
        encoded = to_json(valid_text(context) if isinstance(context, str) else context, inf_nan_mode="null")
    except PydanticSerializationError as error:
        raise UsageError(f"context should hold JSON only; pass other objects as deps. {error}.") from None
    return None if encoded in (b"null", b'""', b"[]", b"{}") else encoded.decode()


def input_problem(config: Configuration, record: Record) -> str | None:
    text = record.request.text
    if not text.strip():
        return "The sentence is empty."
    if (size := len(text) + len(record.context or "")) > config.max_input_chars:
        return (
            f"The sentence and its context are too long: {size:,} characters, and the limit is "
            f"{config.max_input_chars:,}. Send less, or raise maxInputChars."
        )
    return None
