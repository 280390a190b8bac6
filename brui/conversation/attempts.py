"""Drives a Reasoner through one turn: retries it where that is safe, and stops one that hangs."""

import asyncio
import math
import random
from collections.abc import Callable

from brui.clock import Clock, Timer
from brui.conversation.from_brui import RuntimeReasoner
from brui.conversation.reasoner import Error, Finish, LastPart, PartLifter, Reasoner, ReasonerTurn
from brui.errors import BruiError
from brui.events import ActionEvent, Event, Text
from brui.threads import is_being_cancelled

MAX_ATTEMPTS = 3
FIRST_WAIT_S = 0.25
ABORT_GRACE_S = 0.25
_SINGLE_PIECES = 16
_BURST_S = 0.002
"""After the first pieces, text that comes this fast is joined until the reasoner waits, so it loses no time."""


async def drive(
    reasoner: Reasoner, turn: ReasonerTurn, take: Callable[[Event], None], idle_s: float, clock: Clock
) -> LastPart:
    """Hands each event to `take`. Never retries once a word or a tool call has come."""
    for number in range(1, MAX_ATTEMPTS + 1):
        attempt = _Attempt(turn, take, idle_s, clock)
        last = await attempt.run(reasoner)
        may_retry = isinstance(last, Error) and last.recoverable and not attempt.outputs and not turn.resume
        if not may_retry or number == MAX_ATTEMPTS:
            break
        if await clock.wait_for_event(turn.signal, FIRST_WAIT_S * 2 ** (number - 1) * random.uniform(0.5, 1)):
            break
    return last


class _Attempt:
    def __init__(self, turn: ReasonerTurn, take: Callable[[Event], None], idle_s: float, clock: Clock) -> None:
        self._turn = turn
        self._take = take
        self._idle_s = idle_s
        self._clock = clock
        self._timeout = asyncio.timeout(None)
        self._timer: Timer | None = None
        self._running_tools: set[str] = set()
        self._burst: list[str] = []
        self._burst_ends_s = 0.0
        self.outputs = 0
        """How many pieces of text, and starts and ends of tools, have come."""

    async def run(self, reasoner: Reasoner) -> LastPart:
        try:
            async with self._timeout:
                self._restart_timer()
                watcher = asyncio.create_task(self._watch_signal())
                try:
                    return await self._read(reasoner)
                finally:
                    watcher.cancel()
                    self._stop_timer()
        except asyncio.CancelledError:
            if is_being_cancelled():
                raise
            return Error(BruiError("The reasoner waited for something that was cancelled."))
        except Exception as error:
            if not self._timeout.expired():
                return Error(error)
            if self._turn.signal.is_set():
                return Finish()
            return Error(BruiError(f"The reasoner gave nothing for {self._idle_s:g} s."))

    async def _read(self, reasoner: Reasoner) -> LastPart:
        source = reasoner.events if isinstance(reasoner, RuntimeReasoner) else reasoner.stream
        items, lifter = aiter(source(self._turn)), PartLifter()
        try:
            async for item in items:
                if isinstance(item, Finish) and item.reason == "tool":
                    break
                if isinstance(item, LastPart):
                    return item
                event = item if isinstance(item, Event) else lifter.lift(item)
                if isinstance(event, Text) and self._is_in_a_burst():
                    self._add_to_burst(event.text)
                elif event:
                    await self._hand_over(event)
        finally:
            self._end_burst()
            if close := getattr(items, "aclose", None):
                await close()
        return Error(BruiError("The reasoner stopped without finishing its answer."))

    async def _hand_over(self, event: Event) -> None:
        self._end_burst()
        self._take(event)
        match event:
            case ActionEvent("action_start", state):
                self._running_tools.add(state.id)
            case ActionEvent("action_complete" | "action_error" | "action_skipped", state):
                self._running_tools.discard(state.id)
            case Text():
                pass
            case _:
                return
        self.outputs += 1
        if not (self._turn.signal.is_set() and isinstance(event, Text)):
            self._restart_timer()
        # A reasoner that never waits would otherwise keep the peer from being served and heard.
        await asyncio.sleep(0)
        self._burst_ends_s = self._clock.monotonic_s() + _BURST_S

    def _is_in_a_burst(self) -> bool:
        return self.outputs >= _SINGLE_PIECES and self._clock.monotonic_s() < self._burst_ends_s

    def _add_to_burst(self, text: str) -> None:
        if not self._burst:
            asyncio.get_running_loop().call_soon(self._end_burst)
        self._burst.append(text)

    def _end_burst(self) -> None:
        burst, self._burst = self._burst, []
        if burst:
            self._take(Text("".join(burst)))

    async def _watch_signal(self) -> None:
        await self._turn.signal.wait()
        self._restart_timer()

    def _restart_timer(self) -> None:
        """After an abort, only a running tool is waited for: its result belongs in the history."""
        self._stop_timer()
        is_over = self._turn.signal.is_set() and not self._running_tools
        wait_s = ABORT_GRACE_S if is_over else self._idle_s
        if wait_s < math.inf:
            self._timer = self._clock.call_later(wait_s, self._give_up)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _give_up(self) -> None:
        if not self._timeout.expired():
            self._timeout.reschedule(0)
