import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import pytest

import brui
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.speech import SpeechError, create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.whisper.files import model_folder
from tests.speech.sounds import join, noise, require_piper, require_whisper, robot, say, words, write
from tests.support import require
from tests.test_tracing import spans as spans

pytestmark = pytest.mark.model

SENTENCES = [
    "Please turn on the light in the kitchen.",
    "What is the weather going to be like tomorrow?",
    "Send a message to my brother.",
    "Move the meeting to Thursday afternoon.",
]
KEY_WORDS = ["kitchen", "tomorrow", "message", "afternoon"]


@pytest.fixture(autouse=True)
def _whisper():
    require_whisper()


def key_words(text):
    return [word for word in words(text).split() if word in KEY_WORDS]


async def test_the_loop_hears_each_command_of_a_recording(tmp_path):
    audio = join(*(part for text in SENTENCES for part in (say(text), 1.5, noise("clicks", 1), 1.0)))
    texts = []
    session = await brui.start_transcribe(source=write(tmp_path / "a.wav", audio), on_segment=texts.append)
    await session.wait()
    assert [key_words(text) for text in texts] == [[word] for word in KEY_WORDS]


async def test_callers_at_once_each_get_their_own_text_and_one_may_cancel():
    tasks = [asyncio.create_task(create_recogniser().transcribe(say(text))) for text in SENTENCES]
    await asyncio.sleep(0.05)
    tasks.pop(1).cancel()
    assert [key_words(text) for text in await asyncio.gather(*tasks)] == [["kitchen"], ["message"], ["afternoon"]]


@pytest.mark.parametrize("kind", ["white", "pink", "hum", "tone", "clicks"])
async def test_noise_gives_no_text_even_with_hotwords(kind):
    recogniser = brui.create_provider("whisper", hotwords=["espresso", "latte"])
    assert await recogniser.transcribe(join(1, noise(kind, 3), 1)) == ""


async def test_a_very_quiet_speaker_amid_long_silence_is_heard():
    assert key_words(await create_recogniser().transcribe(join(40, say(SENTENCES[0]) * 0.01, 40))) == ["kitchen"]


async def test_long_audio_keeps_every_sentence_in_order_with_its_time():
    audio = join(*(part for text in SENTENCES for part in (say(text), 9.0)))
    recogniser = create_recogniser()
    assert key_words(await recogniser.transcribe(audio)) == KEY_WORDS
    timed = await recogniser.transcribe_timed(audio, words=True)
    [last] = [word for segment in timed.segments for word in segment["words"] if "afternoon" in word["word"]]
    assert last["end"] == pytest.approx(len(audio) / RATE - 9, abs=1)
    assert timed.language_name == "english"


@pytest.mark.parametrize("language", [None, "es", "es-MX"])
async def test_other_languages_work_given_or_detected(language):
    audio = robot("Buenos días, muchas gracias por la comida.", "es")
    assert "muchas gracias" in words(await brui.create_provider("whisper", language=language).transcribe(audio))


async def test_enum_values_become_hotwords():
    parameters = {"type": "object", "properties": {"to": {"enum": ["Kathryn Smyth", "Jon Browne"]}}}
    config = brui.Configuration.parse({"tools": [{"function": {"name": "call", "parameters": parameters}}]})
    audio = say("Please call Catherine Smith.")
    assert "kathryn" in words(await create_recogniser(None, config.tools).transcribe(audio))


async def test_a_checkpoint_folder_is_converted_and_a_ctranslate2_folder_is_used_as_it_is(tmp_path, monkeypatch):
    converted = model_folder("base")
    checkpoint = str(Path(huggingface_hub.try_to_load_from_cache("openai/whisper-base", "config.json")).parent)
    monkeypatch.setattr(huggingface_hub.constants, "HF_ASSETS_CACHE", str(tmp_path))
    assert model_folder(str(converted)) == converted
    assert model_folder(checkpoint).is_relative_to(tmp_path)
    recogniser = create_recogniser(TranscribeOptions(model=checkpoint))
    assert key_words(await recogniser.transcribe(say(SENTENCES[0]))) == ["kitchen"]
    shutil.rmtree(tmp_path)


async def test_a_wrong_model_language_or_voice_names_its_fix(tmp_path):
    for options, message in [
        ({"model": "enormous"}, "tiny, base"),
        ({"model": str(tmp_path)}, "model.safetensors"),
        ({"language": "klingon"}, "such as en"),
    ]:
        with pytest.raises(SpeechError, match=message):
            await brui.create_provider("whisper", **options).load()
    with pytest.raises(SpeechError, match="such as en_US"):
        await create_voice(SpeechOptions(voice="alloy")).load()


async def test_the_voice_speaks_sentence_by_sentence_at_the_asked_rate_and_speed():
    require_piper()

    async def lengths(rate, **options):
        voice = create_voice(SpeechOptions(**options))
        return [len(piece) / rate async for piece in voice.speak(" ".join(SENTENCES[:2]), rate)]

    normal = await lengths(48000)
    assert len(normal) == 2
    assert 3 < sum(normal) < 8
    assert sum(await lengths(8000, speed=2)) < 0.8 * sum(normal)


async def test_nothing_connects_anywhere_once_the_models_are_here(tmp_path):
    """strace sees the native libraries too."""
    require(shutil.which("strace"), "strace is not installed")
    await create_recogniser().transcribe(say(SENTENCES[0]))
    script = """
import asyncio, numpy
from brui.speech import create_recogniser, create_voice
async def main():
    audio = [piece async for piece in create_voice().speak("Good morning to you.", 16000)]
    print(await create_recogniser().transcribe(numpy.concatenate(audio)))
asyncio.run(main())
"""
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", tmp_path / "calls"]
    output = subprocess.check_output([*trace, sys.executable, "-c", script], env=environment, text=True)
    assert "morning" in output
    assert "AF_INET" not in (tmp_path / "calls").read_text()


async def test_speaking_and_recognising_are_traced_without_their_text(spans):
    require_piper()
    [audio] = [piece async for piece in create_voice().speak(SENTENCES[0], RATE)]
    await create_recogniser().transcribe(audio)
    assert [span.name for span in spans()] == ["synthesize en_US-ljspeech-medium", "transcribe base"]
    assert "kitchen" not in "".join(span.to_json() for span in spans())
