"""brui's local Whisper beside faster-whisper at its best ordinary settings, in one run.

    python benchmarks/speech.py ORDERS [--parts speed long scale realtime accuracy]

ORDERS is a folder of spoken commands with a labels.json: [{"file": ..., "slots": {name: value}}].
The peer uses the same int8 weights, threads and hotwords, beam 1, no timestamps and a given language.
"""

import argparse
import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import httpx2
import numpy as np
from faster_whisper import WhisperModel

import brui
from brui.config.speech import TranscribeOptions
from brui.speech.audio import RATE, to_pcm
from brui.speech.formats import decode, encode
from brui.speech.segmenter import Segmenter, UtteranceEnded
from brui.speech.whisper.files import model_folder

NUMBERS = {"8": "eight", "12": "twelve", "16": "sixteen", "20": "twenty", "oz": "ounce"}
# Lets the threads of the last contestant stop spinning.
SETTLE_S = 0.12


def spoken(text):
    return f" {' '.join(NUMBERS.get(word, word) for word in re.findall(r'[a-z]+|[0-9]+', text.lower()))} "


def with_noise(audio, random):
    noise = random.normal(size=len(audio))
    return (audio + noise * audio.std() / 10 ** (10 / 20)).astype(np.float32)


class Bench:
    def __init__(self, arguments):
        labels = json.loads((arguments.orders / "labels.json").read_text())[: arguments.clips]
        self.clips = []
        for label in labels:
            with (arguments.orders / label["file"]).open("rb") as file:
                self.clips.append(decode(file, max_s=60))
        self.slots = [list(label["slots"].values()) for label in labels]
        self.hotwords = sorted({value for values in self.slots for value in values})
        self.model, self.seed = arguments.model, arguments.seed
        threads = min(4, len(os.sched_getaffinity(0)))
        self.stock = WhisperModel(str(model_folder(self.model)), "cpu", compute_type="int8", cpu_threads=threads)

    async def peer(self, audio, hotwords=(), **settings):
        settings = {"beam_size": 1, "language": "en", "without_timestamps": True, "temperature": 0} | settings
        segments, _ = self.stock.transcribe(audio, hotwords=", ".join(hotwords) or None, **settings)
        return "".join(segment.text for segment in segments)

    async def library(self, audio, hotwords=()):
        options = {"model": self.model, "language": "en", "hotwords": hotwords, "processor": "cpu"}
        return await brui.create_provider("whisper", **options).transcribe(audio)

    @asynccontextmanager
    async def server(self):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            port = free.getsockname()[1]

        async def post(audio, hotwords=()):
            fields = {"model": "whisper-1", "language": "en", "hotwords": ", ".join(hotwords)}
            file = encode([audio], RATE)
            response = await client.post("/v1/audio/transcriptions", data=fields, files={"file": ("a.wav", file)})
            return response.raise_for_status().json()["text"]

        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "config.yaml").write_text(f"transcribe: {{model: '{self.model}', processor: cpu}}")
            command = [sys.executable, "-m", "brui.cli", "serve", "--port", str(port)]
            with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
                try:
                    transport = httpx2.AsyncHTTPTransport(retries=6)
                    url = f"http://127.0.0.1:{port}"
                    async with httpx2.AsyncClient(base_url=url, transport=transport, timeout=300) as client:
                        yield post
                finally:
                    process.terminate()

    def recall(self, texts):
        found = [spoken(value) in spoken(text) for text, row in zip(texts, self.slots, strict=True) for value in row]
        return f"{100 * np.mean(found):.1f}%"

    async def speed(self):
        """The contestants take turns clip by clip. This gives the recall on clean audio too."""
        async with self.server() as post:
            contestants = {"faster-whisper": self.peer, "brui library": self.library, "brui HTTP": post}
            for hotwords in ((), self.hotwords):
                results = {name: [] for name in contestants}
                for audio in [self.clips[0], *self.clips]:
                    for name, transcribe in contestants.items():
                        results[name].append(await timed(partial(transcribe, audio, hotwords)))
                print(f"Commands, clean, {'with' if hotwords else 'without'} hotwords")
                peer_ms = np.median([ms for ms, _ in results["faster-whisper"][1:]])
                for name, (_warm_up, *rows) in results.items():
                    times, texts = zip(*rows, strict=True)
                    median, p95 = np.percentile(times, [50, 95])
                    print(
                        f"  {name:15} median {median:4.0f} ms ({peer_ms / median:.2f}x)  p95 {p95:4.0f} ms"
                        f"  slot recall {self.recall(texts)}"
                    )

    async def accuracy(self):
        random = np.random.default_rng(self.seed)
        noisy = [with_noise(audio, random) for audio in self.clips]
        for hotwords in ((), self.hotwords):
            print(f"Commands, white noise at 10 dB, {'with' if hotwords else 'without'} hotwords")
            for name, transcribe in (("faster-whisper", self.peer), ("brui library", self.library)):
                times, texts = zip(*[await timed(partial(transcribe, a, hotwords), 0) for a in noisy], strict=True)
                median, p95 = np.percentile(times, [50, 95])
                print(f"  {name:15} median {median:4.0f} ms  p95 {p95:4.0f} ms  slot recall {self.recall(texts)}")

    async def long(self):
        audio = np.concatenate([np.pad(clip, (0, RATE // 2)) for clip in self.clips])
        print(f"One recording of {len(audio) / RATE:.0f} s")
        await self.library(self.clips[0])
        peer = partial(self.peer, condition_on_previous_text=False)
        for name, transcribe in (("faster-whisper", peer), ("brui library", self.library)):
            ms, text = await timed(partial(transcribe, audio))
            wanted = [spoken(value) for row in self.slots for value in row]
            found = sum(min(wanted.count(each), len(re.findall(f"(?={each})", spoken(text)))) for each in set(wanted))
            print(f"  {name:15} {ms / 1000:5.1f} s  slots found anywhere {100 * found / len(wanted):.1f}%")

    async def scale(self):
        """A tenth of the orders as one recording, and then all of them, through each interface."""

        async def listen(audio):
            with tempfile.NamedTemporaryFile(suffix=".wav") as file:
                Path(file.name).write_bytes(encode([audio], RATE))
                options = ["--file", file.name, "--model", self.model, "--language", "en"]
                subprocess.run([sys.executable, "-m", "brui.cli", "listen", *options], check=True, capture_output=True)

        whole = np.concatenate([np.pad(clip, (0, RATE)) for clip in self.clips])
        print(f"Seconds for {len(whole) / RATE / 10:.0f} s of audio / for ten times that")
        async with self.server() as post:
            for name, transcribe in (("library", self.library), ("HTTP", post), ("brui listen", listen)):
                await transcribe(self.clips[0])
                times = [(await timed(partial(transcribe, audio)))[0] for audio in (whole[: len(whole) // 10], whole)]
                print(f"  {name:15} {times[0] / 1000:.1f} / {times[1] / 1000:.1f}")

    async def realtime(self):
        """From the moment that the audio which ends the silence timer is due, to `on_segment`."""
        options = TranscribeOptions(model=self.model, hotwords=self.hotwords, processor="cpu")
        audio = np.concatenate([np.pad(clip, (0, int(1.3 * RATE))) for clip in self.clips[:12]])
        packets = np.array_split(audio, range(320, len(audio), 320))
        segmenter = Segmenter(options)
        ends = [any(isinstance(event, UtteranceEnded) for event in segmenter.feed(each)) for each in packets]
        due, arrived = [], []

        async def paced():
            start = time.perf_counter()
            for number, (packet, is_end) in enumerate(zip(packets, ends, strict=True), 1):
                at = start + number * 0.02
                await asyncio.sleep(at - time.perf_counter())
                due.extend([at] * is_end)
                yield to_pcm(packet)

        session = await brui.start_transcribe(
            options, source=paced(), on_segment=lambda _: arrived.append(time.perf_counter())
        )
        await session.wait()
        late_ms = [1000 * (then - at) for at, then in zip(due, arrived, strict=True)]
        print(f"Real time, {len(late_ms)} commands: text {np.median(late_ms):.1f} ms after the timer in the median,")
        print(f"  {max(late_ms):.1f} ms at most")


async def timed(work, settle_s=SETTLE_S):
    await asyncio.sleep(settle_s)
    start = time.perf_counter()
    text = await work()
    return 1000 * (time.perf_counter() - start), text


async def main():
    parts = ["speed", "long", "scale", "realtime", "accuracy"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("orders", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--clips", type=int, help="use only the first ones")
    parser.add_argument("--seed", type=int, default=0, help="of the noise")
    arguments = parser.parse_args()
    bench = Bench(arguments)
    for part in arguments.parts:
        await getattr(bench, part)()


if __name__ == "__main__":
    asyncio.run(main())
