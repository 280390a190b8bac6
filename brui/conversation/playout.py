"""Speaks one reply, sentence by sentence and at the pace of real time, and knows how much was heard."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass

from brui.clock import Clock
from brui.conversation.events import AudioFrame
from brui.conversation.sentences import Sentences
from brui.conversation.turns import Timing

RATE = 16_000
BYTES_PER_MS = RATE * 2 // 1000
FRAME_MS = 40
LEAD_MS = 200
"""How far the frames run ahead of playback, so that a late one leaves no gap."""
SYNTHESIS_LEAD_MS = 5000
BETWEEN_SENTENCES_MS = 120
HOLD_S = 0.3
_CHARS_PER_MS = 0.015
_REPORT_WAIT_S = 1.5

Speak = Callable[[str, str | None], AsyncGenerator[bytes]]
"""Yields a sentence's PCM, for a user of that locale."""


@dataclass(slots=True)
class _Sentence:
    text: str
    start_ms: float
    end_ms: float | None = None


class Playout:
    def __init__(
        self, speak: Speak, turn_id: str, send: Callable[[AudioFrame], None], timing: Timing, clock: Clock
    ) -> None:
        self._speak = speak
        self._clock = clock
        self._turn_id = turn_id
        self._send = send
        self._timing = timing
        self._splitter = Sentences()
        self._waiting: asyncio.Queue[str | None] = asyncio.Queue()
        self._audio: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._sentences: list[_Sentence] = []
        self._made_ms = self._sent_ms = self._ends_at = self._held_until = 0.0
        self._reported: tuple[float, float] | None = None
        self._played_out = asyncio.Event()
        self.frames = 0
        self.locale: str | None = None
        self.failure: Exception | None = None
        self._tasks = [asyncio.create_task(self._synthesise()), asyncio.create_task(self._pace())]

    def write(self, text: str) -> None:
        self._queue(self._splitter.feed(text))

    def flush(self) -> None:
        """Says the unfinished sentence, because no more text is due for now."""
        self._queue(self._splitter.flush())

    def hold(self) -> None:
        """Puts off the first sound while the user talks. A client that mutes its microphone would cut them off."""
        self._held_until = self._clock.monotonic_s() + HOLD_S

    async def finish(self) -> None:
        """Returns when the last frame is sent, or after `stop`."""
        self.flush()
        self._waiting.put_nowait(None)
        await asyncio.wait(self._tasks)

    def stop(self) -> str:
        """Gives the text that was heard, in whole words."""
        for task in self._tasks:
            task.cancel()
        self._played_out.set()
        if self._reported:
            position_ms, at = self._reported
            played_ms = min(self._sent_ms, position_ms + (self._clock.monotonic_s() - at) * 1000)
        else:
            played_ms = self._sent_ms - max(0, self._ends_at - self._clock.monotonic_s()) * 1000
        return "".join(_heard_part(sentence, played_ms) for sentence in self._sentences)

    def progress(self, played_ms: float, *, complete: bool) -> None:
        played_ms = min(played_ms, self._sent_ms)
        self._reported = played_ms, self._clock.monotonic_s()
        if played_ms and self._timing.first_audio and not self._timing.first_played:
            self._timing.first_played = max(self._timing.first_audio, self._clock.unix_ms() - round(played_ms))
        # A client also says `complete` when it runs dry between two sentences.
        if complete and all(task.done() for task in self._tasks):
            self._timing.last_played = self._clock.unix_ms()
            self._played_out.set()

    async def played_out(self) -> None:
        """Waits a moment for the last report, if the client makes any."""
        if self._reported:
            await self._clock.wait_for_event(self._played_out, _REPORT_WAIT_S)

    def _queue(self, sentences: list[str]) -> None:
        for sentence in sentences:
            self._timing.first_sentence = self._timing.first_sentence or self._clock.unix_ms()
            self._waiting.put_nowait(sentence)

    async def _synthesise(self) -> None:
        try:
            while (text := await self._waiting.get()) is not None:
                await self._clock.sleep(max(0, self._made_ms - self._sent_ms - SYNTHESIS_LEAD_MS) / 1000)
                await self._synthesise_sentence(text)
        except Exception as error:
            self.failure = error
        self._audio.put_nowait(None)

    async def _synthesise_sentence(self, text: str) -> None:
        has_words = any(map(str.isalnum, text))
        if has_words and self._made_ms:
            self._add(bytes(BETWEEN_SENTENCES_MS * BYTES_PER_MS))
        self._sentences.append(sentence := _Sentence(text, self._made_ms))
        if has_words:
            async with aclosing(self._speak(text.strip(), self.locale)) as pieces:
                async for pcm in pieces:
                    self._add(pcm)
        sentence.end_ms = self._made_ms

    def _add(self, pcm: bytes) -> None:
        self._made_ms += len(pcm) / BYTES_PER_MS
        self._audio.put_nowait(pcm)

    async def _pace(self) -> None:
        size = FRAME_MS * BYTES_PER_MS
        while (pcm := await self._audio.get()) is not None:
            while not self.frames and (held_s := self._held_until - self._clock.monotonic_s()) > 0:
                await self._clock.sleep(held_s)
            for frame in (pcm[at : at + size] for at in range(0, len(pcm), size)):
                duration_ms = len(frame) / BYTES_PER_MS
                if (early_s := self._ends_at + (duration_ms - LEAD_MS) / 1000 - self._clock.monotonic_s()) > 0:
                    await self._clock.sleep(early_s)
                self._ends_at = max(self._ends_at, self._clock.monotonic_s()) + duration_ms / 1000
                self._sent_ms += duration_ms
                self._timing.first_audio = self._timing.first_audio or self._clock.unix_ms()
                self.frames += 1
                self._send(AudioFrame(self._turn_id, self.frames, RATE, frame))


def _heard_part(sentence: _Sentence, played_ms: float) -> str:
    text, into_ms = sentence.text, played_ms - sentence.start_ms
    if into_ms <= 0:
        return ""
    if sentence.end_ms is None:
        chars = int(into_ms * _CHARS_PER_MS)
    elif played_ms >= sentence.end_ms:
        return text
    else:
        chars = int(len(text) * into_ms / (sentence.end_ms - sentence.start_ms))
    return text[: chars + 1].rpartition(" ")[0] if " " in text or text.isascii() else text[:chars]
