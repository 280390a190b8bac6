"""Opus beside PCM at 16 kHz, with real Whisper and Piper.

    python benchmarks/opus.py recall ORDERS                 the slots that are recognised
    python benchmarks/opus.py live   ORDERS MOCK_LLM.py     bytes on /ws, and the time to the first audio

ORDERS is a folder of spoken orders with a labels.json, as for speech.py.
"""

import argparse
import asyncio
import json
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from speech import spoken
from voice import Processes, in_real_time, read_orders, silence, speech_end_s
from websockets.asyncio.client import connect

from brui.config.speech import TranscribeOptions
from brui.speech import create_recogniser
from brui.speech.audio import RATE, from_pcm, resample, to_pcm
from brui.speech.opus import DECODED_RATE, OpusDecoder, OpusEncoder
from brui.syrinx import wire
from brui.syrinx.client_audio import ClientAudio
from brui.syrinx.padding import Unpadder


def through_opus(order):
    encoder, decoder = OpusEncoder(RATE), OpusDecoder()
    return b"".join(map(decoder.decode, encoder.feed(to_pcm(order)) + encoder.finish()))


def padded(order, clean, chunk=1024):
    """As Syrinx's client sends chunks of this many samples: the worst of the usual sizes."""
    samples, encoder, decoder = resample(order, RATE, DECODED_RATE), OpusEncoder(DECODED_RATE), OpusDecoder()
    pieces = (samples[at : at + chunk] for at in range(0, len(samples), chunk))
    packets = encoder.feed(b"".join(to_pcm(np.pad(piece, (0, -len(piece) % 960))) for piece in pieces))
    return b"".join(clean(decoder.decode(packet)) for packet in packets)


ROUTES = {
    "PCM": None,
    "Opus": through_opus,
    "padded, as the server hears it": lambda order: padded(order, Unpadder().feed),
    "padded, left in": lambda order: padded(order, bytes),
}


async def recall(options, orders):
    slots = [list(each["slots"].values()) for each in json.loads((options.orders / "labels.json").read_text())]
    recogniser = create_recogniser(TranscribeOptions(hotwords=sorted({value for row in slots for value in row})), ())
    for name, route in ROUTES.items():
        found = []
        for order, values in zip(orders, slots, strict=True):
            audio = resample(from_pcm(route(order)), DECODED_RATE) if route else order
            text = spoken(await recogniser.transcribe(audio))
            found += [spoken(value) in text for value in values]
        print(f"{name:32} {100 * np.mean(found):.1f}% of {len(found)} slots", flush=True)


class Caller:
    def __init__(self, socket, codec):
        self.socket, self.audio, self.bytes = socket, ClientAudio(codec), Counter()

    def count(self, direction, frame):
        self.bytes[f"wire {direction}"] += len(frame)
        if isinstance(frame, bytes):
            header, payload = wire.read_audio(frame)
            self.bytes[f"audio {direction}"] += len(payload)
            self.bytes[f"seconds {direction}"] += header.duration_ms / 1000

    async def send(self, pcm):
        for frame in self.audio.envelopes(pcm, RATE):
            self.count("up", frame)
            await self.socket.send(frame)

    async def wait_ms(self, order):
        """From the end of the order's speech until the reply's first audio is decoded."""
        end_s, start, heard_at = speech_end_s(order), perf_counter(), None
        speaking = asyncio.create_task(in_real_time(self.send, np.concatenate([order, silence(10)]), start))
        async with asyncio.timeout(30):
            async for frame in self.socket:
                if isinstance(frame, bytes):
                    self.audio.message(frame)
                    heard_at = heard_at or perf_counter()
                elif (kind := json.loads(frame)["type"]) == "metrics" and heard_at:
                    break
                elif kind != "tts_chunk":
                    continue
                self.count("down", frame)
        speaking.cancel()
        return (heard_at - start - end_s) * 1000


async def live(options, orders):
    async with Processes() as processes:
        url, callers = await processes.brui(processes.mock(options.mock)), []
        for codec in ("pcm_s16le", "opus"):
            socket = await processes.enter_async_context(connect(url, ping_interval=None, compression=None))
            await socket.send(json.dumps({"type": "codec_capability", "downlinkEncoding": codec}))
            callers.append(Caller(socket, codec))
        await callers[1].wait_ms(orders[-1])  # it loads the models
        waits = [[await caller.wait_ms(order) for caller in callers] for order in orders[: options.count]]
    for kind in ("audio", "wire"):
        for direction in ("up", "down"):
            pcm, opus = (each.bytes[f"{kind} {direction}"] / each.bytes[f"seconds {direction}"] for each in callers)
            print(f"{kind} {direction}, bytes a second: PCM {pcm:,.0f}, Opus {opus:,.0f}, {pcm / opus:.1f}x")
    pcm, opus = map(median, zip(*waits, strict=True))
    later = [round(opus - pcm) for pcm, opus in waits]
    print(f"first audio: PCM {pcm:.0f} ms, Opus {opus:.0f} ms; later by a median of {median(later)} ms, of {later}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["recall", "live"])
    parser.add_argument("orders", type=Path)
    parser.add_argument("mock", nargs="?")
    parser.add_argument("--count", type=int, default=12)
    options = parser.parse_args()
    asyncio.run({"recall": recall, "live": live}[options.part](options, read_orders(options.orders)))
