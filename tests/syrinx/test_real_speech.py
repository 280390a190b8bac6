import asyncio
import os
import signal
import sys

import pytest

from brui.speech import create_recogniser
from brui.speech.audio import from_pcm, resample, to_pcm
from brui.syrinx import Client
from brui.testing import call
from tests.server.servers import KEY
from tests.speech.sounds import join, require_whisper, say, sound_server, words, write
from tests.syrinx.harness import Shop

pytestmark = pytest.mark.model


async def converse(client, sentence):
    """Says it as a browser would, at 48 kHz, and gives the audio of the reply."""
    await client.send_audio(to_pcm(resample(join(0.3, *sentence, 1), 16_000, 48_000)), 48_000)
    reply = b""
    async for message in client:
        reply += message.get("pcm", b"")
        if message["type"] == "tts_end":
            break
    return words(await create_recogniser().transcribe(from_pcm(reply)))


async def test_whisper_hears_the_user_and_understands_pipers_answer(servers):
    require_whisper()
    shop = await Shop(["Your order is on its way.", call("pay", amount=3)]).serve(servers)
    async with Client(shop.url, api_key=KEY) as client:
        shop.model.answers.extend(list(shop.model.answers) * 5)  # a pause asks the model early
        question = await converse(client, [say("I would like to pay"), 0.2, say("for my order.")])
        assert "your order is on its way" in question and "go ahead" in question
        assert "like to pay for my order" in words(client.record.turns[0].user_transcript) and shop.done == []
        await converse(client, [say("Yes.")])
        assert (shop.done, client.record.turns[-1].agent_text) == ([3], "Paid 3."), shop.history


async def test_brui_talk_does_not_answer_its_own_loudspeaker(servers, tmp_path):
    require_whisper()
    answer = "The shop opens at nine in the morning, and closes at five."
    shop = await Shop(answer, repeat=True).serve(servers)
    order = write(tmp_path / "order.wav", say("When does the shop open?"))
    await create_recogniser().load()
    with sound_server(tmp_path) as room:
        environment = room.environment | {"BRUI_API_KEY": KEY}
        options = {
            "stdin": asyncio.subprocess.PIPE,
            "stdout": asyncio.subprocess.PIPE,
            "stderr": asyncio.subprocess.STDOUT,
        }
        talk = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "brui.cli", "talk", shop.url, env=environment, **options
        )
        try:
            await talk.stdout.readuntil(b"Listening")
            await (await asyncio.create_subprocess_exec("paplay", order, env=environment)).wait()
            shown = await talk.stdout.readuntil(b"Total")
            await asyncio.sleep(2)
            talk.stdin.write(b"Thanks\n")
            shown += await talk.stdout.readuntil(b"Total")
        finally:
            os.kill(talk.pid, signal.SIGINT)
            shown_last = (await talk.communicate())[0]
    assert (shown.count(b"you: "), shown.count(answer.encode())) == (2, 2) and b"interrupted" not in shown
    assert b"Thinking" in shown and b"Synthesis" in shown and b"Traceback" not in shown_last
    assert talk.returncode == 0
