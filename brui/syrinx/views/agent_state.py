"""What the agent is doing, as a listening indicator shows it. Pure."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from brui.syrinx.views.record import TimedLike, as_timed

State = Literal["idle", "listening", "endpointing", "thinking", "speaking", "interrupted"]

STALLED_AFTER_MS: dict[State, float] = {
    "idle": math.inf,
    "listening": 60_000,
    "endpointing": 5_000,
    "thinking": 30_000,
    "speaking": 120_000,
    "interrupted": 10_000,
}


class AgentState(NamedTuple):
    state: State = "idle"
    since_ms: float = 0
    turn_id: str | None = None


def derive_agent_state(messages: Iterable[TimedLike]) -> AgentState:
    current = AgentState()
    for message, at_ms in map(as_timed, messages):
        if state := _next_state(message.get("type"), current.state):
            since_ms = current.since_ms if state == current.state else at_ms
            current = AgentState(state, since_ms, message.get("turnId") or current.turn_id)
    return current


def is_stalled(snapshot: AgentState, now_ms: float) -> bool:
    """The state has been held for longer than is plausible."""
    return now_ms - snapshot.since_ms > STALLED_AFTER_MS[snapshot.state]


def _next_state(kind: object, state: State) -> State | None:
    match kind:
        case "speech_started":
            return "listening"
        case "speech_ended":
            return "endpointing"
        case "stt_output" | "turn_complete" | "agent_tool_call" | "tool_call_started" | "tool_call_delayed":
            return "thinking"
        case "agent_chunk":
            return "speaking" if state == "speaking" else "thinking"
        case "tts_chunk":
            return "speaking"
        case "agent_interrupted":
            return "interrupted"
        case "tts_end" | "agent_end" if state == "speaking":
            return "idle"
    return None
