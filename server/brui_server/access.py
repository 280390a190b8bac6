"""Decides who gets in, for HTTP requests and WebSockets alike."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from hmac import compare_digest
from typing import Any, Literal
from uuid import UUID

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import Scope

from brui.errors import ConfigError, UsageError
from brui.runtime import Metadata
from brui.runtime.deps import YieldingDeps, yields
from brui.threads import call_function
from brui_server.addresses import host_of, is_loopback
from brui_server.config import LOOPBACK
from brui_server.errors import HttpError
from brui_server.turn_metadata import joined

Public = bool | Literal["loopback"]

# The headers by which reverse proxies and tunnels say that the real caller is elsewhere.
_FORWARDING = re.compile(rb"forwarded|^via$|(real|client|connecting|remote)-(ip|addr)|^x-envoy-external")


@dataclass(frozen=True, slots=True)
class Caller:
    subject: str | None = None
    """The user, where `authenticate` named one."""
    has_key: bool = False


@dataclass(frozen=True, repr=False)
class Access:
    origins: Collection[str]
    api_key: str = ""
    authenticate: Callable[[Any], Any] | None = None
    deps: Callable[[Any], Any] | None = None
    public: Public = False
    metadata: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        if not (self.metadata is None or callable(self.metadata)):
            raise ConfigError("create_app's metadata should be a function from the subject to further metadata.")
        if not (self.api_key or self.authenticate or self.public is True or self.public == LOOPBACK):
            raise ConfigError(
                "Anyone who can reach this server could spend its keys. Set BRUI_API_KEY, or pass api_key= "
                "or authenticate= to create_app. If it is meant to be open to all, pass public=True."
            )

    def check_source(self, scope: Scope, headers: Headers) -> None:
        """Refuses foreign pages, and remote callers of a loopback server. It applies to every route."""
        if self.public == LOOPBACK and not _is_local(scope, headers):
            raise HttpError(
                403,
                "loopback_only",
                "Without a key this server answers only direct requests to localhost. "
                "Start it with BRUI_API_KEY set to let others in.",
            )
        origin = headers.get("origin")
        if origin is not None and not self._allows(origin, scope, headers):
            raise HttpError(
                403, "origin_not_allowed", "This page's origin is not listed under `origins` in config.yaml."
            )

    async def admit(self, connection: HTTPConnection, *, operator: bool = False) -> Caller:
        """Raises 401 for a stranger. An `operator` route takes nothing but the key, if there is one."""
        if self.api_key:
            scheme, _, token = connection.headers.get("authorization", "").partition(" ")
            # Anthropic's clients send their key in a header of its own.
            keys = (token if scheme.lower() == "bearer" else "", connection.headers.get("x-api-key", ""))
            if any(compare_digest(key.strip().encode("latin-1"), self.api_key.encode()) for key in keys):
                return Caller(has_key=True)
        if self.authenticate and not (operator and self.api_key):
            if subject := _as_subject(await _call(self.authenticate, connection)):
                return Caller(subject)
        elif not self.api_key:
            return Caller()
        fix = "Send the server's key as `Authorization: Bearer KEY`." if self.api_key else "Sign in first."
        raise HttpError(401, "invalid_api_key", f"Not authenticated. {fix}", {"WWW-Authenticate": "Bearer"})

    def borrows_cookies(self, headers: Headers) -> bool:
        """A page that got in only for being on localhost has sent the cookies of a site that is not.

        CORS keeps such a page from using them over HTTP, but browsers do not apply it to WebSockets.
        """
        origin = headers.get("origin", "")
        is_local_page = origin not in self.origins and is_loopback(host_of(origin.partition("://")[2]))
        return is_local_page and "cookie" in headers and not is_loopback(host_of(headers.get("host", "")))

    async def deps_of(self, subject: str | None) -> Any:
        if not self.deps:
            return None
        deps = await _call(self.deps, subject)
        return YieldingDeps(partial(self.deps, subject)) if yields(deps) else deps

    async def for_turn(self, metadata: Metadata) -> Metadata:
        """A client's metadata, with the user's deps and metadata as the application gives them now."""
        metadata = replace(metadata, deps=await self.deps_of(metadata.subject))
        return joined(metadata, await _call(self.metadata, metadata.subject)) if self.metadata else metadata

    def _allows(self, origin: str, scope: Scope, headers: Headers) -> bool:
        scheme, _, authority = origin.partition("://")
        if not (host := host_of(authority)):
            return False
        if origin in self.origins or (LOOPBACK in self.origins and is_loopback(host)):
            return True
        # The server's own page. Behind a proxy that ends TLS, it is https although the request is not.
        return authority == headers.get("host") and (scheme == "https" or scope["scheme"] in ("http", "ws"))


def _is_local(scope: Scope, headers: Headers) -> bool:
    # The Host header exposes a page whose own name has been pointed at this machine.
    return (
        bool(scope.get("client"))
        and is_loopback(scope["client"][0])
        and is_loopback(host_of(headers.get("host", "")))
        and not any(_FORWARDING.search(name) for name, _ in headers.raw)
    )


def _as_subject(answer: object) -> str:
    if answer is None or answer is False:
        return ""
    # True, or an object's default text, would give different users the same subject.
    if answer is True or not isinstance(answer, str | int | UUID):
        raise UsageError(f"authenticate returned a {type(answer).__name__}. Return the user's id, or None.")
    return str(answer)


async def _call(function: Callable[[Any], Any], argument: Any) -> Any:
    # Starlette's threads are few, which bounds what strangers can tie up.
    return await call_function(function, argument, run_plain=run_in_threadpool)
