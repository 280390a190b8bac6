"""Folds a conversation's messages into a record of its turns. Pure: the same messages give the same record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from brui.syrinx.wire import Json


class Timed(NamedTuple):
    message: Json
    at_ms: float


TimedLike = tuple[Json, float] | Mapping[str, Any]
"""A pair, or a mapping of `message` and `atMs`."""

_AUDIO_KEYS = (
    *("inputSampleRateHz", "outputSampleRateHz", "encoding"),
    *("binaryEnvelope", "rawBinaryInput", "targetFrameDurationMs"),
)
_NOT_TIMINGS = ("type", "turnId", "correlationId", "endpointingOwner", "endpointingReason")


@dataclass(slots=True)
class ToolCallRecord:
    id: str | None = None
    name: str | None = None
    args: Any = None
    result: Any = None
    phase: str | None = None
    after_ms: float | None = None


class Interruption(NamedTuple):
    at_ms: float
    reason: str | None


class ErrorRecord(NamedTuple):
    at_ms: float
    component: str | None
    category: str | None
    message: str | None


@dataclass(slots=True)
class TurnRecord:
    turn_id: str
    started_at_ms: float
    events: list[Timed] = field(default_factory=list)
    dropped_events: int = 0
    user_interim: str | None = None
    user_transcript: str | None = None
    user_confidence: float | None = None
    complete: bool = False
    """The user's input is."""
    agent_text: str = ""
    tool_calls: list[ToolCallRecord] = field(default_factory=list)
    tts_audio_bytes: int = 0
    interrupted: Interruption | None = None
    timings: Json | None = None
    """The fields of `metrics`, as they are spelled there."""
    endpointing_owner: str | None = None
    endpointing_reason: str | None = None
    errors: list[ErrorRecord] = field(default_factory=list)


@dataclass(slots=True)
class SessionRecord:
    config: Json = field(default_factory=dict)
    """The fields of `ready`, as they are spelled there."""
    turns: list[TurnRecord] = field(default_factory=list)
    dropped_turns: int = 0
    session_events: list[Timed] = field(default_factory=list)


def as_timed(entry: TimedLike) -> Timed:
    if isinstance(entry, Mapping):
        return Timed(entry["message"], entry["atMs"] if "atMs" in entry else entry["at_ms"])
    return Timed(*entry)


def build_session_record(
    messages: Iterable[TimedLike], *, max_turns: int = 50, max_events_per_turn: int = 500
) -> SessionRecord:
    """Past a bound the oldest goes, and `dropped_turns` or `dropped_events` counts it."""
    record = SessionRecord()
    turns: dict[str, TurnRecord] = {}
    for event in map(as_timed, messages):
        message, turn_id = event.message, event.message.get("turnId")
        if message.get("type") == "ready":
            record.config |= _present(message, "sessionId", "resumeWindowMs")
            record.config |= _present(message.get("audio") or {}, *_AUDIO_KEYS)
        if message.get("type") == "ready" or not isinstance(turn_id, str):
            record.session_events.append(event)
            continue
        turn = turns.setdefault(turn_id, TurnRecord(turn_id, event.at_ms))
        if len(turns) > max_turns:
            del turns[next(iter(turns))]
            record.dropped_turns += 1
        turn.events.append(event)
        if len(turn.events) > max_events_per_turn:
            del turn.events[0]
            turn.dropped_events += 1
        _apply(turn, *event)
    record.turns = list(turns.values())
    return record


def _apply(turn: TurnRecord, message: Json, at_ms: float) -> None:
    get = message.get
    match get("type"):
        case "stt_chunk":
            turn.user_interim = get("transcript")
        case "stt_output":
            turn.user_transcript, turn.user_confidence, turn.user_interim = get("transcript"), get("confidence"), None
        case "turn_complete":
            turn.complete = True
            _merge(turn, user_transcript=get("transcript"))
        case "agent_chunk":
            turn.agent_text += get("text") or ""
        case "agent_tool_call":
            _merge(_call(turn, get("id")), name=get("name"), args=get("args"))
        case "agent_tool_result":
            _merge(_call(turn, get("id")), result=get("result"))
        case "tool_call_started" | "tool_call_delayed" | "tool_call_complete" | "tool_call_failed" as kind:
            phase = kind.removeprefix("tool_call_")
            _merge(_call(turn, get("toolId")), name=get("toolName"), phase=phase, after_ms=get("afterMs"))
        case "tts_chunk":
            turn.tts_audio_bytes += get("byteLength") or 0
        case "agent_interrupted":
            turn.interrupted = Interruption(at_ms, get("reason"))
            _merge(turn, agent_text=get("text"))
        case "metrics":
            turn.timings = {name: value for name, value in message.items() if name not in _NOT_TIMINGS}
            _merge(turn, endpointing_owner=get("endpointingOwner"), endpointing_reason=get("endpointingReason"))
        case "error":
            turn.errors.append(ErrorRecord(at_ms, get("component"), get("category"), get("message")))


def _call(turn: TurnRecord, call_id: str | None) -> ToolCallRecord:
    for call in turn.tool_calls if call_id else ():
        if call.id == call_id:
            return call
    turn.tool_calls.append(ToolCallRecord(call_id))
    return turn.tool_calls[-1]


def _merge(target: object, **values: Any) -> None:
    for name, value in _present(values, *values).items():
        setattr(target, name, value)


def _present(source: Mapping[str, Any], *names: str) -> Json:
    return {name: source[name] for name in names if source.get(name) is not None}
