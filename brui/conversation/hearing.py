"""Listens to one peer's audio: finds the turns, works ahead at each pause, and decides on barge-in."""

import asyncio
import re
from dataclasses import dataclass, field

from brui.clock import Clock, Timer
from brui.config.speech import TranscribeOptions
from brui.conversation.events import (
    Failure,
    Peer,
    TurnEnded,
    TurnRefused,
    UserPaused,
    UserStartedSpeaking,
    UserStoppedSpeaking,
)
from brui.conversation.turn_taking import TurnTaking, UserInput
from brui.conversation.turns import Question, new_turn_id
from brui.errors import log_failure
from brui.speech import Recogniser
from brui.speech.audio import FRAME, FRAME_MS, RATE, Blocks, Resampler, Samples, from_pcm
from brui.speech.early import EarlyRecognition, start_recognition
from brui.speech.segmenter import Paused, Segmenter, SegmenterEvent, SpeechStarted, SpeechWentOn, UtteranceEnded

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
    known_question: Question | None
    id: str = field(default_factory=new_turn_id)
    announced: bool = False
    """Speech over a reply stays unannounced until it has interrupted."""
    is_withdrawn: bool = False
    voiced_ms: int = _ONSET_MS
    frames: int = 0
    speech_end: int = 0
    pieces: list[asyncio.Task[str]] = field(default_factory=list)
    planning: asyncio.Task[None] | None = None
    """Works ahead on what was said up to the current pause."""

    def stop_planning(self) -> None:
        if self.planning:
            self.planning.cancel()
            self.planning = None


class Hearing:
    def __init__(
        self, options: TranscribeOptions, recogniser: Recogniser, turns: TurnTaking, peer: Peer, clock: Clock
    ) -> None:
        """Loads the detector, so make it in a thread."""
        if "silence_auto_flush_ms" not in options.model_fields_set:
            options = options.model_copy(update={"silence_auto_flush_ms": WAIT_MS})
        self._wait_ms = options.silence_auto_flush_ms
        self._recognises_early = options.recognises_early
        self._segmenter = Segmenter(options, pause_ms=PAUSE_MS)
        self._recogniser = recogniser
        self._turns = turns
        self._clock = clock
        self._early = EarlyRecognition(self._recognise)
        self._peer = peer
        self._resampler = Resampler(RATE)
        self._frames = Blocks(FRAME)
        self._utterance: _Utterance | None = None
        self._recognising: set[asyncio.Task[str]] = set()
        self._ending: dict[asyncio.Task[None], _Utterance] = {}
        """Complete sentences that wait for the recogniser."""
        self._audio_stopped: Timer | None = None

    async def feed(self, pcm: bytes, rate: int) -> None:
        """Returns late while this speaker is far ahead of the recogniser, which holds back only their own audio."""
        if self._audio_stopped:
            self._audio_stopped.cancel()
        if rate != self._resampler.from_rate:
            self._resampler = Resampler(rate)
        for frame in self._frames.feed(self._resampler.feed(from_pcm(pcm))):
            self._hear(frame)
            await asyncio.sleep(0)
            while len(self._recognising) > _MAX_UNRECOGNISED:
                await asyncio.wait(self._recognising, return_when=asyncio.FIRST_COMPLETED)
        if self._utterance:
            wait_s = EXTRA_WAIT_MS / 1000 if self._segmenter.silence_ms >= self._wait_ms else AUDIO_STOPPED_S
            self._audio_stopped = self._clock.call_later(wait_s, self._flush)

    def withdraw(self, turn_id: str | None = None) -> None:
        """Drops the sentence with this id, unless it is a turn already. Without an id: all that are complete."""
        if self._utterance and self._utterance.id == turn_id:
            self._utterance.is_withdrawn = True
        for task, utterance in list(self._ending.items()):
            if turn_id in (None, utterance.id) and task.cancel():
                del self._ending[task]
                self._give_up(utterance)

    def close(self) -> None:
        """A sentence that the peer's leaving cut off is dropped. One that was complete is still handled."""
        if self._audio_stopped:
            self._audio_stopped.cancel()
        if utterance := self._utterance:
            self._early.discard()
            utterance.stop_planning()
            for piece in utterance.pieces:
                piece.cancel()

    def _flush(self) -> None:
        for event in self._segmenter.flush():
            self._handle(event)

    def _hear(self, frame: Samples) -> None:
        planning = self._utterance.planning if self._utterance else None
        plan_is_not_ready = planning is not None and (not planning.done() or self._turns.is_planning)
        self._segmenter.extra_wait_ms = EXTRA_WAIT_MS if plan_is_not_ready else 0
        for event in self._segmenter.feed(frame):
            self._handle(event)
        if utterance := self._utterance:
            utterance.frames += 1
            if not self._segmenter.silence_ms:
                utterance.voiced_ms += FRAME_MS
                utterance.speech_end = self._clock.unix_ms()
                certain_ms = LONGEST_YES_MS if self._turns.acts_on_a_yes else CERTAIN_BARGE_IN_MS
                if utterance.voiced_ms >= certain_ms or not self._turns.is_busy:
                    self._take_the_floor(utterance)
                else:
                    self._turns.hold_speech()

    def _handle(self, event: SegmenterEvent) -> None:
        if isinstance(event, SpeechStarted):
            self._utterance = _Utterance(self._turns.delivered_question, speech_end=self._clock.unix_ms())
        utterance = self._utterance
        assert utterance
        is_faint = not utterance.announced and utterance.voiced_ms < SHORTEST_BARGE_IN_MS
        is_endless = utterance.frames * FRAME_MS > MAX_TURN_S * 1000
        early = self._early.follow(event, may_start=self._recognises_early and not (is_faint or is_endless))
        match event:
            case Paused() if early:
                utterance.planning = asyncio.create_task(self._work_ahead(utterance, early))
            case SpeechWentOn():
                utterance.stop_planning()
                self._turns.discard_preparation()
            case UtteranceEnded(audio, cut=True) if not is_endless:
                utterance.pieces.append(self._recognise(audio))
            case UtteranceEnded(audio, cut=False):
                self._utterance = None
                if is_endless:
                    self._give_up(utterance, f"A spoken turn may last {MAX_TURN_S} s. Nothing was done.")
                elif not is_faint:
                    self._end(utterance, early or self._recognise(audio))

    def _recognise(self, audio: Samples) -> asyncio.Task[str]:
        # An answer gets no prompt of its own: told to expect a yes, Whisper also hears one in "less" or a mumble.
        task = start_recognition(self._recogniser, audio)
        self._recognising.add(task)
        task.add_done_callback(self._recognising.discard)
        return task

    async def _work_ahead(self, utterance: _Utterance, early: asyncio.Task[str]) -> None:
        pieces = [*utterance.pieces, early]
        await asyncio.wait(pieces)
        if not any(piece.exception() for piece in pieces) and (text := self._words(utterance, pieces)):
            self._take_the_floor(utterance, text)
            self._turns.send(UserPaused(utterance.id, text))
            await self._turns.prepare(text, self._peer)

    def _end(self, utterance: _Utterance, last: asyncio.Task[str]) -> None:
        utterance.stop_planning()
        utterance.pieces.append(last)
        if utterance.announced:
            self._turns.send(UserStoppedSpeaking(utterance.id))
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
                self._take_the_floor(utterance, text)
                self._turns.send(UserStoppedSpeaking(utterance.id))
            said = UserInput("spoken", text, utterance.id, utterance.known_question, utterance.speech_end)
            self._turns.begin(said, self._peer)
        except TurnRefused as error:
            self._give_up(utterance, str(error))
        except Exception as error:
            log_failure("The recogniser failed.", error)
            self._give_up(utterance, "Your speech could not be recognised. Please try again, or type.")

    def _words(self, utterance: _Utterance, pieces: list[asyncio.Task[str]]) -> str:
        text = " ".join(piece.result().strip() for piece in pieces).strip()
        is_over_a_reply = self._turns.is_busy or not utterance.announced
        says_nothing = (is_over_a_reply and _NO_WORDS.fullmatch(text)) or self._turns.repeats_the_yes(text)
        return "" if utterance.is_withdrawn or says_nothing else text

    def _take_the_floor(self, utterance: _Utterance, text: str = "") -> None:
        if self._turns.is_busy:
            self._turns.interrupt_for(text)
        if not utterance.announced:
            utterance.announced = True
            self._turns.send(UserStartedSpeaking(utterance.id))

    def _give_up(self, utterance: _Utterance, problem: str | None = None) -> None:
        if problem:
            self._turns.send(Failure(utterance.id, "hearing", problem))
        if utterance.announced:
            self._turns.send(TurnEnded(utterance.id))
