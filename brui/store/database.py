"""All that differs between SQLite and PostgreSQL: connecting, the clock, and locking for a migration."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from weakref import WeakSet

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite

from brui.errors import ConfigError, StoreError

_FORMS = "Use sqlite:///runs.db or postgresql://user:password@host/database."
_MIGRATION_LOCK_ID = int.from_bytes(b"brui")


class _Process:
    """What the databases of one process share."""

    def __init__(self) -> None:
        self.sqlite_files: WeakSet[Database] = WeakSet()
        self._closed_for_fork: list[Database] = []
        self.alembic_in_use = threading.Lock()  # Alembic keeps its context in module globals
        self._forking = threading.Lock()

    def before_fork(self) -> None:
        """A child that inherits an open SQLite file believes that it holds the parent's locks, and loses its writes."""
        self._forking.acquire()
        self._closed_for_fork = list(self.sqlite_files)
        for database in self._closed_for_fork:
            database.in_use.acquire()
            database.engine.dispose()

    def after_fork(self) -> None:
        while self._closed_for_fork:
            self._closed_for_fork.pop().in_use.release()
        self._forking.release()

    def after_fork_in_child(self) -> None:
        self.after_fork()
        self.alembic_in_use = threading.Lock()


_process = _Process()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_process.before_fork, after_in_parent=_process.after_fork, after_in_child=_process.after_fork_in_child
    )


class Database:
    def __init__(self, address: str) -> None:
        try:
            url = sa.make_url(address)
        except sa.exc.ArgumentError, ValueError:
            raise ConfigError(f"store: this is not a database URL. {_FORMS}") from None
        if "@" in (url.host or ""):
            raise ConfigError("store: write an @ in the password as %40.")
        self.insert: Any
        self._file: Path | None = None
        self.in_use = threading.Lock()
        """Held around each use of SQLite, so that a fork comes between two."""
        if url.get_backend_name() == "sqlite":
            if url.database in (None, "", ":memory:"):
                raise ConfigError(f"store: name a file, or leave store out to keep runs in memory. {_FORMS}")
            self._file = Path(str(url.database)).expanduser().absolute()
            url = sa.URL.create("sqlite", database=str(self._file))
            self.connections = 1  # SQLite has one writer at a time
            self.engine = sa.create_engine(url, hide_parameters=True)
            sa.event.listen(self.engine, "connect", _set_up_sqlite)
            _process.sqlite_files.add(self)
            self.insert, clock = sqlite.insert, "((julianday('now') - 2440587.5) * 86400)"
        elif url.get_backend_name() in ("postgresql", "postgres"):
            # Without these, a server that has vanished would keep a run waiting for many minutes.
            patience = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
            url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
            self.connections = 8
            self.engine = sa.create_engine(
                url,
                hide_parameters=True,
                pool_size=self.connections + 1,
                # Behind a pooler such as PgBouncer, each transaction may get a connection that lacks the statement.
                connect_args={"prepare_threshold": None},
            )
            self.insert, clock = postgresql.insert, "CAST(EXTRACT(EPOCH FROM clock_timestamp()) AS float8)"
        else:
            raise ConfigError(f"store: {url.get_backend_name()} is not supported. {_FORMS}")
        self.now = sa.literal_column(clock, sa.Double)
        self.name = url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        with self._between_forks(), self.engine.connect() as connection:
            yield connection

    def drop_old_pages(self, connection: sa.Connection) -> None:
        """SQLite's write-ahead log still holds what was just deleted. PostgreSQL leaves that to its vacuum."""
        if self._file:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def _between_forks(self) -> AbstractContextManager[Any]:
        return self.in_use if self._file else nullcontext()

    def migrate(self) -> None:
        """Brings the schema up to date. Several processes may do so at once."""
        if self._file:
            # SQLite gives its -wal and -shm files the permissions of the database.
            if not self._file.exists():
                os.close(os.open(self._file, os.O_CREAT | os.O_WRONLY, 0o600))
            elif self._file.is_file() and self._file.stat().st_mode & 0o077:
                self._file.chmod(0o600)
        with self.connect() as connection, _process.alembic_in_use, connection.begin():
            lock = "BEGIN IMMEDIATE" if self._file else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK_ID})"
            connection.exec_driver_sql(lock)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "brui.store:migrations")
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise StoreError(f"The store {self.name} was written by a newer brui. Upgrade brui.") from None


def _set_up_sqlite(connection: Any, _record: object) -> None:
    # FULL: a start that a power cut made the journal forget would let the action run twice.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}").close()
