"""The `metrics` message of a turn, and the waterfall that a client draws from it."""

from brui.conversation.turns import Timing
from brui.syrinx.wire import Json, message


def metrics(turn_id: str, timing: Timing) -> Json:
    """Two revisions of Syrinx's client spell the fields differently, and each drops the other's."""
    typed = timing.speech_end is None
    anchor = timing.speech_end or timing.confirmed
    return message(
        "metrics",
        turnId=turn_id,
        correlationId=turn_id,
        speechEndMs=anchor,
        textReadyMs=timing.first_text,
        firstAudioByteMs=timing.first_audio,
        firstAudioPlayedMs=timing.first_played,
        lastAudioPlayedMs=timing.last_played,
        sttMs=_between(timing.speech_end, timing.confirmed),
        llmTTFTMs=_between(timing.confirmed, timing.first_text),
        ttsTTFBMs=_between(timing.first_text, timing.first_audio),
        e2eMs=_between(anchor, timing.first_played or timing.first_audio),
        anchor="eos" if typed else "speech_end",
        ttfaMs=_between(anchor, timing.first_audio),
        ttfaPlayedMs=_between(anchor, timing.first_played),
        eouDelayMs=_between(timing.speech_end, timing.confirmed),
        llmTtftMs=_between(timing.confirmed, timing.first_text),
        ttsTtfbMs=_between(timing.first_sentence, timing.first_audio),
        endpointingOwner="text" if typed else "timer",
        endpointingReason="typed" if typed else "end_of_speech",
    )


def waterfall(metrics: Json) -> Json | None:
    """For display: each stage of a `metrics` message, up to the start of the reply."""
    start, wait_ms = metrics.get("speechEndMs", 0), metrics.get("eouDelayMs")
    ends = {
        "End of turn": start + wait_ms if wait_ms else None,
        "Thinking": metrics.get("textReadyMs"),
        "Synthesis": metrics.get("firstAudioByteMs"),
        "Delivery": metrics.get("firstAudioPlayedMs"),
    }
    segments: list[Json] = []
    total_ms = 0
    for label, end in ends.items():
        if start and end is not None:
            segments.append({"label": label, "startMs": total_ms, "durationMs": max(0, end - start - total_ms)})
            total_ms += segments[-1]["durationMs"]
    longest = max((each["durationMs"] for each in segments), default=0)
    for each in segments:
        each["slowest"] = 0 < each["durationMs"] == longest
    return {"totalMs": total_ms, "segments": segments} if segments else None


def _between(start: int | None, end: int | None) -> int | None:
    return None if start is None or end is None else max(0, end - start)
