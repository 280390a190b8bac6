"""The greedy user of stress.py and fair.py, who does all at once what used to stop the server.

    python benchmarks/stress_greedy.py URL KEY

It runs until it gets SIGTERM, and then prints what the server answered, as JSON. The audio routes take no grant,
so its uploads and speech requests come with the key, as from a backend that passes them on.
"""

import asyncio
import itertools
import json
import signal
import sys
from collections import Counter
from contextlib import suppress

import aiohttp
import numpy as np
from stress_speech import envelope, spoken
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from brui.speech.formats import encode

SUBJECT = "greedy"
SOCKETS = 200
HALF_SENT_UPLOADS = 80
FAILURES = (OSError, TimeoutError, WebSocketException, aiohttp.ClientError)
answers = Counter()


def message(kind, **fields):
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


MILLION_ITEMS = message("brui_answer", turnId="x", approve=[0] * 1_000_000)
TINY_VALUES = message("brui_options", context=[{}] * 24_000)
LONG_CONTEXT = message("brui_options", context="state " * 60_000)
LONG_SENTENCE = message("text", text="chat " * 19_000)
SLOW_EDITS = [{"lines": [{"n": n} for n in range(3000)]}, {"name": "Hubert Wolfeschlegelsteinhausenberger Jr."}]
MANY_DIGITS = ", ".join(str(4111777734568901 + 7919 * n) for n in range(22))


class Greedy:
    def __init__(self, http, talk):
        self.http = http
        self.minute_of_talk = envelope((np.resize(talk, 16_000 * 60) * 32_000).astype("<i2").tobytes())
        self.recording = encode([np.resize(talk, 16_000 * 600)], 16_000, "flac")
        self.silent_hour = encode([np.zeros(16_000 * 60, np.float32)] * 59, 16_000, "flac")

    def habits(self):
        on_sockets = [
            self.flood(MILLION_ITEMS),
            self.flood(TINY_VALUES),
            self.flood(LONG_CONTEXT, LONG_SENTENCE),
            self.flood(message("ping")),
            self.flood(self.minute_of_talk, pause_s=1.5),
            self.edit_slowly,
            self.ask_and_leave,
            self.speak_digits,
        ]
        yield from (lambda use=use: self.on_a_socket(use) for use in on_sockets * 2)
        yield self.take_all_sockets
        yield self.leave_uploads_half_sent
        yield self.open_threads
        for recording in (self.recording, self.silent_hour) * 2:
            yield lambda recording=recording: self.upload(recording)
        yield lambda: self.post("/v1/audio/speech", json={"input": MANY_DIGITS, "response_format": "pcm"})

    async def grant(self):
        async with self.http.post("/v1/grants", json={"subject": SUBJECT}, raise_for_status=True) as answer:
            return await answer.json()

    async def open(self, url):
        return await connect(f"{url}&brui=1", proxy=None, max_size=None, compression=None, close_timeout=1)

    async def on_a_socket(self, use):
        async with await self.open((await self.grant())["url"]) as socket:
            if (await self.read_to(socket, "ready"))["type"] == "ready":
                await use(socket)

    async def read_to(self, socket, kind):
        """Or to an error."""
        while True:
            if isinstance(frame := await socket.recv(), str) and (got := json.loads(frame))["type"] in (kind, "error"):
                answers[f"ws: {got.get('limit') or got.get('category') or got['type']}"] += 1
                return got

    def flood(self, *frames, pause_s=0):
        async def send(socket):
            for frame in itertools.cycle(frames):
                await socket.send(frame)
                await asyncio.sleep(pause_s or 0.002)

        async def read(socket):
            while True:
                await self.read_to(socket, "metrics")

        return lambda socket: asyncio.gather(send(socket), read(socket))

    async def edit_slowly(self, socket):
        await socket.send(message("text", text="order"))
        for edit in SLOW_EDITS:
            turn = {}
            while "question" not in turn:
                if not (turn := (await self.read_to(socket, "brui_turn")).get("turn")):
                    return
            kept = [{"id": turn["question"]["steps"][0]["id"], "arguments": edit}]
            await self.read_to(socket, "metrics")
            await socket.send(message("brui_answer", turnId=turn["id"], approve=kept))
        await self.read_to(socket, "metrics")

    async def ask_and_leave(self, socket):
        await socket.send(message("text", text="order"))
        await self.read_to(socket, "metrics")

    async def speak_digits(self, socket):
        await socket.send(message("brui_options", speak="always"))
        await socket.send(message("text", text=f"repeat {MANY_DIGITS}"))
        await self.read_to(socket, "metrics")

    async def take_all_sockets(self):
        await asyncio.sleep(1)  # the other habits get theirs first
        url, sockets = (await self.grant())["url"], []
        try:
            for _ in range(SOCKETS):
                sockets.append(await self.open(url))
                await self.read_to(sockets[-1], "ready")
                await asyncio.sleep(0.02)
        finally:
            for socket in sockets:
                socket.transport.abort()

    async def leave_uploads_half_sent(self):
        async def half_sent():
            yield bytes(2**20)
            while True:
                await asyncio.sleep(5)
                yield b"a"

        headers = {"Content-Length": str(32 * 2**20), "Content-Type": "multipart/form-data; boundary=x"}
        uploads = (
            self.post("/v1/audio/transcriptions", data=half_sent(), headers=headers) for _ in range(HALF_SENT_UPLOADS)
        )
        await asyncio.sleep(2)  # the whole uploads get their room first
        await asyncio.gather(*uploads, return_exceptions=True)

    async def open_threads(self):
        headers = {"Authorization": f"Bearer {(await self.grant())['token']}"}
        for number in range(20):
            said = {"id": "m", "role": "user", "content": "order"}
            body = {"threadId": f"thread-{number}", "runId": "r", "messages": [said], "state": [{}] * 24_000}
            await self.post(
                "/v1/ag-ui", json=body | {"tools": [], "context": [], "forwardedProps": {}}, headers=headers
            )

    async def upload(self, recording):
        form = aiohttp.FormData()
        form.add_field("file", recording, filename="long.flac")
        await self.post("/v1/audio/transcriptions", data=form)

    async def post(self, path, **request):
        async with self.http.post(path, **request) as answer:
            await answer.read()
            answers[f"{path}: {answer.status}"] += 1


async def again_and_again(habit):
    while True:
        with suppress(*FAILURES):
            await habit()
        await asyncio.sleep(0.5)


async def main(url, key):
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {key}"}, connector=connector) as http:
        greedy = Greedy(http, await spoken("The committee met on Tuesday to discuss the budget of the new library."))
        print("ready", flush=True)
        await asyncio.to_thread(sys.stdin.readline)
        habits = [asyncio.create_task(again_and_again(habit)) for habit in greedy.habits()]
        await asyncio.wait([*habits, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        for habit in habits:
            if habit.done():
                habit.result()
        print(json.dumps(answers), flush=True)


class GreedyProcess:
    """A process of its own, so that making its load takes no time from those who measure."""

    async def prepare(self, stack, url, key):
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        self._process = await asyncio.create_subprocess_exec(sys.executable, __file__, url, key, **pipes)
        stack.push_async_callback(self._process.wait)
        stack.callback(lambda: self._process.returncode is None and self._process.kill())
        await self._process.stdout.readline()
        return self

    def start(self):
        self._process.stdin.write(b"\n")

    async def stop(self):
        """Gives what the server answered."""
        self._process.terminate()
        answered = json.loads(await self._process.stdout.readline())
        with suppress(ProcessLookupError):
            self._process.kill()
        return answered


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
