"""The moments of one turn, the `metrics` message that reports them, and its waterfall."""

import time
from dataclasses import dataclass, field

from brui.syrinx.wire import Json, message


def now_ms() -> int:
    return round(time.time() * 1000)


@dataclass(slots=True)
class Timing:
    """Unix time in milliseconds, or None for what has not happened."""

    speech_end: int | None = None
    confirmed: int = field(default_factory=now_ms)
    first_text: int | None = None
    first_sentence: int | None = None
    first_audio: int | None = None
    first_played: int | None = None
    last_played: int | None = None

    def metrics(self, turn_id: str) -> Json:
        """Two revisions of Syrinx's client spell the fields differently, and each drops the other's."""
        typed = self.speech_end is None
        anchor = self.speech_end or self.confirmed
        return message(
            "metrics",
            turnId=turn_id,
            correlationId=turn_id,
            speechEndMs=anchor,
            textReadyMs=self.first_text,
            firstAudioByteMs=self.first_audio,
            firstAudioPlayedMs=self.first_played,
            lastAudioPlayedMs=self.last_played,
            sttMs=_between(self.speech_end, self.confirmed),
            llmTTFTMs=_between(self.confirmed, self.first_text),
            ttsTTFBMs=_between(self.first_text, self.first_audio),
            e2eMs=_between(anchor, self.first_played or self.first_audio),
            anchor="eos" if typed else "speech_end",
            ttfaMs=_between(anchor, self.first_audio),
            ttfaPlayedMs=_between(anchor, self.first_played),
            eouDelayMs=_between(self.speech_end, self.confirmed),
            llmTtftMs=_between(self.confirmed, self.first_text),
            ttsTtfbMs=_between(self.first_sentence, self.first_audio),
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
