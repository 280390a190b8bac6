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
_AUDIBLE_DB = 3
"""Over one step of a sample. Below it a packet tells nothing."""
_SURE_DB, _DOUBTED_DB = 11, 6
"""Of the mean jump. In speech without padding that is near zero."""
_PRIOR_PACKETS = 4
"""A mean starts from this many packets without a jump, so that a few loud onsets are not enough."""
_REMEMBERED_PACKETS = 32
_LARGEST_JUMP_DB = 30
_NEARLY = 0.8


class Unpadder:
    """For one stream. Audio without such a pattern passes unchanged, and at once."""

    def __init__(self) -> None:
        self._held = np.zeros(_PACKET - _CODEC_DELAY, "<i2")
        """The start of the next packet, as it was cut before the codec's delay."""
        self._held_is_given = True
        self._packets = 0
        # A row for each period, and a column for each place in it.
        shape = len(_PERIODS), len(_PERIODS)
        self._counts = np.full(shape, _PRIOR_PACKETS)
        self._jumps_db = np.zeros(shape)
        self._levels_db = np.zeros((*shape, _BLOCKS))
        self._pattern: tuple[int, int] | None = None
        """The row and column of the packets that are padded."""

    def feed(self, pcm: bytes) -> bytes:
        """Takes what one packet was decoded to, at 48 kHz."""
        samples = np.concatenate([self._held, np.frombuffer(pcm, "<i2")])
        start = len(self._held) if self._held_is_given else 0
        self._held, end = samples[-len(self._held) :], None
        if len(pcm) == 2 * _PACKET:
            self._packets += 1
            self._learn(samples[: _PACKET + _BLOCK])
            self._pattern = self._clearest_pattern()
            end = self._unpadded_length(*self._pattern) if self._pattern else None
        self._held_is_given = end is None
        return samples[start:end].tobytes()

    def _unpadded_length(self, row: int, column: int) -> int:
        if self._packets % _PERIODS[row] != column:
            return _PACKET
        last_block = int(np.diff(self._levels_db[row, column, :-1]).argmin())
        return last_block * _BLOCK + _BLOCK // 2

    def _learn(self, samples: np.ndarray) -> None:
        # Differences hide the low notes, which ring on into the silence.
        differences = np.diff(samples.reshape(-1, _BLOCK).astype(np.float32))
        levels_db = 10 * np.log10((differences**2).mean(axis=1) + 0.1)
        if (next_start_db := levels_db[_BLOCKS]) < _AUDIBLE_DB:
            return
        # The very last block is blurred by the next packet's start.
        jump_db = min(float(next_start_db - levels_db[_BLOCKS - 3 : _BLOCKS - 1].mean()), _LARGEST_JUMP_DB)
        places = _PERIODS - 1, self._packets % _PERIODS
        counts = self._counts[places] = np.minimum(self._counts[places] + 1, _REMEMBERED_PACKETS)
        self._jumps_db[places] += (jump_db - self._jumps_db[places]) / counts
        self._levels_db[places] += (levels_db[:_BLOCKS] - self._levels_db[places]) / counts[:, None]

    def _clearest_pattern(self) -> tuple[int, int] | None:
        """Only one, or whole packets would be cut where a sudden end resembles a start. Its multiples fit as well."""
        of_each_period = self._jumps_db.max(axis=1)
        if (best_db := of_each_period.max()) < (_DOUBTED_DB if self._pattern else _SURE_DB):
            return None
        row = int((of_each_period >= _NEARLY * best_db).argmax())
        return row, int(self._jumps_db[row].argmax())
