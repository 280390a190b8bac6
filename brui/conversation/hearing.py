"""Listens to one peer's audio: finds the turns, works ahead at each pause, and decides on barge-in."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from brui.clock import Clock, Timer
from brui.config.speech import TranscribeOptions
from brui.conversation.arrivals import Arrivals
from brui.conversation.capacity import Capacity, Overloaded
from brui.conversation.events import (
    Failure,
    Peer,
    TurnEnded,
    TurnRefused,
    UserPaused,
    UserStartedSpeaking,
    UserStoppedSpeaking,
)
from brui.conversation.turn_taking import TurnTaking
from brui.conversation.turns import Question, new_turn_id
from brui.conversation.user_input import UserInput
from brui.errors import log_failure
from brui.speech.audio import FRAME_MS, RATE, Resampler, Samples, from_pcm
from brui.speech.early import EarlyRecognition, start_recognition
from brui.speech.segmenter import Paused, Segmenter, SegmenterEvent, SpeechStarted, SpeechWentOn, UtteranceEnded

WAIT_MS = 600
PAUSE_MS = 32
"""Recognition starts at the first frame without speech. The detector lags enough to keep a word's soft end."""
ANSWER_PAUSE_MS = 256
"""A lone word needs every bit of its end, and no plan is made ahead for an answer."""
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
_STEP_S = 0.25
"""The event loop is given back after this much of a long message."""
_NEW_AFTER_S = 120
"""A speaker who has been silent this long has to find room again."""
_ONSET_MS = 128
"""The speech that has passed when the segmenter reports its start."""
_NO_WORDS = re.compile(r"(?:\W|\b(?:a+h+|ahem|cough\w*|e+h+|h+m+|huh|m+h?m+|o+h+|u+g?h+|u+m+)\b)*+", re.IGNORECASE)

type Recognise = Callable[[Samples, int], Coroutine[Any, Any, str]]
"""Gives the words in some audio, and is told which try at answering a question they may be: 0 for none."""


@dataclass(slots=True)
class _Utterance:
    known_question: Question | None
    id: str = field(default_factory=new_turn_id)
    announced: bool = False
    """Speech over a reply stays unannounced until it has interrupted."""
    is_withdrawn: bool = False
    is_refused: bool = False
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
        self,
        options: TranscribeOptions,
        recognise: Recognise,
        capacity: Capacity,
        turns: TurnTaking,
        peer: Peer,
        clock: Clock,
    ) -> None:
        """Loads the detector, so make it in a thread."""
        if "silence_auto_flush_ms" not in options.model_fields_set:
            options = options.model_copy(update={"silence_auto_flush_ms": WAIT_MS})
        self._wait_ms = options.silence_auto_flush_ms
        self._recognises_early = options.recognises_early
        self._segmenter = Segmenter(options, pause_ms=PAUSE_MS)
        self._max_wait_s = options.max_wait_ms / 1000
        self._transcribe = recognise
        self._capacity = capacity
        self._turns = turns
        self._clock = clock
        self._early = EarlyRecognition(self._recognise)
        self._peer = peer
        self._resampler = Resampler(RATE)
        self._arrivals = Arrivals(clock)
        self._delivered: tuple[Question | None, float] = None, 0
        """The open question that has reached the user, and since when."""
        self._answered: Question | None = None
        self._has_room_until_s = 0.0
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
        if (question := self._turns.delivered_question) is not self._delivered[0]:
            self._delivered = question, self._clock.monotonic_s()
        self._arrivals.begin(len(pcm) / 2 / rate)
        step = 2 * int(_STEP_S * rate)
        for at in range(0, len(pcm), step):
            if at:
                await asyncio.sleep(0)
            for frame in self._segmenter.judge(self._resampler.feed(from_pcm(pcm[at : at + step]))):
                self._hear(*frame)
            while len(self._recognising) > _MAX_UNRECOGNISED:
                self.hold_back()
                await asyncio.wait(self._recognising, return_when=asyncio.FIRST_COMPLETED)
        self._arrivals.end()
        if self._utterance:
            wait_s = EXTRA_WAIT_MS / 1000 if self._segmenter.silence_ms >= self._wait_ms else AUDIO_STOPPED_S
            self._audio_stopped = self._clock.call_later(wait_s, self._flush)

    def hold_back(self) -> None:
        """For a caller that is about to leave audio unread, which must not then seem to have come later."""
        self._arrivals.hold_back()

    def withdraw(self, turn_id: str | None = None) -> None:
        """Drops the sentence with this id, unless it is a turn already. Without an id: all that are complete."""
        if self._utterance and self._utterance.id == turn_id:
            self._utterance.is_withdrawn = True
        for task, utterance in list(self._ending.items()):
            if turn_id in (None, utterance.id) and task.cancel():
                del self._ending[task]
                self._give_up(utterance)

    def close(self) -> None:
        """A sentence that is not a turn yet is dropped, since nobody would learn what it did."""
        for task, utterance in list(self._ending.items()):
            if task.cancel():
                self._give_up(utterance, TurnRefused("The connection closed before that was heard. Nothing was done."))
        if self._audio_stopped:
            self._audio_stopped.cancel()
        if self._utterance:
            self._utterance.stop_planning()
        for piece in self._recognising:
            piece.cancel()

    def _flush(self) -> None:
        for event in self._segmenter.flush():
            self._handle(event)

    def _hear(self, frame: Samples, chance: float, level: float) -> None:
        planning = self._utterance.planning if self._utterance else None
        plan_is_not_ready = planning is not None and (not planning.done() or self._turns.is_planning)
        self._segmenter.extra_wait_ms = EXTRA_WAIT_MS if plan_is_not_ready else 0
        for event in self._segmenter.take(frame, chance, level):
            self._handle(event)
        if (utterance := self._utterance) and not utterance.is_refused:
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
            self._utterance = self._new_utterance()
        utterance = self._utterance
        assert utterance
        if utterance.is_refused:
            self._utterance = None if isinstance(event, UtteranceEnded) and not event.cut else utterance
            return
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
                if is_endless:
                    self._give_up(utterance, TurnRefused(f"A spoken turn may last {MAX_TURN_S} s. Nothing was done."))
                elif not is_faint:
                    self._end(utterance, early or self._recognise(audio))
                self._utterance = None

    def _new_utterance(self) -> _Utterance:
        self._segmenter.set_pause(ANSWER_PAUSE_MS if self._turns.question else PAUSE_MS)
        question, since_s = self._delivered
        utterance = _Utterance(
            question if self._arrivals.latest_s >= since_s else None, speech_end=self._clock.unix_ms()
        )
        try:
            if not question:
                self._capacity.check(is_new=self._clock.monotonic_s() >= self._has_room_until_s)
            self._has_room_until_s = self._clock.monotonic_s() + _NEW_AFTER_S
        except Overloaded as refusal:
            utterance.is_refused = True
            self._turns.send(Failure(None, "hearing", str(refusal), refusal))
        return utterance

    def _recognise(self, audio: Samples) -> asyncio.Task[str]:
        assert self._utterance
        question = None if self._utterance.pieces else self._turns.question
        task = start_recognition(self._transcribe(audio, 0 if not question else 2 if question is self._answered else 1))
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
        task = asyncio.create_task(self._begin_turn(utterance, list(self._ending), self._arrivals.latest_s))
        self._ending[task] = utterance
        task.add_done_callback(lambda done: self._ending.pop(done, None))

    async def _begin_turn(self, utterance: _Utterance, earlier: list[asyncio.Task[None]], arrived_s: float) -> None:
        try:
            await self._wait_for([*earlier, *utterance.pieces], arrived_s + self._max_wait_s)
            if not (text := self._words(utterance, utterance.pieces)):
                self._give_up(utterance)
                return
            if not utterance.announced:
                self._take_the_floor(utterance, text)
                self._turns.send(UserStoppedSpeaking(utterance.id))
            said = UserInput("spoken", text, utterance.id, utterance.known_question, utterance.speech_end)
            self._turns.begin(said, self._peer)
            self._answered = utterance.known_question
        except TurnRefused as error:
            self._give_up(utterance, error)
        except Exception as error:
            log_failure("The recogniser failed.", error)
            self._give_up(utterance, TurnRefused("Your speech could not be recognised. Please try again, or type."))

    async def _wait_for(self, tasks: list[asyncio.Task[Any]], deadline_s: float) -> None:
        """Raises Overloaded at the deadline. By then the speaker has given up, or has said it again."""
        while (left_s := deadline_s - self._clock.monotonic_s()) > 0:
            if not (running := [task for task in tasks if not task.done()]):
                return
            await self._clock.wait_for_any(running, left_s)
        raise Overloaded("That waited too long to be heard, so nothing was done. Please say it again, or type.")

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

    def _give_up(self, utterance: _Utterance, problem: TurnRefused | None = None) -> None:
        for piece in utterance.pieces:
            piece.cancel()
        if problem:
            self._turns.send(Failure(utterance.id, "hearing", str(problem), problem))
        if utterance.announced:
            self._turns.send(TurnEnded(utterance.id))
