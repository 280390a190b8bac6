"""Speech made of pitches, which survives a lossy codec."""

from itertools import groupby

import numpy as np

import brui

PITCHES = {"add": 600, "tea": 1000, "pay": 1400, "yes": 1800}
TONES = {"transcribe": {"provider": "pitches", "vad": "audible"}, "speech": {"provider": "tuning-fork"}}
REPLY_S = 0.61


def tone(hz, seconds, rate):
    return (0.3 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * hz / rate)).astype(np.float32)


def tones(*parts, rate=16_000):
    """Words, and seconds of silence."""
    return np.concatenate([tone(PITCHES[p], 0.4, rate) if p in PITCHES else tone(0, p, rate) for p in parts])


def pitch_of(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


class Engine:
    async def load(self):
        pass

    async def aclose(self):
        pass

    async def transcribe(self, audio):
        blocks = [audio[at : at + 800] for at in range(0, len(audio) - 800, 800)]
        pitches = [pitch_of(block, 16_000) for block in blocks if block.std() > 0.02]
        words = [min(PITCHES, key=lambda word: abs(PITCHES[word] - pitch)) for pitch in pitches]
        return " ".join(word for word, _ in groupby(words))

    async def speak(self, text, rate):
        yield tone(440, REPLY_S, rate)


brui.register_provider("pitches", lambda **options: Engine())
brui.register_provider("tuning-fork", lambda **options: Engine())
brui.register_provider("audible", lambda: lambda frames: frames.std(axis=1) > 0.02)
