import io
import wave

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brui.speech import SpeechError
from brui.speech.audio import RATE, Resampler, resample, to_pcm
from brui.speech.formats import decode, encode
from tests.speech.sounds import noise, silence, write

TONE = noise("tone", 1.5, 0.3)


def assert_is_tone(audio, seconds=1.5):
    assert len(audio) / RATE == pytest.approx(seconds, abs=0.15)
    assert np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio) == pytest.approx(440, abs=2)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44100, 2), (48000, 6), (96000, 9), (11025, 13)])
def test_any_rate_and_channel_count_is_read_with_sound_on_the_last_channel_only(rate, channels):
    mono = resample(TONE, RATE, rate)
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((channels, 2, rate, 0, "NONE", ""))
        wav.writeframes(to_pcm(np.pad(mono[:, None], [(0, 0), (channels - 1, 0)])))
    assert_is_tone(decode(file, max_s=9))


@pytest.mark.parametrize("name", ["mp3", "opus", "aac", "flac", "wav"])
def test_what_is_written_is_read_back(name):
    assert_is_tone(decode(io.BytesIO(encode([resample(TONE, RATE, 24000)], 24000, name)), max_s=9))


@pytest.mark.parametrize(("container", "codec", "options"), [("webm", "libopus", {"live": "1"}), ("ipod", "aac", {})])
def test_recordings_of_browsers_and_phones_are_read(container, codec, options):
    file = io.BytesIO()
    with av.open(file, "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=48000, layout="stereo")
        frame = av.AudioFrame.from_ndarray(TONE[None], format="flt", layout="mono")
        frame.sample_rate = RATE
        output.mux([*stream.encode(frame), *stream.encode(None)])
    assert_is_tone(decode(file, max_s=9))


def test_a_title_in_a_windows_code_page_does_not_matter():
    wav, tags = encode([TONE], RATE), b"INFOINAM\x04\0\0\0" + "Zoë\0".encode("cp1252")
    tagged = wav.replace(b"data", b"LIST" + len(tags).to_bytes(4, "little") + tags + b"data", 1)
    assert_is_tone(decode(io.BytesIO(tagged), max_s=9))


def test_a_file_that_changes_its_rate_is_read_whole():
    joined = encode([TONE], RATE, "aac") + encode([resample(TONE, RATE, 48000)], 48000, "aac")
    assert len(decode(io.BytesIO(joined), max_s=9)) / RATE == pytest.approx(3, abs=0.25)


@pytest.mark.parametrize("name", ["flac", "mp3"])
def test_audio_past_the_limit_is_refused(name):
    with pytest.raises(SpeechError, match="over 1 minutes"):
        decode(io.BytesIO(encode([silence(62)], RATE, name)), max_s=60)


def test_a_playlist_does_not_open_the_file_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "private.wav", TONE)
    with pytest.raises(SpeechError, match="cannot be decoded"):
        decode(io.BytesIO(b"ffconcat version 1.0\nfile private.wav\n"), max_s=9)


@given(st.sampled_from(["wav", "flac", "opus"]), st.integers(0, 200), st.binary(max_size=8), st.integers(0, 3000))
def test_a_damaged_file_is_read_or_refused(name, at, damage, length):
    data = encode([TONE[:2000]], RATE, name)
    try:
        audio = decode(io.BytesIO((data[:at] + damage + data[at + len(damage) :])[:length]), max_s=9)
    except SpeechError as error:
        assert error.code in ("bad-audio", "too-long")
    else:
        assert np.isfinite(audio).all()


def test_resampling_in_pieces_equals_resampling_the_whole():
    resampler = Resampler(44100)
    pieces = [resampler.feed(piece) for piece in np.array_split(TONE, 77)]
    assert np.allclose(np.concatenate([*pieces, resampler.flush()]), resample(TONE, 44100), atol=1e-5)
