import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brui import register_provider
from brui.config.speech import TranscribeOptions
from brui.speech.audio import FRAME, RATE
from brui.speech.segmenter import Paused, Segmenter, SpeechStarted, UtteranceEnded
from tests.speech.sounds import join, noise, robot

register_provider("test-sign", lambda: lambda frames: frames[:, 0] > 0)
both_detectors = pytest.mark.parametrize("vad", ["silero", "webrtc"])


def events_of(audio, step=320, **options):
    segmenter = Segmenter(TranscribeOptions(**options))
    events = [event for at in range(0, len(audio), step) for event in segmenter.feed(audio[at : at + step])]
    return events + segmenter.flush()


def utterances(audio, **options):
    return [event for event in events_of(audio, **options) if isinstance(event, UtteranceEnded)]


def letters(events):
    names = {"SpeechStarted": "S", "Paused": "P", "SpeechWentOn": "W", "UtteranceEnded": "E"}
    return "".join("C" if getattr(event, "cut", False) else names[type(event).__name__] for event in events)


@given(st.lists(st.tuples(st.integers(8, 90), st.integers(1, 70)), max_size=6), st.integers(300, 9000))
def test_all_speech_is_delivered_once_in_order_and_within_the_length(runs, step):
    voiced = np.array([flag for talk, rest in runs for flag in [1] * talk + [-1] * rest] + [-1])
    audio = np.repeat(voiced * np.arange(1, len(voiced) + 1), FRAME).astype(np.float32)
    options = {"vad": "test-sign", "max_utterance_ms": 2000}
    events = events_of(audio, step, **options)

    assert re.fullmatch(r"(S(PW|C)*P?E)*", letters(events))
    assert letters(events) == letters(events_of(audio, FRAME, **options))
    pieces = [event for event in events if isinstance(event, UtteranceEnded)]
    heard = np.concatenate([[], *(piece.audio for piece in pieces)])
    assert np.array_equal(heard[heard > 0], audio[audio > 0])
    for piece in pieces:
        assert len(piece.audio) <= 2 * RATE
        assert np.array_equal(piece.audio, audio[piece.start : piece.start + len(piece.audio)])
    for before, event in pairwise(events):
        if isinstance(before, Paused) and isinstance(event, UtteranceEnded):
            assert np.array_equal(before.audio, event.audio)


@both_detectors
@pytest.mark.parametrize("level", [0.003, 0.03, 0.2])
@pytest.mark.parametrize("kind", ["white", "pink", "hum", "tone", "clicks"])
def test_noise_gives_no_event(vad, kind, level):
    assert events_of(noise(kind, 8, level), vad=vad) == []


@both_detectors
@pytest.mark.parametrize("kind", ["white", "hum"])
def test_noise_that_starts_suddenly_gives_no_event(vad, kind):
    assert events_of(join(2, noise(kind, 5), 2), vad=vad) == []


@both_detectors
@pytest.mark.parametrize("gain", [1, 0.03])
def test_an_utterance_keeps_its_first_and_last_sound_however_quiet(vad, gain):
    audio = join(1, robot("Show the first sheet") * gain, 2)
    [utterance] = utterances(audio, vad=vad)
    assert np.sum(utterance.audio**2) == pytest.approx(np.sum(audio**2), rel=1e-4)
    assert utterance.start + len(utterance.audio) < len(audio) - 1.5 * RATE


@both_detectors
@pytest.mark.parametrize("word", ["no", "yes", "stop"])
def test_one_short_word_is_an_utterance(vad, word):
    assert len(utterances(join(1, robot(word), 1), vad=vad)) == 1


@both_detectors
def test_speech_over_hum_ends(vad):
    audio = join(1, robot("Open the door"), 2, robot("Close the window"), 2)
    assert len(utterances(audio + noise("hum", 12, 0.01)[: len(audio)], vad=vad)) == 2


def test_the_wait_decides_whether_a_pause_ends_the_utterance():
    audio = join(0.5, robot("Open the door"), 0.3, robot("and the window"), 1.5)
    assert letters(events_of(audio, silence_auto_flush_ms=1200)) == "SPWPE"
    assert letters(events_of(audio, silence_auto_flush_ms=300)) == "SPESPE"


@pytest.mark.parametrize(("level", "expected"), [(0.5, "SPWPE"), (0.001, "SPESPE")])
def test_a_loud_sound_at_the_end_of_the_wait_gets_time_to_be_called_speech(level, expected):
    def frames(count, level, voiced):
        return np.tile([level, -level] if voiced else [-level, level], count * FRAME // 2).astype(np.float32)

    speech = frames(20, 0.5, True)
    audio = join(speech, frames(16, 0, False), frames(6, level, False), speech, 1)
    assert letters(events_of(audio, vad="test-sign", silence_auto_flush_ms=600)) == expected


def test_a_caller_may_lengthen_the_wait_during_a_pause():
    segmenter = Segmenter(TranscribeOptions(silence_auto_flush_ms=600))
    assert letters(segmenter.feed(join(robot("Open the door"), 0.1))) == "SP"
    segmenter.extra_wait_ms = 1000
    assert letters(segmenter.feed(join(0.8))) == ""
    assert letters(segmenter.feed(join(1))) == "E"


def test_the_threshold_and_the_least_length_are_further_gates():
    audio = join(0.5, robot("Open the door") * 0.1, 1)
    assert isinstance(events_of(audio)[0], SpeechStarted)
    assert events_of(audio, silence_threshold=0.04) == []
    assert events_of(audio, min_utterance_ms=3000) == []


def test_a_pause_longer_than_the_greatest_length_gives_no_silent_piece():
    audio = join(robot("Open the door"), 7, robot("Close it"))
    pieces = utterances(audio, silence_auto_flush_ms=8000, max_utterance_ms=3000)
    assert [piece.audio.std() > 0.01 for piece in pieces] == [True, True]


def test_endless_speech_is_cut_in_its_pauses():
    pieces = utterances(join(*[robot("We went along the river")] * 12), max_utterance_ms=6000)
    assert len(pieces) > 3
    assert all(len(piece.audio) <= 6 * RATE and np.abs(piece.audio[-160:]).max() < 0.01 for piece in pieces)
