"""The users of benchmarks/stress.py: impatient, on bad networks, and with too many tabs."""

import asyncio
import itertools
import json
import random
import time
from contextlib import suppress

import aiohttp
from stress_upstream import WORDS
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

PATIENCE_S = 45
RESUME_WINDOW_S = 20
DROPPED = (OSError, WebSocketException, aiohttp.ClientError)
numbers = itertools.count()


async def call_the_proxy(subject, http, ledger, ends_at):
    while time.monotonic() < ends_at:
        await asyncio.sleep(random.uniform(0, 1))
        tag, received = f"{subject}-{next(numbers)}", b""
        payload = {"messages": [{"role": "user", "content": f"chat {tag}"}], "stream": True}
        target = random.choice(["plain", "with-fallback"])
        body = random.choice([{"model": target, **payload}, {"target": target, "payload": payload}])
        patience_s = random.uniform(0, 0.2) if random.random() < 0.1 else PATIENCE_S
        try:
            async with asyncio.timeout(patience_s):
                async with http.post("/v1/chat/completions", json=body) as response:
                    async for piece in response.content.iter_any():
                        received += piece
            outcome = response.status
        except TimeoutError:
            outcome = "hung up"
            if patience_s == PATIENCE_S:
                ledger.broke("turns or requests that never ended", body)
        except aiohttp.ClientError:
            outcome = "dropped"
        ledger.counts[f"http: {outcome}"] += 1
        ledger.received(subject, received.decode())
        if outcome == 200 and received.count(f"{tag} ".encode()) != WORDS:
            ledger.broke("broken streams that looked whole", received)


class Talker:
    """Holds conversations on /ws. nginx gives each new socket to the next replica."""

    def __init__(self, subject, http, ledger, sessions):
        self.subject, self.http, self.ledger, self.sessions = subject, http, ledger, sessions
        self.turns = {}
        self.heard_at = 0

    async def talk(self, ends_at):
        while time.monotonic() < ends_at:
            try:
                async with await self.open(self.sessions.get(self.subject, "")) as socket:
                    await self.join(socket)
                    while time.monotonic() < ends_at and random.random() > 0.03:
                        await asyncio.sleep(random.uniform(0, 2))
                        await self.take_turn(socket)
                del self.sessions[self.subject]
                await self.try_a_neighbours_conversation()
            except DROPPED:
                self.ledger.counts["sockets dropped"] += 1
                await asyncio.sleep(random.uniform(0, 0.3))

    async def open(self, session_id):
        async with self.http.post("/v1/grants", json={"subject": self.subject}, raise_for_status=True) as grant:
            return await connect(f"{(await grant.json())['url']}&brui=1&sessionId={session_id}", proxy=None)

    async def join(self, socket):
        ready = await self.read_to(socket, "ready")
        is_in_window = self.subject in self.sessions and time.monotonic() - self.heard_at < RESUME_WINDOW_S / 2
        if is_in_window and not ready["resumed"]:
            self.ledger.broke("conversations lost within their resume window", self.sessions[self.subject])
        self.ledger.counts["conversations resumed" if ready["resumed"] else "conversations begun"] += 1
        self.sessions[self.subject], self.turns, self.heard_at = ready["sessionId"], {}, time.monotonic()
        await self.read_to(socket, "brui_conversation")

    async def try_a_neighbours_conversation(self):
        async with await self.open(random.choice([*self.sessions.values(), ""])) as socket:
            await self.read_to(socket, "brui_conversation")

    async def take_turn(self, socket):
        message, mishap = self.next_message(), random.random()
        self.ledger.counts["turns"] += 1
        if message["type"] != "text" and mishap > 0.7:
            await self.send_from_two_tabs(socket, json.dumps(message))
        await socket.send(json.dumps(message))
        if mishap < 0.15:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.read_to(socket), random.uniform(0, 0.4))
            if mishap < 0.1:
                socket.transport.abort()
                raise ConnectionResetError
            await socket.send(json.dumps({"type": "client_interrupt"}))
        try:
            await asyncio.wait_for(self.wait_until_idle(socket), PATIENCE_S)
        except TimeoutError:
            self.ledger.broke("turns or requests that never ended", (message, list(self.turns.values())[-3:]))
            raise

    def next_message(self):
        """Notes what it allows to happen."""
        last, choice = next(reversed(self.turns.values()), {}), random.random()
        if "question" in last and choice < 0.9:
            if approve := choice < 0.6:
                self.ledger.allowed |= {("pay", step["arguments"]["tag"]) for step in last["question"]["steps"]}
            card = {"type": "brui_answer", "turnId": last["id"], "approve": approve}
            return random.choice([card, card, {"type": "text", "text": "yes" if approve else "no"}])
        if last.get("undoable") and choice < 0.3:
            self.ledger.allowed |= {("erase", step["arguments"]["tag"]) for step in last["steps"]}
            return {"type": "brui_undo", "turnId": last["id"]}
        verb, tag = random.choice(["note", "pay", "book", "chat"]), f"{self.subject}-{next(numbers)}"
        if verb != "pay":
            self.ledger.allowed.add((verb, tag))
        return {"type": "text", "text": f"{verb} {tag}"}

    async def send_from_two_tabs(self, socket, frame):
        """On another replica than the new tab, the old one has not yet heard that it was replaced."""
        self.ledger.counts["answers and undos from two tabs"] += 1
        async with await self.open(self.sessions[self.subject]) as twin:
            await self.read_to(twin, "ready")
            await asyncio.gather(twin.send(frame), socket.send(frame), return_exceptions=True)
            await self.wait_until_idle(twin)
        socket.transport.abort()
        raise ConnectionResetError

    async def wait_until_idle(self, socket):
        await socket.send(json.dumps({"type": "ping"}))
        await self.read_to(socket, "brui_pong")
        while any(turn["status"] == "running" for turn in self.turns.values()):
            await self.read_to(socket, "brui_turn")

    async def read_to(self, socket, kind=None):
        while True:
            frame = await socket.recv()
            self.ledger.received(self.subject, frame)
            message = json.loads(frame)
            turns = [message["turn"]] if "turn" in message else message.get("turns", [])
            self.turns |= {turn["id"]: turn for turn in turns}
            steps = [message["step"]] if "step" in message else [step for turn in turns for step in turn["steps"]]
            self.ledger.shown |= {(step["action"], step["arguments"]["tag"], step["status"]) for step in steps}
            if message["type"] == kind:
                return message
            self.heard_at = time.monotonic()
