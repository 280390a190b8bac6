"""Counts what each user has and does, and refuses what goes past their limits."""

from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from brui.clock import Clock
from brui.config import Configuration
from brui.conversation.limits import OverLimit
from brui.errors import StoreError
from brui.runtime import Runtime
from brui.runtime.journal.record import run_key
from brui.runtime.journal.storage import Journal
from brui.store import MemoryStore, Store
from brui_server.config import PerUser
from brui_server.shares.pace import Allowance, Pace
from brui_server.shares.tokens import DailyTokens

_MINUTE_S = 60
_MICROPHONES = 8
_AUDIO_AHEAD_S = 120
"""A client may catch up after a stall, or send a recording at once."""
_SHORTEST_FRAME_S = 0.005


class Shares:
    def __init__(self, limits: PerUser, run: Runtime | None, clock: Clock) -> None:
        self._limits = limits
        self._clock = clock
        self._journal = run.journal if run else None
        self._store: Store = run.journal.store if run and run.config.store else MemoryStore(max_logs=0, clock=clock)
        self._question_s = (run.config if run else Configuration()).confirm_timeout_ms / 1000
        self._in_use: WeakValueDictionary[str, UserShare] = WeakValueDictionary()
        self._kept: OrderedDict[UserShare, float] = OrderedDict()
        """A share outlasts its user's last request until nothing in it can count any more."""

    def of(self, subject: str | None) -> UserShare | None:
        """None for a caller who is no user, such as the key's holder."""
        if subject is None:
            return None
        if (share := self._in_use.get(subject)) is None:
            per_day = self._limits.tokens_per_day
            tokens = DailyTokens(subject, per_day, self._store, self._clock) if per_day else None
            share = UserShare(subject, self._limits, tokens, self._journal, self._question_s, self._clock)
            self._in_use[subject] = share
        now = self._clock.monotonic_s()
        self._kept[share] = now + self._question_s + _MINUTE_S
        self._kept.move_to_end(share)
        while next(iter(self._kept.values())) < now:
            self._kept.popitem(last=False)
        return share


class UserShare:
    """The `Share` of brui.conversation.limits, and what the routes need beside it."""

    def __init__(
        self,
        subject: str,
        limits: PerUser,
        tokens: DailyTokens | None,
        journal: Journal | None,
        question_s: float,
        clock: Clock,
    ) -> None:
        self.subject = subject
        self.tokens = tokens
        self.max_waiting = limits.sockets + limits.open_questions
        self._limits = limits
        self._journal = journal
        self._question_s = question_s
        self._clock = clock
        self._sockets = self._requests = 0
        self._turns: deque[float] = deque()
        self._questions: dict[str, float] = {}
        """When each run's question expires, soonest first."""
        # Whoever is allowed more sockets than usual is expected to use them.
        scale = max(1, limits.sockets / PerUser.model_fields["sockets"].default)
        self.socket_pace, self.request_pace = Pace(scale), Pace(scale)
        self._audio = Allowance(_AUDIO_AHEAD_S * scale, _MICROPHONES * scale)

    @contextmanager
    def socket(self, *, replaces_another: bool) -> Iterator[None]:
        """A client that reconnects is not kept out by its own dead socket."""
        if self._sockets >= self._limits.sockets * (2 if replaces_another else 1):
            raise OverLimit(f"You have {self._limits.sockets:,} connections open already", "limits.perUser.sockets", 5)
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1

    @contextmanager
    def request(self) -> Iterator[None]:
        if self._requests >= self._limits.sockets:
            raise OverLimit(f"You have {self._limits.sockets:,} requests open already", "limits.perUser.sockets", 1)
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    def take_audio(self, duration_s: float) -> None:
        """Raises OverLimit. Audio is never made to wait, since it matters when it arrived."""
        duration_s = max(duration_s, _SHORTEST_FRAME_S)
        if wait_s := self._audio.wait_s(duration_s):
            raise OverLimit("You send more audio than anyone can speak", "limits.perUser.sockets", wait_s)
        self._audio.spend(duration_s)

    def check_turn(self, *, is_an_answer: bool = False) -> None:
        now, limit = self._clock.monotonic_s(), self._limits.turns_per_minute
        if self.tokens and not is_an_answer:
            self.tokens.check()
        while self._turns and self._turns[0] + _MINUTE_S <= now:
            self._turns.popleft()
        if len(self._turns) >= limit:
            text = f"You have reached the limit of {limit:,} turns a minute"
            raise OverLimit(text, "limits.perUser.turnsPerMinute", self._turns[0] + _MINUTE_S - now)

    def count_turn(self) -> None:
        self._turns.append(self._clock.monotonic_s())

    async def check_tokens(self) -> None:
        if self.tokens:
            await self.tokens.refresh()
            self.tokens.check()

    def spend_tokens(self, tokens: int) -> None:
        if self.tokens:
            self.tokens.spend(tokens)

    async def tokens_saved(self) -> None:
        if self.tokens:
            await self.tokens.saved()

    @property
    def may_ask(self) -> bool:
        return len(self._questions) < self._limits.open_questions

    async def open_question(self, run_id: str) -> None:
        if not self.may_ask:
            await self._forget_closed_questions()
        now = self._clock.monotonic_s()
        if not self.may_ask:
            text = f"This needs your yes, but {len(self._questions):,} other questions wait for your answer"
            raise OverLimit(text, "limits.perUser.openQuestions", min(self._questions.values()) - now)
        self._questions[run_id] = now + self._question_s

    def close_question(self, run_id: str) -> None:
        self._questions.pop(run_id, None)

    async def _forget_closed_questions(self) -> None:
        """They may have expired, or have been answered on another replica or by the application."""
        now = self._clock.monotonic_s()
        self._questions = {run_id: expiry for run_id, expiry in self._questions.items() if expiry > now}
        if self._journal and not self.may_ask:
            with suppress(StoreError):
                unread = {run_key(self.subject, run_id): 0 for run_id in self._questions}
                for record, _ in await self._journal.read_changed(unread):
                    if not record.is_asking:
                        self.close_question(record.key.id)
