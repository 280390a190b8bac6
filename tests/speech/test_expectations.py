"""What people expect of the real recogniser and voice."""

import re

import numpy as np
import pytest

from brui.config.phrases import Phrases
from brui.conversation.answers import is_no, is_yes
from brui.speech import create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.engines import answers_in
from tests.speech.sounds import join, noise, require_piper, require_whisper, robot, say, words

pytestmark = pytest.mark.model


@pytest.fixture(autouse=True)
def _models():
    require_whisper()
    require_piper()


async def meaning(audio):
    text = await create_recogniser().transcribe_answer(join(0.4, audio, 0.2), answers_in(Phrases()))
    return "yes" if is_yes(text, Phrases()) else "no" if is_no(text, Phrases()) else "unclear"


@pytest.mark.parametrize("voice", ["en-us", "en-gb+m3", "en-us+f2"])
async def test_a_lone_yes_or_no_is_understood_and_what_sounds_like_a_yes_is_none(voice):
    assert [await meaning(robot(word, voice)) for word in ("yes", "no")] == ["yes", "no"]
    assert "yes" not in [await meaning(robot(word, voice)) for word in ("guess", "yet", "less")]


async def test_noise_is_no_answer():
    assert [await meaning(noise(kind, 0.6, 0.1)) for kind in ("white", "hum", "clicks")] == ["unclear"] * 3


@pytest.mark.parametrize("pause_s", [0.1, 0.6])
async def test_a_quiet_speaker_after_a_loud_one_is_transcribed(pause_s):
    loud, quiet = say("Good morning, how can I help you today?"), say("I would like to cancel my booking for Friday.")
    heard = words(await create_recogniser().transcribe(join(loud, pause_s, quiet * 0.03)))
    assert "help you" in heard and "booking for friday" in heard


async def test_prices_times_and_dates_are_heard_back():
    heard = await create_recogniser().transcribe(say("It is **$4.99**, until 14:30 on 2027-03-05."))
    assert re.search(r"4 99 until 2 ?30 p ?m on march 5th", words(heard)), heard


async def test_a_short_text_of_many_sounds_is_spoken_in_short_pieces():
    pieces = create_voice().speak(" ".join(["4111777734568901"] * 22), RATE)
    first = await anext(pieces)
    await pieces.aclose()
    assert 2 < len(first) / RATE < 20 and np.abs(first).max() > 0.5
