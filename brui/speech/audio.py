"""Samples, and their conversions. Audio inside brui is mono float32 with full scale 1."""

import av
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
"""The rate that detectors and recognisers work at."""
FRAME = 512
"""The samples that a detector judges at a time."""
FRAME_MS = FRAME * 1000 // RATE
NO_SAMPLES: Samples = np.zeros(0, np.float32)


def from_pcm(pcm: bytes) -> Samples:
    """Reads signed 16-bit little-endian samples."""
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype("<i2").tobytes()


def levels(blocks: Samples) -> Samples:
    """The RMS level of each row, without the constant offset that cheap microphones add."""
    size = blocks.shape[-1]
    # This is `std` at a quarter of its cost, which every frame of every microphone pays.
    centred = blocks - np.add.reduce(blocks, -1, keepdims=True) / size
    rms: Samples = np.sqrt(np.vecdot(centred, centred) / size)
    return rms


def as_frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples)[None], format="flt", layout="mono")
    frame.sample_rate = rate
    return frame


class Blocks:
    """Regroups a stream into rows of one size."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.rest = NO_SAMPLES

    def feed(self, samples: Samples) -> Samples:
        samples = np.concatenate([self.rest, samples])
        whole = len(samples) - len(samples) % self._size
        self.rest = samples[whole:].copy()
        return samples[:whole].reshape(-1, self._size)


class Resampler:
    """Changes the rate of one stream. It holds back about a millisecond, until `flush`."""

    def __init__(self, from_rate: int, to_rate: int = RATE) -> None:
        self.from_rate = from_rate
        self._to_rate = to_rate
        self._filter = av.AudioResampler("flt", "mono", to_rate)

    def feed(self, samples: Samples) -> Samples:
        if self.from_rate == self._to_rate or not len(samples):
            return samples
        return self._convert(as_frame(samples, self.from_rate))

    def flush(self) -> Samples:
        rest = self._convert(None)
        self._filter = av.AudioResampler("flt", "mono", self._to_rate)
        return rest

    def _convert(self, frame: av.AudioFrame | None) -> Samples:
        return np.concatenate([NO_SAMPLES, *(each.to_ndarray()[0] for each in self._filter.resample(frame))])


def resample(samples: Samples, from_rate: int, to_rate: int = RATE) -> Samples:
    """Changes the rate of a whole clip."""
    resampler = Resampler(from_rate, to_rate)
    return np.concatenate([resampler.feed(samples), resampler.flush()])
