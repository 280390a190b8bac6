"""The built-in voice detectors. Each instance follows one stream."""

from collections import deque

import numpy as np

from brui.errors import needs_extra
from brui.speech.audio import FRAME, FRAME_MS, RATE, Samples, levels, to_pcm


class Silero:
    """A small neural network that tells speech from noise.

    It rests while the sound stays as steady as when it last heard no speech: most of a microphone's time.
    """

    _CONTEXT = 64
    _BATCH = 16
    _SPEECH = 0.3
    _PAUSE = 10
    """In frames."""
    _STEADY, _MARGIN = 2.5, 1.25
    """The greatest ratio between the levels of a steady sound, and how far beyond them it may go."""
    _INAUDIBLE = 2e-4

    def __init__(self) -> None:
        with needs_extra("voice", "Voice detection"):
            from faster_whisper.vad import get_vad_model

        # The wrapper around this session forgets its state at each call, so it cannot follow a stream.
        self._session = get_vad_model().session
        self._forget()
        self._pause: list[tuple[Samples, list[float]]] = []
        self._steady: tuple[float, float, float, float] | None = None
        """While it rests: the bounds of both levels."""

    def __call__(self, frames: Samples) -> Samples:
        # Differencing brings out speech that is under a louder hum.
        both = np.maximum([levels(frames), levels(frames[:, 1:] - frames[:, :-1])], self._INAUDIBLE).T.tolist()
        chances = np.zeros(len(frames), np.float32)
        at = 0
        while at < len(frames):
            if self._is_steady(*both[at]):
                at += 1
                continue
            self._steady = None
            for chance in self._judge(frames[at : at + self._BATCH]).tolist():
                chances[at] = chance
                at += 1
                if self._ends_a_pause(frames[at - 1], both[at - 1], chance):
                    break
        return chances

    def _is_steady(self, level: float, sharp_level: float) -> bool:
        if not self._steady:
            return False
        least, most, least_sharp, most_sharp = self._steady
        return least <= level <= most and least_sharp <= sharp_level <= most_sharp

    def _ends_a_pause(self, frame: Samples, both: list[float], chance: float) -> bool:
        """If it does, the network's state is made anew, and what it has said of later frames is void."""
        if chance >= self._SPEECH:
            self._has_heard_speech = True
            self._pause.clear()
            return False
        self._pause.append((frame, both))
        if len(self._pause) < self._PAUSE:
            return False
        frames, pairs = zip(*self._pause, strict=True)
        self._pause.clear()
        least, most = np.min(pairs, axis=0), np.max(pairs, axis=0)
        if (most <= self._STEADY * least).all():
            least, most = (least / self._MARGIN).tolist(), (most * self._MARGIN).tolist()
            self._steady = least[0], most[0], least[1], most[1]
        elif not self._has_heard_speech:
            return False
        # Once the network is used to a loud speaker, it takes a quiet one for the background.
        self._forget()
        self._judge(np.array(frames))
        return True

    def _forget(self) -> None:
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._tail: Samples = np.zeros((1, self._CONTEXT), np.float32)
        self._has_heard_speech = False

    def _judge(self, frames: Samples) -> Samples:
        tails = np.concatenate([self._tail, frames[:, -self._CONTEXT :]])
        self._tail = tails[-1:]
        inputs = {"input": np.concatenate([tails[:-1], frames], axis=1), "h": self._h, "c": self._c}
        chances: Samples
        chances, self._h, self._c = self._session.run(None, inputs)
        return chances.reshape(-1)


class WebRtc:
    """WebRTC's detector, which is cheap but calls any loud sound speech.

    So a frame must also stand out from the recent quietest, and Silero is asked about the start of each sound.
    """

    _JUDGED = 30 * RATE // 1000
    _ABOVE_FLOOR = 2
    _SOUND_GAP = 5

    def __init__(self) -> None:
        with needs_extra("voice", "Voice detection"):
            import webrtcvad

        self._vad = webrtcvad.Vad(1)
        self._levels: deque[float] = deque(maxlen=1500 // FRAME_MS)
        self._silero = Silero()
        self._unheard: deque[Samples] = deque(maxlen=8)  # by Silero
        self._since_speech = self._SOUND_GAP

    def __call__(self, frames: Samples) -> Samples:
        # Differencing keeps the slow swell of rumble out of the levels.
        return np.array(list(map(self._is_speech, frames, levels(np.diff(frames)).tolist(), strict=True)), np.float32)

    def _is_speech(self, frame: Samples, level: float) -> bool:
        self._levels.append(level)
        self._unheard.append(frame)
        is_sound: bool = self._vad.is_speech(to_pcm(frame[FRAME - self._JUDGED :]), RATE)
        is_speech = is_sound and level > self._ABOVE_FLOOR * min(self._levels)
        if is_speech and self._since_speech >= self._SOUND_GAP:
            is_speech = bool(self._silero(np.array(self._unheard))[-1] >= 0.5)
            self._unheard.clear()
        self._since_speech = 0 if is_speech else self._since_speech + 1
        return is_speech
