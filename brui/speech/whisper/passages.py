"""Chooses what Whisper hears: only speech, in passages that fit its window, and every speaker loud enough."""

from collections.abc import Iterable, Iterator

import numpy as np

from brui.config.speech import TranscribeOptions
from brui.speech.audio import RATE, Samples
from brui.speech.segmenter import Segmenter, UtteranceEnded
from brui.speech.worker import checkpoint

type Passage = list[UtteranceEnded]

_PAUSE_MS = 288
"""After a pause this long, another speaker may have begun."""
_STEP = 10 * RATE
_USUAL_LEVEL = 0.05


def passages_in(pieces: Iterable[Samples], longest_s: float) -> Iterator[Passage]:
    """Reads only as far as it has to, so that a long recording is never in memory."""
    passage: Passage = []
    for utterance in _utterances(pieces, longest_s):
        if passage and sum(len(each.audio) for each in (*passage, utterance)) > longest_s * RATE:
            yield passage
            passage = []
        passage.append(utterance)
    if passage:
        yield passage


def joined(passage: Passage) -> Samples:
    """Whisper does not even out the level. It mishears a quiet speaker, and beside a loud one it skips them."""
    levels = [max(float(utterance.audio.std()), 1e-6) for utterance in passage]
    wanted = max(_USUAL_LEVEL, *levels)
    gains = [np.float32(wanted / level if level < wanted / 3 else 1) for level in levels]
    return np.concatenate([utterance.audio * gain for utterance, gain in zip(passage, gains, strict=True)])


def _utterances(pieces: Iterable[Samples], longest_s: float) -> Iterator[UtteranceEnded]:
    options = TranscribeOptions(silence_auto_flush_ms=_PAUSE_MS, min_utterance_ms=0, max_utterance_ms=longest_s * 1000)
    segmenter = Segmenter(options, pause_ms=_PAUSE_MS)
    for piece in pieces:
        for at in range(0, len(piece), _STEP):
            checkpoint()
            yield from (each for each in segmenter.feed(piece[at : at + _STEP]) if isinstance(each, UtteranceEnded))
    yield from (each for each in segmenter.flush() if isinstance(each, UtteranceEnded))
