"""Cuts a stream of audio into utterances. It has no I/O and no clock: time is the audio that it is fed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from brui.config.speech import TranscribeOptions
from brui.errors import ConfigError
from brui.providers import create_provider
from brui.speech.audio import FRAME, FRAME_MS, Blocks, Samples, levels

PRE_ROLL_MS = 480
PAUSE_MS = 192
# It takes more to start an utterance than to keep it going.
_START_CHANCE, _GO_ON_CHANCE, _GO_ON_LEVEL = 0.5, 0.3, 0.6
# A click is shorter than this many frames in a row.
_SHORTEST_SOUND = 3
# A word's soft start and end are not called speech, and still count towards its length.
_SOFT_EDGES_MS = 200
_CUT_FRAMES = 5
# A detector may need this many frames to call a new sound speech. Such a sound has this share of the speech's level,
# and is this many times louder than the pause before it.
_SLOW_VERDICT, _SOUND_SHARE, _SOUND_RISE = 11, 0.15, 4


@dataclass(frozen=True, slots=True)
class SpeechStarted:
    """Enough speech for an utterance. An UtteranceEnded that is not `cut` always follows."""


@dataclass(frozen=True, slots=True, eq=False)
class Paused:
    """Unless SpeechWentOn comes next, the utterance will end with exactly this audio."""

    audio: Samples


@dataclass(frozen=True, slots=True)
class SpeechWentOn:
    """Whatever was made of the last Paused is void."""


@dataclass(frozen=True, slots=True, eq=False)
class UtteranceEnded:
    audio: Samples
    start: int
    """The position of the audio's first sample in the stream."""
    cut: bool = False
    """It reached the greatest length. The speaker is still talking, and the rest of the speech follows."""


SegmenterEvent = SpeechStarted | Paused | SpeechWentOn | UtteranceEnded


class _Frame(NamedTuple):
    samples: Samples
    voiced: bool
    level: float


class Segmenter:
    """Takes 16 kHz audio in pieces of any size. The events do not depend on the sizes."""

    def __init__(self, options: TranscribeOptions, *, pause_ms: float = PAUSE_MS) -> None:
        self._detect = create_provider(options.vad)
        if not callable(self._detect):
            raise ConfigError(f"vad: {options.vad!r} is not a voice detector. Choose silero or webrtc.")
        self._threshold = options.silence_threshold
        self._wait = round(options.silence_auto_flush_ms / FRAME_MS)
        self.set_pause(pause_ms)
        self._shortest = (options.min_utterance_ms - _SOFT_EDGES_MS) / FRAME_MS
        self._longest = int(options.max_utterance_ms / FRAME_MS) - self._pause
        self._blocks = Blocks(FRAME)
        self._frames: list[_Frame] = []
        self._dropped = 0
        self.extra_wait_ms = 0
        """Added to the wait. A caller may change it between feeds."""
        self._reset()

    def set_pause(self, pause_ms: float) -> None:
        """The silence after which Paused comes, and which an utterance keeps. Not to be changed during a pause."""
        self._pause = min(round(pause_ms / FRAME_MS), self._wait)

    def _reset(self) -> None:
        self.speaking = False
        self._span = 0  # frames since the first voiced one; 0 while there is none
        self._silence = 0
        self._run = self._longest_run = 0

    @property
    def silence_ms(self) -> int:
        """The audio since the last speech of the utterance in progress."""
        return self._silence * FRAME_MS

    def feed(self, samples: Samples) -> list[SegmenterEvent]:
        return [event for frame in self.judge(samples) for event in self.take(*frame)]

    def judge(self, samples: Samples) -> list[tuple[Samples, float, float]]:
        """The first half of `feed`: each whole frame, with its chance of speech and its level. Each is for `take`."""
        frames = self._blocks.feed(samples)
        if not len(frames):
            return []
        chances = np.asarray(self._detect(frames)).tolist()
        # An idle microphone's levels would never be looked at.
        needs_levels = self._span or max(chances) >= _START_CHANCE
        return list(zip(frames, chances, levels(frames).tolist() if needs_levels else [0] * len(frames), strict=True))

    def take(self, frame: Samples, chance: float, level: float) -> list[SegmenterEvent]:
        if self._span:
            voiced = chance >= _GO_ON_CHANCE and level >= self._threshold * _GO_ON_LEVEL
        else:
            voiced = chance >= _START_CHANCE and level >= self._threshold
        self._frames.append(_Frame(frame, voiced, level))
        return self._on_speech() if voiced else self._on_silence()

    def flush(self) -> list[SegmenterEvent]:
        """Ends the utterance in progress, if there is one. Feeding may go on afterwards."""
        events = self.feed(np.zeros(-len(self._blocks.rest) % FRAME, np.float32))
        return events + self._end()

    def _on_speech(self) -> list[SegmenterEvent]:
        events: list[SegmenterEvent] = []
        if self.speaking and self._silence >= self._pause:
            events.append(SpeechWentOn())
        self._silence = 0
        self._span += 1
        self._run += 1
        self._longest_run = max(self._longest_run, self._run)
        if not self.speaking and self._span >= self._shortest and self._longest_run >= _SHORTEST_SOUND:
            self.speaking = True
            events.append(SpeechStarted())
        while len(self._frames) > self._longest:
            length = self._best_cut()
            # A long wait can leave a piece of nothing but silence, in which a recogniser would invent words.
            has_speech = any(frame.voiced for frame in self._frames[:length])
            piece = self._piece(length, cut=True)
            if self.speaking and has_speech:
                events.append(piece)
        return events

    def _on_silence(self) -> list[SegmenterEvent]:
        if not self._span:
            if len(self._frames) > PRE_ROLL_MS // FRAME_MS:
                self._drop(len(self._frames) - PRE_ROLL_MS // FRAME_MS)
            return []
        self._span += 1
        self._silence += 1
        self._run = 0
        overdue = self._silence - self._wait - self.extra_wait_ms // FRAME_MS
        if overdue >= _SLOW_VERDICT or (overdue >= 0 and not self._may_be_going_on()):
            return self._end()
        if self.speaking and self._silence == self._pause:
            return [Paused(self._audio(len(self._frames)))]
        return []

    def _may_be_going_on(self) -> bool:
        """Whether a loud sound began so late in the wait that the detector may yet call it speech."""
        speech = [frame.level for frame in self._frames if frame.voiced]
        if not speech:
            return False
        pause = np.array([frame.level for frame in self._frames[-self._silence :]])
        is_sound = pause > np.maximum(_SOUND_RISE * np.minimum.accumulate(pause), _SOUND_SHARE * np.mean(speech))
        return bool(is_sound[-_SLOW_VERDICT:].any())

    def _end(self) -> list[SegmenterEvent]:
        # Whisper invents words in trailing silence, so only the first pause is kept.
        length = len(self._frames) - max(0, self._silence - self._pause)
        events: list[SegmenterEvent] = [self._piece(length)] if self.speaking else []
        self._reset()
        return events

    def _best_cut(self) -> int:
        """The middle of the last pause in the second half; without a pause, the quietest moment."""
        first = self._longest // 2
        frames = self._frames[first : self._longest]
        loudness = [frame.level + 1 if frame.voiced else 0 for frame in frames]
        around = np.convolve(loudness, np.ones(_CUT_FRAMES), "valid")
        return first + len(around) - 1 - int(around[::-1].argmin()) + _CUT_FRAMES // 2

    def _piece(self, length: int, *, cut: bool = False) -> UtteranceEnded:
        utterance = UtteranceEnded(self._audio(length), self._dropped * FRAME, cut)
        self._drop(length)
        return utterance

    def _drop(self, length: int) -> None:
        del self._frames[:length]
        self._dropped += length

    def _audio(self, length: int) -> Samples:
        return np.concatenate([frame.samples for frame in self._frames[:length]])
