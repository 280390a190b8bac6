"""All that differs between SQLite and PostgreSQL: connecting, the clock, and locking for a migration."""

import os
import threading
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite

from brui.errors import ConfigError, StoreError

_FORMS = "Use sqlite:///runs.db or postgresql://user:password@host/database."
_MIGRATION_LOCK_ID = int.from_bytes(b"brui")
_alembic_in_use = threading.Lock()  # Alembic keeps its context in module globals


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
        if url.get_backend_name() == "sqlite":
            if url.database in (None, "", ":memory:"):
                raise ConfigError(f"store: name a file, or leave store out to keep runs in memory. {_FORMS}")
            self._file = Path(str(url.database)).expanduser().absolute()
            url = sa.URL.create("sqlite", database=str(self._file))
            self.connections = 1  # SQLite has one writer at a time
            self.engine = sa.create_engine(url, hide_parameters=True)
            sa.event.listen(self.engine, "connect", _set_up_sqlite)
            self.insert, clock = sqlite.insert, "((julianday('now') - 2440587.5) * 86400)"
        elif url.get_backend_name() in ("postgresql", "postgres"):
            # Without these, a server that has vanished would keep a run waiting for many minutes.
            patience = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
            url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
            self.connections = 8
            self.engine = sa.create_engine(url, hide_parameters=True, pool_size=self.connections + 1)
            self.insert, clock = postgresql.insert, "CAST(EXTRACT(EPOCH FROM clock_timestamp()) AS float8)"
        else:
            raise ConfigError(f"store: {url.get_backend_name()} is not supported. {_FORMS}")
        self.now = sa.literal_column(clock, sa.Double)
        self.name = url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)

    def migrate(self) -> None:
        """Brings the schema up to date. Several processes may do so at once."""
        if self._file:
            # SQLite gives its -wal and -shm files the permissions of the database.
            if not self._file.exists():
                os.close(os.open(self._file, os.O_CREAT | os.O_WRONLY, 0o600))
            elif self._file.is_file() and self._file.stat().st_mode & 0o077:
                self._file.chmod(0o600)
        with _alembic_in_use, self.engine.begin() as connection:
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
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}").close()
