"""Many microphones on one server, with real Whisper and Piper.

    python -m benchmarks.voice_crowd speakers ORDERS MOCK_LLM.py [--before CHECKOUT 12,24] [--pipecat VENV 1,2]
    python -m benchmarks.voice_crowd microphones ORDERS MOCK_LLM.py

`speakers` gives the wait for the first audio with so many busy speakers, and from those the number at a median of 2 s.
Each says an order, listens to the reply for 2 s, and goes on. CHECKOUT is the folder of an earlier brui.
`microphones` gives one speaker's wait with and without 500 open microphones that hear only a quiet room.
"""

import argparse
import asyncio
import random
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
import uvloop
from websockets.asyncio.client import connect

from benchmarks.voice import Processes, read_orders, speech_end_s, spread
from brui.speech.audio import RATE, to_pcm
from brui.syrinx import wire

PACKET_S = 0.1
PACKET = int(PACKET_S * RATE)
ROOM_LEVEL = 0.001
LISTENING_S, PATIENCE_S, RAMP_S = 2, 10, 6
TARGET_MS = 2000


def packets(samples, *, bare):
    samples = np.pad(samples, (0, -len(samples) % PACKET))
    pieces = map(to_pcm, samples.reshape(-1, PACKET))
    return [pcm if bare else wire.envelope({"sampleRateHz": RATE}, pcm) for pcm in pieces]


def room(*, bare):
    return packets(np.random.default_rng(0).normal(0, ROOM_LEVEL, 3 * RATE), bare=bare)


def opened(url):
    return connect(url, ping_interval=None, compression=None, close_timeout=0, open_timeout=60)


class Speaker:
    """Their microphone stays open. A packet leaves when its last sample has been spoken."""

    def __init__(self, connection, room):
        self._connection = connection
        self._room = cycle(room)
        self._next_s = perf_counter()
        self._heard_s = None

    async def listen(self):
        with suppress(Exception):
            async for frame in self._connection:
                if isinstance(frame, bytes):
                    self._heard_s = self._heard_s or perf_counter()

    async def send(self, packet):
        self._next_s += PACKET_S
        await asyncio.sleep(self._next_s - perf_counter())
        await self._connection.send(packet)

    async def be_silent(self, seconds):
        for _ in range(round(seconds / PACKET_S)):
            await self.send(next(self._room))

    async def wait_ms(self, order, end_s):
        """An order that gets no reply counts as the longest wait."""
        end_s += self._next_s
        for packet in order:
            await self.send(packet)
        self._heard_s = None
        while not self._heard_s and perf_counter() < end_s + PATIENCE_S:
            await self.be_silent(PACKET_S)
        return ((self._heard_s or end_s + PATIENCE_S) - end_s) * 1000


async def talk(url, orders, room, delay_s, until_s):
    """The time at which each order began, and its wait."""
    waits = []
    async with opened(url) as connection:
        speaker = Speaker(connection, room)
        listening = asyncio.create_task(speaker.listen())
        await speaker.be_silent(delay_s)
        for order in orders:
            waits.append((perf_counter(), await speaker.wait_ms(*order)))
            if perf_counter() + LISTENING_S > until_s:
                break
            await speaker.be_silent(LISTENING_S)
        listening.cancel()
    return waits


async def crowd(urls, orders, room, seconds):
    """Only the orders that begin once all are talking count."""
    start_s, chance = perf_counter(), random.Random(0)
    ramp_s = RAMP_S if len(urls) > 4 else 0
    talks = [
        talk(url, chance.sample(orders, len(orders)), room, chance.uniform(0, RAMP_S), start_s + seconds)
        for url in urls
    ]
    return [ms for waits in await asyncio.gather(*talks) for at_s, ms in waits if at_s >= start_s + ramp_s]


def at_the_target(medians):
    """Between the two sizes that lie around it."""
    below = [(size, ms) for size, ms in medians if ms <= TARGET_MS]
    above = [(size, ms) for size, ms in medians if ms > TARGET_MS]
    if not (below and above):
        return f"at least {below[-1][0]}" if below else f"fewer than {above[0][0]}"
    (few, short_ms), (many, long_ms) = below[-1], above[0]
    return f"{few + (many - few) * (TARGET_MS - short_ms) / (long_ms - short_ms):.0f}"


async def speakers(options, orders):
    contestants = {"brui": (None, options.brui), "brui before": options.before, "Pipecat usual": options.pipecat}
    for name, (place, sizes) in ((name, given) for name, given in contestants.items() if given and given[1]):
        sizes, bare = sorted(map(int, sizes.split(","))), name.startswith("Pipecat")
        said, medians = [(packets(order, bare=bare), speech_end_s(order)) for order in orders], []
        async with Processes() as processes:
            mock = processes.mock(options.mock)
            if bare:
                urls = await processes.pipecat(Path(place), "usual", mock, sizes[-1])
            else:
                urls = [await processes.brui(mock, checkout=place and Path(place).resolve())] * sizes[-1]
            await asyncio.gather(*(talk(url, said[:1], room(bare=bare), 0, 0) for url in set(urls)))
            for size in sizes:
                waits = await crowd(urls[:size], said, room(bare=bare), options.seconds)
                medians.append((size, median(waits)))
                unanswered = sum(ms >= PATIENCE_S * 1000 - 1 for ms in waits)
                print(f"{name:14} {size:4} speakers   {spread(waits)}   unanswered: {unanswered}", flush=True)
        print(f"{name:14} speakers at a median wait of 2 s: {at_the_target(medians)}", flush=True)


async def keep_open(connections, room):
    """The microphones take turns, as independent ones would."""
    start_s, groups = perf_counter(), 20
    for tick in count():
        await asyncio.sleep(start_s + tick * PACKET_S / groups - perf_counter())
        for number in range(tick % groups, len(connections), groups):
            await connections[number].send(room[(tick // groups + number) % len(room)])


async def microphones(options, orders):
    said, quiet = [(packets(order, bare=False), speech_end_s(order)) for order in orders[:5]], room(bare=False)
    async with Processes() as processes:
        url = await processes.brui(processes.mock(options.mock))
        await talk(url, said[:1], quiet, 0, 0)
        alone = [ms for _, ms in await talk(url, said, quiet, 0, np.inf)]
        others = [await processes.enter_async_context(opened(url)) for _ in range(500)]
        sending = asyncio.create_task(keep_open(others, quiet))
        beside = [ms for _, ms in await talk(url, said, quiet, 3, np.inf)]
        assert not sending.done(), "a microphone was cut off"
        sending.cancel()
    print(f"alone                  {spread(alone)}\nbeside 500 microphones {spread(beside)}")
    print(f"added, order by order: median {median(np.subtract(beside, alone)):.0f} ms")


def main():
    benchmarks = {each.__name__: each for each in (speakers, microphones)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("orders", type=Path)
    parser.add_argument("mock", type=Path)
    parser.add_argument("--brui", default="32,48,64", metavar="SIZES")
    parser.add_argument("--before", nargs=2, metavar=("CHECKOUT", "SIZES"))
    parser.add_argument("--pipecat", nargs=2, metavar=("VENV", "SIZES"))
    parser.add_argument("--seconds", type=float, default=20, help="how long each crowd begins orders")
    options = parser.parse_args()
    uvloop.run(benchmarks[options.benchmark](options, read_orders(options.orders)))


if __name__ == "__main__":
    main()
