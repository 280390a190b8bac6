"""The built-in voice detectors. Each instance follows one stream."""

from collections import deque

import numpy as np

from brui.errors import needs_extra
from brui.speech.audio import FRAME, FRAME_MS, RATE, Samples, levels, to_pcm


class Silero:
    """A small neural network that tells speech from noise."""

    _CONTEXT = 64

    def __init__(self) -> None:
        with needs_extra("voice", "Voice detection"):
            from faster_whisper.vad import get_vad_model

        # The wrapper around this session forgets its state at each call, so it cannot follow a stream.
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._tail: Samples = np.zeros((1, self._CONTEXT), np.float32)

    def __call__(self, frames: Samples) -> Samples:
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
