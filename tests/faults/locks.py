"""Stalls a store, as another program's long transaction does."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg


@contextmanager
def locked(store):
    is_a_file = store.startswith("sqlite")
    path = store.removeprefix("sqlite:///")
    connection = sqlite3.connect(path, timeout=60) if is_a_file else psycopg.connect(store)
    with closing(connection):
        connection.execute("BEGIN IMMEDIATE" if is_a_file else "LOCK TABLE brui_logs")
        yield
