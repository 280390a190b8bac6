"""Calls one API as the signed-in user."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from typing import Any, Protocol
from urllib.parse import unquote

from brui.config.endpoints import HEADER_NAME
from brui.config.phrases import Phrases
from brui.errors import ActionError
from brui.plain import Succeeded
from brui.redaction import CREDENTIAL_NAME, MIN_KEY_CHARS, MIN_SECRET_CHARS, Secrets
from brui.sources.openapi.answer import Lost, NotSent, Response, result_of, shows_the_update, without_an_outcome
from brui.sources.openapi.document import Document
from brui.sources.openapi.paths import Paths
from brui.sources.openapi.request import Layout, Request, write_request
from brui.threads import call_function

log = logging.getLogger("brui")

HeaderSource = Mapping[str, str] | Callable[[Any], Any]

_ACCEPT = "application/json, */*;q=0.5"
_SHARE_OF_A_LOOK_UP = 0.9
"""Of its action's time. It gives up first, so that it has failed and is not of unknown outcome."""
_SECRET_HEADER = re.compile(f"{CREDENTIAL_NAME.pattern}|session|jwt", re.IGNORECASE)
_OPAQUE = re.compile(r"(?![0-9a-fA-F-]{36}$)[\w.+=-]{20,}")
"""A value that looks like a key, and is no UUID."""
_RESERVED_HEADER = re.compile(
    # Who calls, where the request goes, and how it is framed.
    rf"{_SECRET_HEADER.pattern}|user|role|forwarded|real-ip|original|override|^proxy|^content-"
    r"|^(host|accept|accept-encoding|connection|expect|origin|referer|te|trailer|transfer-encoding|upgrade)$",
    re.IGNORECASE,
)


class Transport(Protocol):
    async def send(self, request: Request) -> Response:
        """Sends it at most once. Raises NotSent or Lost."""

    def takes_slashes(self, path: str, name: str) -> bool:
        """False if a slash in this value of the path is known to lead elsewhere."""

    async def aclose(self) -> None: ...


class Service:
    def __init__(self, document: Document, transport: Transport, headers: HeaderSource) -> None:
        self.transport = transport
        self._api_keys = document.api_keys
        self._headers = headers if callable(headers) else _checked(headers)
        self._paths = Paths(document.endpoints)

    def lets_the_model_set(self, place: str, name: str) -> bool:
        """Nobody knows beforehand which headers a function will give, so beside one the model sets none."""
        if (place, name.lower()) in self._api_keys:
            return False
        if place != "header":
            return True
        is_given = callable(self._headers) or name.lower() in self._headers
        return not (is_given or _RESERVED_HEADER.search(name)) and bool(HEADER_NAME.fullmatch(name))

    async def call(
        self,
        layout: Layout,
        arguments: Mapping[str, Any],
        context: Any,
        phrases: Phrases,
        *,
        key: str,
        is_write: bool,
        timeout_s: float,
    ) -> Any:
        """The answer's content. Raises ActionError, or OutcomeUnknown if a write may have taken effect."""
        request = write_request(layout, arguments)
        self._check_destination(layout, request)
        given = await self._headers_for(context)
        request.headers = {"accept": _ACCEPT, **request.headers, "idempotency-key": key}
        self._add_credentials(request, given)
        try:
            # A write is never cut short: its late answer still tells what happened.
            async with asyncio.timeout(None if is_write else timeout_s * _SHARE_OF_A_LOOK_UP):
                response = await self.transport.send(request)
        except TimeoutError:
            raise ActionError(phrases.service_too_slow) from None
        except NotSent as error:
            log.warning("%s %s was not sent: %s", layout.method, layout.path, error)
            raise ActionError(phrases.service_unreachable) from None
        except Lost as error:
            log.warning("%s %s got no whole answer: %s", layout.method, layout.path, error)
            raise without_an_outcome(phrases.service_broke_off, is_write=is_write) from None
        # Hiding a short word could spoil a result. An error is where a key is most often repeated.
        min_chars = MIN_KEY_CHARS if response.status < 400 else MIN_SECRET_CHARS
        credentials = Secrets(each for each in self._credentials_among(given) if len(each) >= min_chars)
        content = result_of(response, credentials, phrases, is_write=is_write)
        return Succeeded(content) if shows_the_update(request, content) else content

    def _check_destination(self, layout: Layout, request: Request) -> None:
        """Many servers unescape a path before they route it, so escaping alone does not keep a value in its place."""
        if not request.path_values:
            return
        for name, value in request.path_values.items():
            if "/" in value and not self.transport.takes_slashes(layout.path, name):
                raise ActionError(f"{name} cannot hold a slash.")
        if other := self._paths.other_match(layout.method, layout.path, unquote(request.path)):
            raise ActionError(f"These values would lead to another operation, {layout.method} {other}.")

    async def _headers_for(self, context: Any) -> dict[str, str]:
        if not callable(self._headers):
            return self._headers
        try:
            return _checked(await call_function(self._headers, context) or {})
        except ActionError:
            raise
        except Exception as error:  # Its text may quote a credential, so the journal does not get it.
            log.exception("The function `headers` failed.")
            raise ActionError(f"The user's credentials could not be read ({type(error).__name__}).") from None

    def _add_credentials(self, request: Request, given: Mapping[str, str]) -> None:
        request.query = [pair for pair in request.query if ("query", pair[0].lower()) not in self._api_keys]
        for name, value in given.items():
            if (in_query := self._api_keys.get(("query", name))) and ("header", name) not in self._api_keys:
                request.query.append((in_query, value))
            else:
                request.headers[name] = value

    def _credentials_among(self, given: Mapping[str, str]) -> set[str]:
        """With and without their scheme. The name or the id of a tenant belongs in an answer."""
        declared = {name for _, name in self._api_keys}
        values = [
            value
            for name, value in given.items()
            if name in declared or _SECRET_HEADER.search(name) or _OPAQUE.fullmatch(value)
        ]
        values += [each.partition("=")[2] for each in given.get("cookie", "").split(";")]
        return {key for value in values for key in (value, value.rpartition(" ")[2])}


def _checked(headers: Any) -> dict[str, str]:
    if not isinstance(headers, Mapping):
        raise TypeError(f"`headers` should give a mapping of names to texts, not {type(headers).__name__}.")
    checked = {str(name).lower(): str(value).strip() for name, value in headers.items() if value is not None}
    for name, value in checked.items():
        if not (HEADER_NAME.fullmatch(name) and value.isprintable()):
            raise ValueError(f"The header {name!r} has no valid name, or its value is not one line of text.")
    return checked
