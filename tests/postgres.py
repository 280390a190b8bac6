"""A real PostgreSQL server on loopback, in a folder of its own."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return found and Path(found).parent


class Postgres:
    def __init__(self, *, syncs=True):
        """Without syncing it still survives its own crash, and its many files are quicker to remove."""
        self._syncs = syncs
        self._programs = find_programs()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._password = secrets.token_hex(8)

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="brui-postgres-"))
        (self._folder / "password").write_text(self._password)
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        self._run("initdb", "-D", "data", "-U", "brui", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder} -c fsync={self._syncs}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def new_database(self):
        import psycopg

        server, name = f"postgresql://brui:{self._password}@127.0.0.1:{self._port}", f"db{secrets.token_hex(6)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    @contextmanager
    def behind_pgbouncer(self, program, address):
        """Yields an address at which each transaction may get another connection, and a reader of the server's log."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        (self._folder / "users").write_text(f'"brui" "{self._password}"')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2"
        )
        log = self._folder / "log"
        start = log.stat().st_size
        command = [program, "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self._folder, user=self._user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("listening on" in line for line in process.stderr)
                yield address.replace(f":{self._port}/", f":{port}/"), lambda: log.read_bytes()[start:].decode()
            finally:
                process.kill()

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
