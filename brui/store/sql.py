"""The store on SQLite or PostgreSQL. All database work happens off the event loop."""

import math
import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

import sqlalchemy as sa

from brui.clock import Clock
from brui.errors import StoreError
from brui.store.base import Hold, Key, Log
from brui.store.database import Database
from brui.store.threads import StoreThreads

T = TypeVar("T")

TICK_S = 0.1
PRUNE_EVERY_S = 600
PRUNE_BATCH = 200

logs = sa.table("brui_logs", *map(sa.column, (*Key._fields, "length", "held_until", "begun_at", "written_at")))
entries = sa.table("brui_entries", *map(sa.column, (*Key._fields, "position", "entry")))
erasures = sa.table("brui_erasures", sa.column("digest"), sa.column("times"))
_KEY = {name: sa.bindparam(f"key_{name}", type_=sa.Text) for name in Key._fields}
_POSITION = sa.bindparam("at", type_=sa.Integer)


@dataclass(slots=True)
class _Renewal:
    length: int
    renew_s: float
    held_until: float
    is_given_up: bool = False
    """Its writer stopped waiting for the store, and so does not know that it holds the log."""


class SqlStore:
    def __init__(self, url: str, keep_s: float, timeout_s: float, clock: Clock) -> None:
        self._clock = clock
        self._database = database = Database(url)
        self._keep_s = keep_s
        self._timeout_s = timeout_s
        self._belong_to_this_process()

        now = database.now + sa.bindparam("skipped_s", type_=sa.Double, callable_=lambda: clock.skipped_s)
        this_log = sa.and_(*(logs.c[name] == value for name, value in _KEY.items()))
        unchanged = logs.update().where(this_log, logs.c.length == _POSITION)
        held_until = now + sa.bindparam("hold_s", type_=sa.Double)
        head = {"length": _POSITION + 1, "held_until": held_until, "written_at": now}
        new_log = database.insert(logs).values(**_KEY, **head, begun_at=now)
        self._begin = new_log.on_conflict_do_nothing().returning(logs.c.length)
        self._extend = unchanged.values(head).returning(logs.c.length)
        self._renew = unchanged.values(held_until=held_until)
        self._add = entries.insert().values(**_KEY, position=_POSITION, entry=sa.bindparam("text"))
        # One statement, so that the hold and the entries are of the same moment.
        self._read = (
            sa.select(entries.c.entry, logs.c.held_until > now)
            .join_from(logs, entries, sa.and_(*(logs.c[name] == entries.c[name] for name in _KEY)))
            .where(this_log)
            .order_by(entries.c.position)
        )
        self._lengths = sa.select(logs.c.id, logs.c.length).where(
            logs.c.kind == _KEY["kind"],
            logs.c.subject == _KEY["subject"],
            logs.c.id.in_(sa.bindparam("ids", expanding=True)),
        )
        self._erasures = sa.select(erasures.c.times).where(erasures.c.digest == sa.bindparam("of", type_=sa.Text))
        key = [logs.c[name] for name in _KEY]
        is_old = (logs.c.written_at < now - keep_s, logs.c.held_until < now)
        batch = sa.select(*key).where(*is_old).limit(PRUNE_BATCH).correlate(None)
        self._prune = logs.delete().where(sa.tuple_(*key).in_(batch), *is_old)

    def _belong_to_this_process(self) -> None:
        """A forked child has none of its parent's threads, and must leave its connections and holds alone."""
        self._pid = os.getpid()
        self._database.engine.dispose(close=False)
        self._threads = StoreThreads(self._database.name, self._database.connections, self._timeout_s)
        self._renewals: dict[Key, _Renewal] = {}
        self._opening = threading.Lock()
        self._keeper: tuple[threading.Thread, threading.Event] | None = None

    async def append(self, key: Key, position: int, entry: bytes, hold: Hold) -> bool:
        values = {**_bound(key), "at": position, "hold_s": hold.seconds, "text": entry.decode()}
        renewal = _Renewal(position + 1, hold.renew_s, self._clock.monotonic_s() + hold.seconds)

        def write(connection: sa.Connection) -> bool:
            if connection.execute(self._extend if position else self._begin, values).first() is None:
                return False
            connection.execute(self._add, values)
            if renewal.is_given_up:
                return False
            connection.commit()
            if hold.renew_s:
                self._renewals[key] = renewal
            else:
                self.abandon(key, position)
            return True

        try:
            return await self._run(write)
        except BaseException:
            renewal.is_given_up = True
            raise

    async def read(self, key: Key) -> Log | None:
        return await self._run(lambda connection: self._log(connection, key))

    async def read_changed(self, known: Mapping[Key, int]) -> list[Log]:
        if not known:
            return []
        first = next(iter(known))
        values = {"key_kind": first.kind, "key_subject": first.subject, "ids": [key.id for key in known]}

        def find(connection: sa.Connection) -> list[Log]:
            lengths = {first._replace(id=id): length for id, length in connection.execute(self._lengths, values)}
            changed = (key for key, length in lengths.items() if length != known[key])
            return [found for key in changed if (found := self._log(connection, key))]

        return await self._run(find)

    async def latest(
        self, kind: str, limit: int, id: str | None = None, subject: str | None = None, before_s: float = math.inf
    ) -> list[Log]:
        query = sa.select(*(logs.c[name] for name in _KEY)).where(logs.c.kind == kind)
        if id is not None:
            query = query.where(logs.c.id == id)
        if subject is not None:
            query = query.where(logs.c.subject == subject)
        if before_s < math.inf:
            query = query.where(logs.c.begun_at < before_s)

        def find(connection: sa.Connection) -> list[Log]:
            keys = connection.execute(query.order_by(logs.c.begun_at.desc()).limit(limit)).all()
            return [found for key in keys if (found := self._log(connection, Key(*key)))]

        return await self._run(find)

    async def erase(self, subject: str) -> None:
        first = self._database.insert(erasures).values(digest=_digest(subject), times=1)
        counted = first.on_conflict_do_update(index_elements=["digest"], set_={"times": erasures.c.times + 1})

        def remove(connection: sa.Connection) -> None:
            connection.execute(counted)
            connection.execute(logs.delete().where(logs.c.subject == subject))
            connection.commit()
            self._database.drop_old_pages(connection)

        await self._run(remove)

    async def erasures(self, subject: str) -> int:
        return await self._run(lambda connection: connection.scalar(self._erasures, {"of": _digest(subject)}) or 0)

    def _log(self, connection: sa.Connection, key: Key) -> Log | None:
        rows = connection.execute(self._read, _bound(key)).all()
        return Log(key, [row[0].encode() for row in rows], bool(rows[0][1])) if rows else None

    def abandon(self, key: Key, length: int) -> None:
        if (renewal := self._renewals.get(key)) and renewal.length == length:
            self._renewals.pop(key, None)

    async def aclose(self) -> None:
        with suppress(StoreError):  # a stalled database must not hold up the program's end
            await self._in_thread(self._close)

    def _close(self) -> None:
        with self._opening:
            if self._keeper:
                (thread, closing), self._keeper = self._keeper, None
                closing.set()
                thread.join()
            self._database.engine.dispose()

    async def _run(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._in_thread(lambda: self._connected(work))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        if self._pid != os.getpid():
            self._belong_to_this_process()
        return await self._threads.call(work)

    def _connected(self, work: Callable[[sa.Connection], T], *, may_open: bool = True) -> T:
        try:
            if self._keeper is None and may_open:
                self._open()
            with self._database.connect() as connection:
                return work(connection)
        except (sa.exc.SQLAlchemyError, OSError, RuntimeError) as error:
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise StoreError(
                f"Cannot use the store {self._database.name}: {cause}. Check `store`, and that it can be written."
            ) from None

    def _open(self) -> None:
        with self._opening:
            if self._keeper is None:
                self._database.migrate()
                closing = threading.Event()
                thread = threading.Thread(target=self._keep, args=[closing], name="brui-keeper", daemon=True)
                thread.start()
                self._keeper = thread, closing

    def _keep(self, closing: threading.Event) -> None:
        """Renews holds and prunes. A thread does it, so that a busy event loop does not look dead."""
        prune_at = 0.0
        while True:
            with suppress(StoreError):  # the next tick tries again, and runs report the outage themselves
                self._renew_holds()
                if self._clock.monotonic_s() >= prune_at:
                    prune_at = self._clock.monotonic_s() + min(PRUNE_EVERY_S, self._keep_s)
                    if self._connected(self._prune_batch, may_open=False) == PRUNE_BATCH:
                        prune_at = 0
            if closing.wait(TICK_S):
                return

    def _prune_batch(self, connection: sa.Connection) -> int:
        count = connection.execute(self._prune).rowcount
        connection.commit()
        return count

    def _renew_holds(self) -> None:
        now = self._clock.monotonic_s()
        for key, renewal in self._renewals.copy().items():
            if renewal.is_given_up:
                self.abandon(key, renewal.length)
        due = {key: each for key, each in self._renewals.copy().items() if each.held_until - now < each.renew_s * 0.8}

        def renew(connection: sa.Connection) -> None:
            values = [{**_bound(key), "at": each.length, "hold_s": each.renew_s} for key, each in due.items()]
            connection.execute(self._renew, values)
            connection.commit()

        if due:
            self._connected(renew, may_open=False)
            for each in due.values():
                each.held_until = now + each.renew_s


def _digest(subject: str) -> str:
    """A subject may be an address or a name, which is to be forgotten too."""
    return sha256(subject.encode()).hexdigest()


def _bound(key: Key) -> dict[str, str]:
    return {f"key_{name}": value for name, value in zip(Key._fields, key, strict=True)}
