"""`brui serve`."""

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brui.cli.app_loader import APP_HELP, load_app
from brui.cli.terminal import printable
from brui.errors import ConfigError

if TYPE_CHECKING:
    from brui_server.config import ServerConfig
    from brui_server.gateway import Gateway

DEFAULT_CONFIG = Path("config.yaml")


class _NotDroppedOnPurpose(logging.Filter):
    """A broken stream is left unfinished on purpose, as is one that outlasts the stop. Its own line says so."""

    def filter(self, record: logging.LogRecord) -> bool:
        from asyncio import CancelledError

        if record.name.startswith("uvicorn") and record.exc_info and record.exc_info[0] is CancelledError:
            return False
        return not str(record.msg).startswith("ASGI callable returned without")


class _Printable(logging.Formatter):
    """An action's exception may quote a user or a model."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


# uvicorn's own lines stay off below warnings: they quote query strings, where a token may be.
_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": _Printable, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "filters": {"dropped": {"()": _NotDroppedOnPurpose}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["dropped"]}},
    "loggers": {
        "brui": {"handlers": ["stderr"], "level": "INFO", "propagate": False},
        "uvicorn": {"handlers": ["stderr"], "level": "WARNING", "propagate": False},
    },
}


def serve(
    app: Annotated[str | None, typer.Argument(metavar="[APP]", help=APP_HELP)] = None,
    config: Annotated[
        Path | None,
        typer.Option(help="Targets, origins and limits.", show_default="config.yaml, if there is one"),
    ] = None,
    host: Annotated[str, typer.Option(help="Any address but loopback needs BRUI_API_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8091,
    workers: Annotated[int, typer.Option(min=1, help="The number of processes.")] = 1,
) -> None:
    """Serve APP as a page to try, a sidebar and a voice socket, and models with their keys kept here."""
    from brui.inference.local import DEFAULT_MODEL
    from brui_server.addresses import is_loopback
    from brui_server.app import key_from_environment
    from brui_server.config import load_config
    from brui_server.launch import launch

    if not is_loopback(host) and not key_from_environment():
        raise ConfigError(
            f"On {host!r}, anyone on the network could spend this server's keys. "
            "Set BRUI_API_KEY to a long random text (openssl rand -hex 32), or leave --host out."
        )
    embedded_only = {"inference": {"envoy-default": {"local": DEFAULT_MODEL}}}
    has_own_file = DEFAULT_CONFIG.exists() and DEFAULT_CONFIG.resolve() != Path(app or "").resolve()
    settings = load_config(config or (DEFAULT_CONFIG if has_own_file else embedded_only))
    launch(partial(_build, app, settings, workers), host, port, workers, settings, _LOGGING)


def _build(app: str | None, settings: ServerConfig, workers: int) -> Gateway:
    from brui_server.app import create_app, key_from_environment

    run = load_app(app) if app else None
    if run and workers > 1 and not run.config.store:
        raise ConfigError(
            "With --workers, a user's next turn may reach another process, which would know nothing of the last. "
            'Give the application a store, such as "store": "sqlite:///runs.db", or leave --workers out.'
        )
    gateway = create_app(run, config=settings, public=False if key_from_environment() else "loopback")
    if run:
        gateway.cleanup.push_async_callback(run.aclose, wait_s=settings.limits.stop_timeout_ms / 1000)
    return gateway
