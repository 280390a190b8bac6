"""One user's tokens of the day, as a log in the store that every replica adds to."""

import asyncio
from contextvars import Context
from datetime import UTC, datetime

from brui.clock import Clock
from brui.conversation.limits import OverLimit
from brui.errors import StoreError, log_failure
from brui.store import Hold, Key, Log, Store

TOKENS = "tokens"
_DAY_S = 24 * 3600


class DailyTokens:
    """Each entry is the total so far. While the store fails, the count goes on here, and is saved later."""

    def __init__(self, subject: str, limit: int, store: Store, clock: Clock) -> None:
        self._subject = subject
        self._limit = limit
        self._store = store
        self._clock = clock
        self._day = _Day(self._todays_key())
        self._saving: asyncio.Task[None] | None = None

    def check(self) -> None:
        """Raises OverLimit, by what is known here."""
        day = self._today()
        if day.saved + day.unsaved >= self._limit:
            text = f"You have used today's {self._limit:,} tokens"
            raise OverLimit(text, "limits.perUser.tokensPerDay", self._day_left_s())

    async def refresh(self) -> None:
        day = self._today()
        try:
            length = day.length
            for log in await self._store.read_changed({day.key: length}):
                if day.length == length:  # or a save has meanwhile learnt something newer
                    day.take_in(log)
        except StoreError as error:
            log_failure("A user's daily tokens could not be read.", error)

    def spend(self, tokens: int) -> None:
        day = self._today()
        day.unsaved += tokens
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save(), context=Context())

    async def saved(self) -> None:
        if self._saving:
            await asyncio.wait([self._saving])

    async def _save(self) -> None:
        try:
            while tokens := (day := self._today()).unsaved:
                length, total = day.length, day.saved + tokens
                if await self._store.append(day.key, length, str(total).encode(), Hold(self._day_left_s())):
                    day.unsaved -= tokens
                    if day.length <= length:
                        day.length, day.saved = length + 1, total
                else:
                    day.take_in(await self._store.read(day.key))
        except StoreError as error:
            log_failure("A user's daily tokens are not saved yet.", error)

    def _today(self) -> _Day:
        if (key := self._todays_key()) != self._day.key:
            self._day = _Day(key)
        return self._day

    def _todays_key(self) -> Key:
        return Key(TOKENS, self._subject, datetime.fromtimestamp(self._clock.unix_s(), UTC).date().isoformat())

    def _day_left_s(self) -> float:
        return _DAY_S - self._clock.unix_s() % _DAY_S


class _Day:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.length = self.saved = self.unsaved = 0

    def take_in(self, log: Log | None) -> None:
        entries = log.entries if log else []
        self.length, self.saved = len(entries), int(entries[-1]) if entries else 0
