"""Listens to one socket's audio: finds the turns, works ahead at each pause, and decides on barge-in."""

import asyncio
import re
from dataclasses import dataclass, field

from brui.config.speech import TranscribeOptions
from brui.conversation.reply import log_failure
from brui.conversation.timing import Timing, now_ms
from brui.conversation.turn_taking import Bridge, Peer, Request
from brui.conversation.turns import Question, new_turn_id
from brui.speech import Recogniser
from brui.speech.audio import FRAME, FRAME_MS, RATE, Blocks, Resampler, Samples, from_pcm
from brui.speech.segmenter import Paused, Segmenter, SegmenterEvent, SpeechStarted, SpeechWentOn, UtteranceEnded
from brui.syrinx import wire
from brui.syrinx.wire import BadMessage

WAIT_MS = 600
PAUSE_MS = 32
"""Recognition starts at the first frame without speech. The detector lags enough to keep a word's soft end."""
EXTRA_WAIT_MS = 200
"""While the plan is not ready, ending the turn gains nothing, so the speaker may still go on."""
SHORTEST_BARGE_IN_MS = 280
"""While the agent is busy, a shorter sound is ignored. A longer one interrupts if it holds words."""
CERTAIN_BARGE_IN_MS = 600
"""This much speech interrupts without waiting for the recogniser."""
LONGEST_YES_MS = 1200
"""It takes this much while an approved plan runs, since the speaker may only be saying yes again."""
AUDIO_STOPPED_S = 7
MAX_TURN_S = 300
_MAX_UNRECOGNISED = 2
_ONSET_MS = 128
"""The speech that has passed when the segmenter reports its start."""
_NO_WORDS = re.compile(r"(?:\W|\b(?:a+h+|ahem|cough\w*|e+h+|h+m+|huh|m+h?m+|o+h+|u+g?h+|u+m+)\b)*+", re.IGNORECASE)


@dataclass(slots=True)
class _Utterance:
    knows: Question | None
    id: str = field(default_factory=new_turn_id)
    announced: bool = False
    """Speech over a reply stays unannounced until it has interrupted."""
    is_withdrawn: bool = False
    voiced_ms: int = _ONSET_MS
    frames: int = 0
    speech_end: int = 0
    pieces: list[asyncio.Task[str]] = field(default_factory=list)
    early: asyncio.Task[str] | None = None
    """Recognises what was said up to the current pause."""
    ahead: asyncio.Task[None] | None = None

    def forget_pause(self) -> None:
        for task in (self.early, self.ahead):
            if task:
                task.cancel()
        self.early = self.ahead = None


class Hearing:
    def __init__(self, options: TranscribeOptions, recogniser: Recogniser, bridge: Bridge, peer: Peer) -> None:
        """Loads the detector, so make it in a thread."""
        if "silence_auto_flush_ms" not in options.model_fields_set:
            options = options.model_copy(update={"silence_auto_flush_ms": WAIT_MS})
        self._wait_ms = options.silence_auto_flush_ms
        self._recognises_early = options.recognises_early
        self._segmenter = Segmenter(options, pause_ms=PAUSE_MS)
        self._recogniser = recogniser
        self._bridge = bridge
        self._peer = peer
        self._resampler = Resampler(RATE)
        self._frames = Blocks(FRAME)
        self._utterance: _Utterance | None = None
        self._recognising: set[asyncio.Task[str]] = set()
        self._ending: dict[asyncio.Task[None], _Utterance] = {}
        """Complete sentences that wait for the recogniser."""
        self._stopped: asyncio.TimerHandle | None = None

    async def feed(self, pcm: bytes, rate: int) -> None:
        """Returns late while this speaker is far ahead of the recogniser, which holds back only their socket."""
        if self._stopped:
            self._stopped.cancel()
        if rate != self._resampler.from_rate:
            self._resampler = Resampler(rate)
        for frame in self._frames.feed(self._resampler.feed(from_pcm(pcm))):
            self._hear(frame)
            await asyncio.sleep(0)
            while len(self._recognising) > _MAX_UNRECOGNISED:
                await asyncio.wait(self._recognising, return_when=asyncio.FIRST_COMPLETED)
        if self._utterance:
            wait_s = EXTRA_WAIT_MS / 1000 if self._segmenter.silence_ms >= self._wait_ms else AUDIO_STOPPED_S
            self._stopped = asyncio.get_running_loop().call_later(wait_s, self._flush)

    def withdraw(self, turn_id: str | None = None) -> None:
        """Drops the sentence with this id, unless it is a turn already. Without an id: all that are complete."""
        if self._utterance and self._utterance.id == turn_id:
            self._utterance.is_withdrawn = True
        for task, utterance in list(self._ending.items()):
            if turn_id in (None, utterance.id) and task.cancel():
                del self._ending[task]
                self._give_up(utterance)

    def close(self) -> None:
        """A sentence that the socket cut off is dropped. One that was complete is still handled."""
        if self._stopped:
            self._stopped.cancel()
        if utterance := self._utterance:
            utterance.forget_pause()
            for piece in utterance.pieces:
                piece.cancel()

    def _flush(self) -> None:
        for event in self._segmenter.flush():
            self._handle(event)

    def _hear(self, frame: Samples) -> None:
        ahead = self._utterance.ahead if self._utterance else None
        self._segmenter.extra_wait_ms = EXTRA_WAIT_MS if ahead and (not ahead.done() or self._bridge.is_planning) else 0
        for event in self._segmenter.feed(frame):
            self._handle(event)
        if utterance := self._utterance:
            utterance.frames += 1
            if not self._segmenter.silence_ms:
                utterance.voiced_ms += FRAME_MS
                utterance.speech_end = now_ms()
                certain_ms = LONGEST_YES_MS if self._bridge.acts_on_a_yes else CERTAIN_BARGE_IN_MS
                if utterance.voiced_ms >= certain_ms or not self._bridge.is_busy:
                    self._take_the_floor(utterance)
                else:
                    self._bridge.hold_speech()

    def _handle(self, event: SegmenterEvent) -> None:
        if isinstance(event, SpeechStarted):
            self._utterance = _Utterance(self._bridge.delivered_question, speech_end=now_ms())
        utterance = self._utterance
        assert utterance
        is_faint = not utterance.announced and utterance.voiced_ms < SHORTEST_BARGE_IN_MS
        is_endless = utterance.frames * FRAME_MS > MAX_TURN_S * 1000
        match event:
            case Paused(audio) if self._recognises_early and not (is_faint or is_endless):
                utterance.early = self._recognise(audio)
                utterance.ahead = asyncio.create_task(self._work_ahead(utterance, utterance.early))
            case SpeechWentOn():
                utterance.forget_pause()
                self._bridge.discard_preparation()
            case UtteranceEnded(audio, cut=True) if not is_endless:
                utterance.pieces.append(self._recognise(audio))
            case UtteranceEnded(audio, cut=False):
                self._utterance = None
                if is_endless:
                    self._give_up(utterance, f"A spoken turn may last {MAX_TURN_S} s. Nothing was done.")
                elif not is_faint:
                    self._end(utterance, utterance.early or self._recognise(audio))

    def _recognise(self, audio: Samples) -> asyncio.Task[str]:
        # An answer gets no prompt of its own: told to expect a yes, Whisper also hears one in "less" or a mumble.
        task = asyncio.create_task(self._recogniser.transcribe(audio))
        self._recognising.add(task)
        task.add_done_callback(self._recognising.discard)
        # A failure is reported when the turn ends, and means nothing if the speaker goes on.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    async def _work_ahead(self, utterance: _Utterance, early: asyncio.Task[str]) -> None:
        pieces = [*utterance.pieces, early]
        await asyncio.wait(pieces)
        if not any(piece.exception() for piece in pieces) and (text := self._words(utterance, pieces)):
            self._take_the_floor(utterance)
            self._tell("stt_chunk", utterance, transcript=text)
            await self._bridge.prepare(text, self._peer)

    def _end(self, utterance: _Utterance, last: asyncio.Task[str]) -> None:
        if utterance.ahead:
            utterance.ahead.cancel()
        utterance.pieces.append(last)
        if utterance.announced:
            self._tell("speech_ended", utterance)
        task = asyncio.create_task(self._begin_turn(utterance, list(self._ending)))
        self._ending[task] = utterance
        task.add_done_callback(lambda done: self._ending.pop(done, None))

    async def _begin_turn(self, utterance: _Utterance, earlier: list[asyncio.Task[None]]) -> None:
        await asyncio.wait([*earlier, *utterance.pieces])
        try:
            if not (text := self._words(utterance, utterance.pieces)):
                self._give_up(utterance)
                return
            if not utterance.announced:
                self._take_the_floor(utterance)
                self._tell("speech_ended", utterance)
            timing = Timing(speech_end=utterance.speech_end)
            self._bridge.begin(Request("spoken", text, utterance.id, timing, utterance.knows), self._peer)
        except BadMessage as error:
            self._give_up(utterance, str(error))
        except Exception as error:
            log_failure("The recogniser failed.", error)
            self._give_up(utterance, "Your speech could not be recognised. Please try again, or type.")

    def _words(self, utterance: _Utterance, pieces: list[asyncio.Task[str]]) -> str:
        text = " ".join(piece.result().strip() for piece in pieces).strip()
        is_over_a_reply = self._bridge.is_busy or not utterance.announced
        says_nothing = (is_over_a_reply and _NO_WORDS.fullmatch(text)) or self._bridge.repeats_the_yes(text)
        return "" if utterance.is_withdrawn or says_nothing else text

    def _take_the_floor(self, utterance: _Utterance) -> None:
        if self._bridge.is_busy:
            self._bridge.interrupt()
        if not utterance.announced:
            utterance.announced = True
            self._tell("speech_started", utterance)

    def _give_up(self, utterance: _Utterance, problem: str | None = None) -> None:
        if problem:
            self._bridge.send(wire.error(problem, "stt.error", turn_id=utterance.id))
        for message in wire.silent_end(utterance.id) if utterance.announced else ():
            self._bridge.send(message)

    def _tell(self, kind: str, utterance: _Utterance, **fields: str) -> None:
        self._bridge.send(wire.message(kind, turnId=utterance.id, **fields))
