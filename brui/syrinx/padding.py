"""Takes out the silence that Syrinx's client puts into its Opus. No I/O.

That client pads each chunk of the microphone to whole packets of 20 ms. With chunks of 1,024 samples, nearly half of
what arrives is padding: the speech stutters, and pauses seem twice as long. No header tells how much was padded, but
the pattern shows, since every n-th packet falls silent at the same place and the next starts abruptly.
"""

import numpy as np

_PACKET = 960
_BLOCK = 48
_BLOCKS = _PACKET // _BLOCK
_CODEC_DELAY = 312
"""libopus gives each sample back this much later."""
_PERIODS = np.arange(1, 13)
"""In packets. A longer chunk gains too little silence to matter."""
_JUMP_DB = 8
_AUDIBLE_DB = 3
"""Over one step of a sample. Below it a packet tells nothing."""
_WEIGHT = 0.25
_SURE, _DOUBTED = 0.85, 0.5
"""Of the share of packets that show the jump. It takes seven in a row to become sure."""


class Unpadder:
    """For one stream. Audio without such a pattern passes unchanged, 14 ms later."""

    def __init__(self) -> None:
        self._held = np.zeros(_PACKET - _CODEC_DELAY, "<i2")
        self._packets = 0
        # A row for each period, and a column for each place in it.
        shape = len(_PERIODS), len(_PERIODS)
        self._jump_share = np.zeros(shape)
        self._is_padded = np.zeros(shape, bool)
        self._levels_db = np.zeros((*shape, _BLOCKS))

    def feed(self, pcm: bytes) -> bytes:
        """Takes what one packet was decoded to, at 48 kHz."""
        samples = np.concatenate([self._held, np.frombuffer(pcm, "<i2")])
        whole, self._held = np.split(samples, [len(samples) - len(self._held)])
        if len(whole) != _PACKET:
            return whole.tobytes()
        self._packets += 1
        places = _PERIODS - 1, self._packets % _PERIODS
        self._learn(samples[: _PACKET + _BLOCK], places)
        if not (is_padded := self._is_padded[places]).any():
            return whole.tobytes()
        levels_db = self._levels_db[places][is_padded.argmax()]
        last_block = int(np.diff(levels_db[:-1]).argmin())
        return whole[: last_block * _BLOCK + _BLOCK // 2].tobytes()

    def _learn(self, samples: np.ndarray, places: tuple[np.ndarray, np.ndarray]) -> None:
        # Differences hide the low notes, which ring on into the silence.
        differences = np.diff(samples.reshape(-1, _BLOCK).astype(np.float32))
        levels_db = 10 * np.log10((differences**2).mean(axis=1) + 0.1)
        if (next_start_db := levels_db[_BLOCKS]) < _AUDIBLE_DB:
            return
        # The very last block is blurred by the next packet's start.
        jumps = next_start_db - levels_db[_BLOCKS - 3 : _BLOCKS - 1].mean() > _JUMP_DB
        share = self._jump_share[places] = (1 - _WEIGHT) * self._jump_share[places] + _WEIGHT * jumps
        self._is_padded[places] = share > np.where(self._is_padded[places], _DOUBTED, _SURE)
        if jumps:
            self._levels_db[places] = (1 - _WEIGHT / 2) * self._levels_db[places] + _WEIGHT / 2 * levels_db[:_BLOCKS]
