"""Puts the application together."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from brui.clock import SYSTEM_CLOCK, Clock
from brui.errors import ConfigError
from brui.runtime import Runtime
from brui.runtime.inputs import EventsLike
from brui.syrinx import Reasoner, from_brui
from brui_server.access import Access, Public
from brui_server.audio import Audio
from brui_server.config import ConfigSource, load_config
from brui_server.errors import HttpError
from brui_server.frontends import Frontends
from brui_server.gateway import Gateway
from brui_server.guard import Guard
from brui_server.monitor import Monitor
from brui_server.proxy.routes import Chat
from brui_server.shares import Shares
from brui_server.sidebar import sidebar_routes
from brui_server.ws.grants import Grants
from brui_server.ws.route import Sockets


def create_app(
    run: Runtime | None = None,
    *,
    config: ConfigSource = None,
    api_key: str | None = None,
    authenticate: Callable[[Any], Any] | None = None,
    deps: Callable[[Any], Any] | None = None,
    metadata: Callable[[Any], Any] | None = None,
    events: EventsLike = None,
    public: Public = False,
    reasoner: Reasoner | None = None,
    clock: Clock | None = None,
) -> Gateway:
    """The server as an ASGI application, to run alone or to mount in another.

    `config` is the path of a config.yaml, or its content. Callers need `api_key`, which defaults to
    BRUI_API_KEY, or a subject from `authenticate(request)`; `deps(subject)` gives what their functions get.
    A `deps` that yields surrounds each action. `metadata(subject)` adds to each turn's, and `events` are
    callbacks for every run. Without a key or `authenticate`, `public` has to say who is served:
    True for everyone, "loopback" for this machine.
    In conversations, `reasoner` answers in place of `run`, and time comes from `clock`, by default that of `run`.
    """
    settings = load_config(config)
    key = key_from_environment() if api_key is None else api_key.strip()
    access = Access(settings.origins, key, authenticate, deps, public, metadata)
    clock = clock or (run.clock if run else SYSTEM_CLOCK)
    shares = Shares(settings.limits.per_user, run, clock)
    guard, monitor, chat = Guard(access, settings.limits, shares), Monitor(), Chat(settings, shares)
    audio = Audio(settings.transcribe, settings.speech, run.config if run else None)
    speech = audio.transcribe_options, audio.speech_options
    grants = Grants(access, settings.conversations, clock)
    if events and (reasoner or not run):
        raise ConfigError("events are for the runs of `run`. A reasoner takes them as from_brui(run, events).")
    reasoner = reasoner or (from_brui(run, events) if run else None)
    sockets = Sockets(run, reasoner, guard, grants, settings.conversations, speech, clock)
    frontends = Frontends(sockets.conversations, guard, grants)

    cleanup = AsyncExitStack()
    for part in (chat, audio, sockets, frontends):
        cleanup.push_async_callback(part.aclose)

    @asynccontextmanager
    async def lifespan(app: Any) -> AsyncIterator[None]:
        async with cleanup:
            yield

    async def metrics(request: Request) -> Response:
        # It takes no slot, so that a server at its limit can still be watched.
        await access.admit(request, operator=True)
        return await monitor.metrics(request)

    envelope = guard.route("POST", "/", chat.envelope, is_a_turn=True)
    routes: list[BaseRoute] = [
        guard.route("POST", "/v1/chat/completions", chat.completions, is_a_turn=True),
        guard.route("POST", "/v1/responses", chat.responses, is_a_turn=True),
        guard.route("POST", "/v1/messages", chat.messages, is_a_turn=True),
        envelope,
        guard.route("GET", "/v1/models", chat.models),
        guard.route("GET", "/v1/models/{name:path}", chat.model),
        *audio.routes(guard),
        Route("/healthz", _health),
        Route("/metrics", metrics),
        *sockets.routes(),
        *frontends.routes(),
        *sidebar_routes(run, access, grants),
    ]
    router = Router(routes, redirect_slashes=False, default=_other_paths(envelope), lifespan=lifespan)
    return Gateway(router, access, monitor, cleanup)


def key_from_environment() -> str:
    return os.environ.get("BRUI_API_KEY", "").strip()


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


def _other_paths(envelope: Route) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope.get("method"), scope["path"].removeprefix(scope.get("root_path", ""))
        if (method, path) == ("GET", "/ws"):
            text = "/ws is a WebSocket. A reverse proxy has to pass the Upgrade and Connection headers on."
            raise HttpError(426, "upgrade_required", text, {"Upgrade": "websocket"})
        # The TypeScript proxy takes its requests on any path, so its clients' endpoints may have one.
        if method != "POST" or path.startswith("/v1/"):
            raise HttpError(404, "not_found", "There is no such route. Chat is at POST /v1/chat/completions.")
        scope["route"] = envelope
        await envelope.app(scope, receive, send)

    return answer
