"""What a client may send, and how audio is framed. No I/O."""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import to_json

from brui.conversation.limits import OverLimit
from brui.conversation.playout import RATE
from brui.errors import BruiError, UsageError
from brui.runtime.inputs import read_locale, read_time_zone
from brui.values import ValueCounter, check_size, place

Json = dict[str, Any]
Codec = Literal["pcm_s16le", "opus"]

MAX_TEXT_CHARS = 100_000
OPUS_RATE, OPUS_PACKET_MS = 48_000, 20
MAX_OPUS_PACKET_BYTES = 7_700
"""120 ms at the greatest bit rate."""
MAX_EDIT_VALUES = 20_000
"""Fewer than elsewhere, since an edit is checked, stored and shown."""
MAGIC = b"SYRXA1\n"
_MAX_HEADER_BYTES = 4096
_HEADER_AT = len(MAGIC) + 4
_OPTIONS_TAG = re.compile(r'"type"\s*:\s*"brui_options"')

AUDIO_FORMAT = {
    "inputSampleRateHz": RATE,
    "outputSampleRateHz": RATE,
    "encoding": "pcm_s16le",
    "channels": 1,
    "supportedInputCodecs": ["pcm_s16le", "opus"],
    "binaryEnvelope": "syrinx.audio.v1",
    "rawBinaryInput": False,
}


class BadMessage(BruiError):
    """Its text goes to the client, and the conversation goes on."""


class _ClientMessage(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True, frozen=True, allow_inf_nan=False)


Name = Annotated[str, Field(min_length=1, max_length=256)]
Count = Annotated[int, Field(ge=0)]


class Typed(_ClientMessage):
    type: Literal["text"]
    text: str = Field(max_length=MAX_TEXT_CHARS)
    turn_id: Annotated[str, Field(pattern=r"^turn-[0-9a-f]{32}$")] | None = None
    """By which a client that loses its connection can tell whether the sentence arrived."""
    early: bool = False
    """It was typed while an earlier turn ran, and held back until now."""


class AudioHeader(_ClientMessage):
    type: Literal["audio"]
    sample_rate_hz: int = Field(ge=4000, le=384_000)
    context_id: Name | None = None
    sequence: Count | None = None
    encoding: Codec = "pcm_s16le"
    channels: Literal[1] = 1
    byte_length: Count | None = None
    duration_ms: Annotated[Count, Field(le=2**31)] | None = None


class JsonAudio(AudioHeader):
    audio: str


class Interrupt(_ClientMessage):
    type: Literal["client_interrupt"]
    assistant_context_id: Name | None = None
    context_id: Name | None = None


class Progress(_ClientMessage):
    type: Literal["playout_progress"]
    played_out_ms: float = Field(ge=0)
    context_id: Name | None = None
    complete: bool = False


class Ping(_ClientMessage):
    type: Literal["ping"]


class CodecCapability(_ClientMessage):
    type: Literal["codec_capability"]
    downlink_encoding: Codec = "pcm_s16le"


Speak = Literal["auto", "always", "never"]


def _if_usable(read: Callable[[object], str]) -> PlainValidator:
    """A browser may know a name that this server does not, which is no reason to refuse its turns."""

    def or_none(value: object) -> str | None:
        try:
            return read(value)
        except UsageError:
            return None

    return PlainValidator(or_none)


class Options(_ClientMessage):
    type: Literal["brui_options"] = "brui_options"
    mode: Literal["Act", "Info"] = "Act"
    context: Any = None
    context_per_turn: bool = False
    turn_id: Name | None = None
    """The spoken turn that `context` is for."""
    client_tools: list[Name] = Field([], max_length=1000, fail_fast=True)
    speak: Speak = "auto"
    tools: list[Any] = []
    locale: Annotated[str | None, _if_usable(read_locale)] = None
    time_zone: Annotated[str | None, _if_usable(read_time_zone)] = None


class KeptStep(_ClientMessage):
    id: Name
    arguments: Json | None = None


class Answer(_ClientMessage):
    type: Literal["brui_answer"]
    turn_id: Name
    approve: bool | Annotated[list[KeptStep], Field(max_length=1000, fail_fast=True)]


class Undo(_ClientMessage):
    type: Literal["brui_undo"]
    turn_id: Name


class ClientResult(_ClientMessage):
    type: Literal["brui_tool_result"]
    call_id: Name
    outcome: Literal["done", "failed", "unknown"]
    result: Any = None


class InboundAudio(NamedTuple):
    header: AudioHeader
    payload: bytes
    """PCM, or one Opus packet."""


Extension = Options | Answer | Undo | ClientResult
Inbound = Typed | Interrupt | Progress | Ping | CodecCapability | Extension

_INBOUND: TypeAdapter[Inbound | JsonAudio] = TypeAdapter(Annotated[Inbound | JsonAudio, Field(discriminator="type")])


def read_message(frame: str | bytes) -> Inbound | InboundAudio:
    """Raises BadMessage."""
    if isinstance(frame, bytes):
        return read_audio(frame)
    values = ValueCounter()
    try:
        if len(frame) > MAX_EDIT_VALUES:
            values.feed(frame.encode(errors="replace"))
        message = _INBOUND.validate_json(frame)
    except ValidationError as error:
        raise _refusal(error) from None
    except ValueError as error:
        raise BadMessage(f"The message cannot be read: {error}. Send less.") from None
    try:
        if isinstance(message, JsonAudio):
            return _checked(message, b64decode(message.audio, validate=True))
        if isinstance(message, Answer) and values.count > MAX_EDIT_VALUES:
            raise ValueError(f"it holds more than {MAX_EDIT_VALUES:,} values")
        if isinstance(message, Extension):
            check_size(message.model_dump() if isinstance(message, Answer) else vars(message))
        if isinstance(message, Answer):
            # The runtime refuses NaN and infinity too, but only once the question has been used up.
            json.dumps(message.model_dump(), allow_nan=False)
    except ValueError as error:
        raise BadMessage(f"The {message.type} message cannot be read: {error}.") from None
    if isinstance(message, Typed) and not message.text.strip():
        raise BadMessage("The text is empty.")
    return message


def meant_as_options(frame: str | bytes) -> bool:
    """For a frame that was refused, and may be too deep or too broken to parse."""
    return isinstance(frame, str) and bool(_OPTIONS_TAG.search(frame))


def read_audio(frame: bytes) -> InboundAudio:
    end = _HEADER_AT + int.from_bytes(frame[len(MAGIC) : _HEADER_AT], "little")
    if not frame.startswith(MAGIC) or end > len(frame):
        raise BadMessage("A binary frame should be a syrinx.audio.v1 envelope.")
    if end > _HEADER_AT + _MAX_HEADER_BYTES:
        raise BadMessage(f"An envelope's header may have {_MAX_HEADER_BYTES:,} bytes at most.")
    try:
        return _checked(AudioHeader.model_validate_json(frame[_HEADER_AT:end]), frame[end:])
    except ValidationError as error:
        raise _refusal(error) from None


def _checked(header: AudioHeader, payload: bytes) -> InboundAudio:
    if header.byte_length not in (None, len(payload)):
        raise BadMessage(f"byteLength should be {len(payload)}, the size of the audio.")
    (_check_opus if header.encoding == "opus" else _check_pcm)(header, payload)
    return InboundAudio(header, payload)


def _check_opus(header: AudioHeader, packet: bytes) -> None:
    if header.sample_rate_hz != OPUS_RATE:
        raise BadMessage(f"The sampleRateHz of Opus should be {OPUS_RATE}.")
    if len(packet) > MAX_OPUS_PACKET_BYTES:
        raise BadMessage(f"A frame should hold one Opus packet, of {MAX_OPUS_PACKET_BYTES:,} bytes at most.")


def _check_pcm(header: AudioHeader, pcm: bytes) -> None:
    if len(pcm) % 2:
        raise BadMessage("16-bit audio should have an even number of bytes.")
    duration_ms = len(pcm) * 500 / header.sample_rate_hz
    if header.duration_ms is not None and abs(header.duration_ms - duration_ms) > 1.5:
        raise BadMessage(f"durationMs should be {duration_ms:.0f}, the length of the audio at its sampleRateHz.")


def _refusal(error: ValidationError) -> BadMessage:
    first = error.errors(include_input=False)[0]
    if first["type"].startswith("union_tag"):  # pydantic's own words would quote the client
        return BadMessage("The message has no `type` that this server knows.")
    return BadMessage(f"The message cannot be used. {place(*first['loc'])}: {first['msg']}.")


def audio_header(pcm: bytes, rate: int, sequence: int) -> Json:
    return {
        "sequence": sequence,
        "sampleRateHz": rate,
        "encoding": "pcm_s16le",
        "channels": 1,
        "byteLength": len(pcm),
        "durationMs": round(len(pcm) * 500 / rate),
    }


def opus_header(packet: bytes, sequence: int) -> Json:
    return audio_header(packet, OPUS_RATE, sequence) | {"encoding": "opus", "durationMs": OPUS_PACKET_MS}


def envelope(header: Json, payload: bytes) -> bytes:
    encoded = to_json({"type": "audio", **header})
    return MAGIC + len(encoded).to_bytes(4, "little") + encoded + payload


def message(kind: str, /, **fields: Any) -> Json:
    """Syrinx's client drops a message that holds a null, so absent values are left out."""
    return {"type": kind} | {name: value for name, value in fields.items() if value is not None}


def error(text: str, component: str, category: str = "internal_fault", turn_id: str | None = None) -> Json:
    return message("error", message=text, component=component, category=category, turnId=turn_id)


def refusal(cause: OverLimit, component: str, turn_id: str | None = None) -> Json:
    details = {"limit": cause.limit, "retryAfterMs": cause.retry_after_s * 1000}
    return error(str(cause), component, "rate_limit", turn_id) | details


def encode(document: Json) -> str:
    try:
        return to_json(document, inf_nan_mode="null", fallback=str).decode()
    except ValueError:  # half of a surrogate pair, which only an escape can carry
        return json.dumps(document, default=str)
