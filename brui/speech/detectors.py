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
    """Cheaper than Silero, and fooled by more kinds of noise."""

    _JUDGED = 30 * RATE // 1000
    _ABOVE_FLOOR = 2.5

    def __init__(self) -> None:
        with needs_extra("voice", "Voice detection"):
            import webrtcvad

        self._vad = webrtcvad.Vad(1)
        self._recent: deque[float] = deque(maxlen=1500 // FRAME_MS)

    def __call__(self, frames: Samples) -> Samples:
        # WebRTC calls any loud, steady sound speech, so a frame must also stand out from the recent quietest.
        # Differencing first keeps the slow swell of rumble out of that comparison.
        voiced = []
        for frame, level in zip(frames, levels(np.diff(frames)).tolist(), strict=True):
            self._recent.append(level)
            is_speech = self._vad.is_speech(to_pcm(frame[FRAME - self._JUDGED :]), RATE)
            voiced.append(is_speech and level > self._ABOVE_FLOOR * min(self._recent))
        return np.array(voiced, np.float32)
