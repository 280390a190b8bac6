"""Runs the application under uvicorn, in one process or several."""

import gc
import math
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from brui.errors import ConfigError
from brui_server.allocator import give_back_freed_memory
from brui_server.config import ServerConfig
from brui_server.monitor import WORKERS_FOLDER, log
from brui_server.uvicorn_protocols import BoundedProtocol, PatientWebSocket

# Longer than the 60 s for which most load balancers keep a connection, so that they close it first.
_KEEP_ALIVE_S = 75
# A worker answers no health check while APP's own embedded model loads, and must not be replaced for that.
_WORKER_STALL_S = 60
_SWITCH_INTERVAL_S = 0.0005
_OPEN_FILES = 65_536
_CLOSING_S = 3
"""What a process gets beyond `stopTimeoutMs`, to close its connections and its store."""


def launch(
    build: Callable[[], ASGIApp], host: str, port: int, workers: int, settings: ServerConfig, logging: dict[str, Any]
) -> None:
    """Serves until a signal comes. Each worker calls `build`, so it has to be picklable."""
    limits = settings.limits
    config = uvicorn.Config(
        partial(_built_for_good, build),
        factory=True,
        workers=workers,
        http=BoundedProtocol,
        ws=PatientWebSocket,
        # Up to here the route can say why it refuses a message. A larger one is not even gathered.
        ws_max_size=max(2 * settings.conversations.max_message_bytes, 2**20),
        ws_per_message_deflate=False,
        lifespan="on",
        log_config=logging,
        access_log=False,
        server_header=False,
        timeout_worker_healthcheck=_WORKER_STALL_S,
        timeout_keep_alive=_KEEP_ALIVE_S,
        timeout_graceful_shutdown=math.ceil(limits.stop_timeout_ms / 1000),
    )
    # A mistake is reported once, here, rather than by every worker.
    if workers == 1:
        config.load()
    else:
        build()
    _allow_many_connections()
    with _listen(host, port, limits.idle_timeout_ms) as listener, suppress(KeyboardInterrupt):
        log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, listener.getsockname()[1])
        if workers == 1:
            server = _Server(config)
            # After its orderly stop uvicorn raises the signal again, which would end the process as a failure.
            signal.signal(signal.SIGTERM, server.handle_exit)
            server.run([listener])
            return
        with TemporaryDirectory(prefix="brui-metrics-") as folder:
            os.environ[WORKERS_FOLDER] = folder
            _Workers(config, [listener]).run()


def _built_for_good(build: Callable[[], ASGIApp]) -> ASGIApp:
    give_back_freed_memory()
    app = build()
    # Under load the collector's full passes come often, and each would go through every imported module again.
    gc.freeze()
    # While a thread runs Python, as in decoding an upload, the loop waits this long after each of its system calls.
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    return app


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            _at_stop_time(self.config, partial(os._exit, 1))
        super().handle_exit(sig, frame)


def _at_stop_time(config: uvicorn.Config, end: Callable[[], object]) -> None:
    """A function that hangs cannot be stopped, and may even block the event loop."""

    def give_up() -> None:
        log.error("Something still runs after stopTimeoutMs, and is cut off. The journal has it as unknown.")
        end()

    timer = threading.Timer((config.timeout_graceful_shutdown or 0) + _CLOSING_S, give_up)
    timer.daemon = True
    with suppress(RuntimeError):  # without a thread to be had, the stop still goes on
        timer.start()


class _Workers(Multiprocess):
    def terminate_all(self) -> None:
        # While the parent's copy is open, new callers would wait in its backlog until the last stream ends.
        for listener in self.sockets:
            listener.close()
        _at_stop_time(self.config, self._kill_all)
        super().terminate_all()

    def _kill_all(self) -> None:
        for process in self.processes:
            process.kill()


def _listen(host: str, port: int, idle_timeout_ms: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise ConfigError(f"Cannot listen on {host}:{port}: {cause}. Change --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing waits for unsent bytes, so a caller that has stopped reading would keep its socket for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, min(idle_timeout_ms, 2**31 - 1))
    return listener


def _allow_many_connections() -> None:
    """Each stream holds two sockets, and the usual soft limit is 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
