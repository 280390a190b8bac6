import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brui.conversation.turns import Span, Timing
from brui.syrinx import (
    AgentState,
    build_session_metrics,
    build_session_record,
    build_turn_timeline,
    derive_agent_state,
    is_stalled,
)
from brui.syrinx.metrics import waterfall
from brui.syrinx.views.record import ToolCallRecord


def stream(*messages):
    """A string is a message of turn `a` without fields."""
    full = [{"type": each, "turnId": "a"} if isinstance(each, str) else {"turnId": "a", **each} for each in messages]
    return [{"message": message, "atMs": at} for at, message in enumerate(full)]


def measured(**timings):
    return build_session_record(stream({"type": "metrics", **timings})).turns[0]


def test_the_record_folds_a_turn():
    messages = stream(
        {"type": "ready", "sessionId": "s", "audio": {"encoding": "pcm_s16le", "channels": 1}},
        {"type": "stt_chunk", "transcript": "ad"},
        {"type": "stt_output", "transcript": "add", "confidence": 0.5},
        {"type": "turn_complete", "transcript": "add tea"},
        {"type": "agent_tool_call", "id": "1", "name": "add", "args": {"item": "tea"}},
        {"type": "tool_call_delayed", "toolId": "1", "afterMs": 2000},
        {"type": "tool_call_complete", "toolId": "1"},
        {"type": "agent_tool_result", "id": "1", "result": 0},
        *[{"type": "tool_call_started", "toolName": "other"}, {"type": "tts_chunk", "byteLength": 640}] * 2,
        *[{"type": "agent_chunk", "text": "la"}] * 2,
        {"type": "metrics", "correlationId": "a", "sttMs": 1, "endpointingOwner": "timer"},
        {"type": "metrics", "ttfaMs": 2},
        {"type": "error", "message": "Oops", "component": "tts.error"},
        {"type": "agent_interrupted", "reason": "barge_in"},
        {"type": "cf_agent_identity", "turnId": None},
    )
    untouched = copy.deepcopy(messages)
    record = build_session_record(messages)
    [turn] = record.turns
    assert record.config == {"sessionId": "s", "encoding": "pcm_s16le"} and len(record.session_events) == 2
    assert (turn.user_transcript, turn.user_interim, turn.user_confidence, turn.complete) == (
        "add tea",
        None,
        0.5,
        True,
    )
    assert turn.tool_calls[0] == ToolCallRecord("1", "add", {"item": "tea"}, 0, "complete", 2000)
    assert (len(turn.tool_calls), turn.tts_audio_bytes, turn.agent_text, turn.started_at_ms) == (3, 1280, "lala", 1)
    assert (turn.timings, turn.endpointing_owner, turn.interrupted) == ({"ttfaMs": 2}, "timer", (17, "barge_in"))
    assert turn.errors == [(16, "tts.error", None, "Oops")]
    assert messages == untouched and build_session_record(messages) == record


@given(st.lists(st.sampled_from("abcde"), max_size=40))
def test_the_record_is_bounded_and_counts_what_it_drops(turn_ids):
    messages = stream(*({"type": "agent_chunk", "turnId": each, "text": "x"} for each in sorted(turn_ids)))
    record = build_session_record(messages, max_turns=2, max_events_per_turn=3)
    assert [turn.turn_id for turn in record.turns] == sorted(set(turn_ids))[-2:]
    assert record.dropped_turns + len(record.turns) == len(set(turn_ids))
    for turn in record.turns:
        assert len(turn.events) <= 3
        assert len(turn.events) + turn.dropped_events == len(turn.agent_text) == turn_ids.count(turn.turn_id)


@pytest.mark.parametrize(
    ("kinds", "state", "since_ms"),
    [
        ("speech_started stt_chunk", "listening", 0),
        ("speech_started speech_ended error", "endpointing", 1),
        ("speech_ended stt_output turn_complete tool_call_started agent_chunk agent_end", "thinking", 1),
        ("agent_chunk tts_chunk agent_chunk tts_chunk", "speaking", 1),
        ("tts_chunk agent_tool_call tts_end", "thinking", 1),
        ("tts_chunk agent_end", "idle", 1),
        ("tts_chunk agent_interrupted tts_end", "interrupted", 1),
    ],
)
def test_the_agents_state(kinds, state, since_ms):
    assert derive_agent_state(stream(*kinds.split())) == (state, since_ms, "a")


def test_a_state_is_stalled_strictly_past_its_limit():
    assert derive_agent_state([]) == ("idle", 0, None) and not is_stalled(AgentState(), 1e12)
    assert [is_stalled(AgentState("thinking", 5), now) for now in (30_005, 30_006)] == [False, True]


def test_the_timeline_has_a_segment_between_neighbouring_marks():
    marks = {"speechEndMs": 1000, "textReadyMs": 1300, "firstAudioPlayedMs": 1600, "lastAudioPlayedMs": 1590}
    timeline = build_turn_timeline(measured(**marks, ttfaMs=550, ttfaPlayedMs=600, endpointingOwner="timer"))
    assert [segment[2:] for segment in timeline.segments] == [(0, 300, True), (300, 300, True), (600, 0, False)]
    assert (timeline.total_ms, timeline.suspiciously_fast, timeline.endpoint) == (600, (600, 700), "endpoint")
    slow = build_turn_timeline(measured(speechEndMs=0, textReadyMs=700, endpointingOwner="text"))
    assert (slow.total_ms, slow.suspiciously_fast, slow.endpoint) == (700, None, "typed")


def test_the_timeline_has_syrinxs_labels():
    marks = {"speechEndMs": 1000, "eouDelayMs": 600, "textReadyMs": 1700, "firstAudioByteMs": 1750}
    assert [each.label for each in build_turn_timeline(measured(**marks)).segments] == [
        "Deciding you're done, transcribing, and thinking",
        "Voice (to first audio)",
    ]


def test_the_wait_for_the_end_of_a_turn_is_never_called_thinking():
    shown = waterfall(Timing(1600, speech_end=1000, first_text=1700, first_audio=1750, last_played=9000))
    assert [tuple(each.values()) for each in shown["segments"]] == [
        *(("End of turn", 0, 600, True), ("Thinking", 600, 100, False), ("Synthesis", 700, 50, False))
    ]
    assert shown["totalMs"] == 750 and waterfall(Timing(1000)) is None


def test_an_actions_time_has_its_label_and_counts_although_text_came_first():
    shown = waterfall(Timing(1000, first_text=1005, last_text=4100, actions=[Span("Brew", 1010, 4000)]))
    assert [tuple(each.values()) for each in shown["segments"]] == [
        *(("Thinking", 0, 10, False), ("Brew", 10, 2990, True), ("Thinking", 3000, 100, False))
    ]
    assert shown["totalMs"] == 3100


def test_a_timeline_without_marks_says_why():
    none = build_turn_timeline(build_session_record(stream("agent_end")).turns[0])
    few = build_turn_timeline(measured(speechEndMs=5, ttfaMs=300))
    assert (none.unavailable, none.total_ms, none.endpoint) == ("no-metrics", 0, "unknown")
    assert (few.unavailable, few.total_ms, few.segments, few.suspiciously_fast) == ("insufficient-marks", 300, [], None)


def test_session_metrics_use_the_nearest_rank_and_both_spellings():
    timings = [{"ttfaMs": 900, "llmTtftMs": 1}, {"e2eMs": 600}, {"ttfaMs": 1, "ttfaPlayedMs": 800}, {"ttfaMs": 1000}]
    messages = [{"type": "metrics", "turnId": str(at), **each} for at, each in enumerate(timings)]
    metrics = build_session_metrics(build_session_record(stream(*messages, "agent_end")))
    assert [(stage.stage, *stage[2:]) for stage in metrics.stages] == [("llm", 1, 1, 1, 1), ("e2e", 4, 800, 1000, 1000)]
    assert (metrics.turn_count, metrics.measured_turn_count, metrics.suspiciously_fast_turn_ids) == (5, 4, ["1"])
    assert not metrics.unavailable and build_session_metrics(build_session_record([])).unavailable
