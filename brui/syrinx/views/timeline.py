"""Latency views of a record: one turn's waterfall, and a session's percentiles. Pure."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from brui.syrinx.views.record import SessionRecord, TurnRecord
from brui.syrinx.wire import Json

FLOOR_MS = 700
"""A spoken turn answered sooner than this was probably cut off."""

_MARKS = {
    "speechEndMs": "You stopped speaking",
    "textReadyMs": "Deciding you're done, transcribing, and thinking",
    "firstAudioByteMs": "Voice (to first audio)",
    "firstAudioPlayedMs": "First audio out",
    "lastAudioPlayedMs": "Agent speaking",
}
"""Syrinx's labels. A segment has that of the mark which closes it."""
_STAGES = {
    "stt": ("End of turn", "eouDelayMs", "sttMs"),
    "llm": ("First text", "llmTtftMs", "llmTTFTMs"),
    "tts": ("First audio", "ttsTtfbMs", "ttsTTFBMs"),
    "e2e": ("End to end", "ttfaPlayedMs", "ttfaMs", "e2eMs"),
}
Endpoint = Literal["typed", "endpoint", "unknown"]
_ENDPOINTS: dict[str | None, Endpoint] = {
    "text": "typed",
    "provider_stt": "endpoint",
    "smart_turn": "endpoint",
    "timer": "endpoint",
}


class Segment(NamedTuple):
    key: str
    """The same as `label`, as in Syrinx."""
    label: str
    start_ms: float
    duration_ms: float
    slowest: bool


class SuspiciouslyFast(NamedTuple):
    total_ms: float
    floor_ms: float = FLOOR_MS


@dataclass(frozen=True, slots=True)
class TurnTimeline:
    turn_id: str
    endpoint: Endpoint
    segments: list[Segment] = field(default_factory=list)
    total_ms: float = 0
    unavailable: Literal["no-metrics", "insufficient-marks"] | None = None
    suspiciously_fast: SuspiciouslyFast | None = None


class StageMetrics(NamedTuple):
    stage: str
    label: str
    count: int  # type: ignore[assignment]
    median_ms: float
    p95_ms: float
    max_ms: float


@dataclass(frozen=True, slots=True)
class SessionMetrics:
    stages: list[StageMetrics]
    turn_count: int
    measured_turn_count: int
    suspiciously_fast_turn_ids: list[str]
    unavailable: bool
    floor_ms: float = FLOOR_MS


def build_turn_timeline(turn: TurnRecord) -> TurnTimeline:
    endpoint = _ENDPOINTS.get(turn.endpointing_owner, "unknown")
    if turn.timings is None:
        return TurnTimeline(turn.turn_id, endpoint, unavailable="no-metrics")
    marks = [(key, at) for key in _MARKS if (at := _number(turn.timings, key)) is not None]
    total_ms = _number(turn.timings, "ttfaPlayedMs", "ttfaMs")
    if len(marks) < 2:
        return TurnTimeline(turn.turn_id, endpoint, [], total_ms or 0, "insufficient-marks")
    first = marks[0][1]
    spans = [(_MARKS[key], start - first, max(0, end - start)) for (_, start), (key, end) in pairwise(marks)]
    longest = max(duration for _, _, duration in spans)
    segments = [Segment(label, label, start, duration, 0 < duration == longest) for label, start, duration in spans]
    total_ms = marks[-1][1] - first if total_ms is None else total_ms
    fast = SuspiciouslyFast(total_ms) if 0 < total_ms < FLOOR_MS else None
    return TurnTimeline(turn.turn_id, endpoint, segments, total_ms, suspiciously_fast=fast)


def build_session_metrics(session: SessionRecord | list[TurnRecord]) -> SessionMetrics:
    turns = session.turns if isinstance(session, SessionRecord) else session
    measured = [(turn.turn_id, turn.timings) for turn in turns if turn.timings is not None]
    stages = []
    for stage, (label, *names) in _STAGES.items():
        if values := sorted(value for _, timings in measured if (value := _number(timings, *names)) is not None):
            stages.append(
                StageMetrics(stage, label, len(values), percentile(values, 50), percentile(values, 95), values[-1])
            )
    fast = [turn_id for turn_id, timings in measured if 0 < (_number(timings, *_STAGES["e2e"][1:]) or 0) < FLOOR_MS]
    return SessionMetrics(stages, len(turns), len(measured), fast, unavailable=not measured)


def percentile(ordered: list[float], percent: int) -> float:
    """By nearest rank, so it is a value that was measured."""
    return ordered[math.ceil(percent * len(ordered) / 100) - 1]


def _number(timings: Json, *names: str) -> float | None:
    return next((timings[name] for name in names if isinstance(timings.get(name), int | float)), None)
