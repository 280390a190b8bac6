"""The `metrics` message of a turn, and the waterfall that a client draws of it."""

from collections.abc import Iterator

from brui.conversation.turns import Span, Timing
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


def waterfall(timing: Timing) -> Json | None:
    """For display: where a turn's time went, until its text was complete and its speech had begun."""
    spans = list(_spans(timing))
    if not spans:
        return None
    start, longest = spans[0].start, max(span.end - span.start for span in spans)
    segments = [
        {"label": label, "startMs": begin - start, "durationMs": end - begin, "slowest": 0 < end - begin == longest}
        for label, begin, end in spans
    ]
    return {"totalMs": max(span.end for span in spans) - start, "segments": segments}


def _spans(timing: Timing) -> Iterator[Span]:
    """Actions may run side by side, and speech beside the text, so these can overlap."""
    now, text_end = timing.confirmed, timing.last_text or timing.first_text
    if timing.speech_end and timing.speech_end < now:
        yield Span("End of turn", timing.speech_end, now)
    for action in sorted(timing.actions, key=lambda span: span.start):
        if action.start > now:
            yield Span("Thinking", now, action.start)
        yield action
        now = max(now, action.end)
    if text_end and (text_end > now or not timing.actions):
        yield Span("Thinking", now, max(now, text_end))
    if timing.first_text and timing.first_audio:
        yield Span("Synthesis", timing.first_sentence or timing.first_text, timing.first_audio)
        if timing.first_played:
            yield Span("Delivery", timing.first_audio, max(timing.first_audio, timing.first_played))


def _between(start: int | None, end: int | None) -> int | None:
    return None if start is None or end is None else max(0, end - start)
