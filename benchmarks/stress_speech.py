"""The users of benchmarks/stress.py who talk. Their sentences are synthesised with brui's own voice."""

import asyncio
import json
import random
import time
from contextlib import aclosing

import numpy as np
from stress_users import DROPPED, PATIENCE_S
from websockets.asyncio.client import connect

from brui.speech import create_voice
from brui.syrinx import wire

SENTENCE = "Please ring the bell."
FRAME_BYTES = 3200


async def spoken(text):
    async with aclosing(create_voice()) as voice:
        return np.concatenate([piece async for piece in voice.speak(text, 16_000)])


def envelope(pcm):
    return wire.envelope({"sampleRateHz": 16_000}, pcm)


class Speaker:
    """Asks for the bell again and again, with an open microphone. Now and then it leaves before the reply."""

    def __init__(self, subject, http, ledger, sentence):
        self.subject, self.http, self.ledger = subject, http, ledger
        self.sentence = (sentence * 32_000).astype("<i2").tobytes()
        self.unsent = b""

    async def talk(self, ends_at):
        while time.monotonic() < ends_at:
            try:
                async with self.http.post("/v1/grants", json={"subject": self.subject}, raise_for_status=True) as grant:
                    url = (await grant.json())["url"]
                async with await connect(url, proxy=None, close_timeout=1) as socket:
                    await self.on_one_socket(socket, ends_at)
            except DROPPED:
                self.ledger.counts["sockets dropped"] += 1
                await asyncio.sleep(random.uniform(0, 0.3))

    async def on_one_socket(self, socket, ends_at):
        microphone = asyncio.create_task(self.send_audio(socket))
        try:
            while time.monotonic() < ends_at:
                self.unsent = self.sentence
                self.ledger.bells_asked[self.subject] += 1
                if random.random() < 0.1:
                    await asyncio.sleep(random.uniform(0.5, 3))
                    return
                outcome = await asyncio.wait_for(self.outcome(socket), PATIENCE_S)
                self.ledger.counts[f"spoken: {outcome}"] += 1
                await asyncio.sleep(random.uniform(3, 6))
        except TimeoutError:
            self.ledger.broke("turns or requests that never ended", f"a sentence of {self.subject}")
        finally:
            microphone.cancel()
            await asyncio.gather(microphone, return_exceptions=True)

    async def send_audio(self, socket):
        while True:
            frame, self.unsent = self.unsent[:FRAME_BYTES], self.unsent[FRAME_BYTES:]
            await socket.send(envelope(frame.ljust(FRAME_BYTES, b"\0")))
            await asyncio.sleep(0.1)

    async def outcome(self, socket):
        outcome = "no words"
        while True:
            if isinstance(frame := await socket.recv(), bytes):
                outcome = "answered aloud" if outcome == "no words" else outcome
            elif (message := json.loads(frame))["type"] == "error":
                outcome = f"{message['component']} ({message['category']})"
                if message["component"] == "stt.error":  # a sentence that is refused may have no turn to end
                    return outcome
            elif message["type"] in ("tts_end", "agent_interrupted") and not self.unsent:
                return outcome
