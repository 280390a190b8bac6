"""Short-lived tokens that open the conversation routes for one user, so that a browser never holds the key."""

import hashlib
import hmac
import logging
import math
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cached_property
from typing import NamedTuple

from pydantic_core import from_json, to_json
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from brui.clock import Clock
from brui.errors import UsageError
from brui.runtime.inputs import check_id
from brui_server.access import Access, Caller
from brui_server.config import LOOPBACK, ConversationSettings
from brui_server.errors import HttpError, bad_request
from brui_server.json_body import parse_object

PREFIX = "brui_"
_MODES = {"websocket": "relay", "webrtc": "direct"}
_TOKEN = re.compile(rf"(?<=token=){PREFIX}[^&\s\"]+")


class Grant(NamedTuple):
    id: str
    subject: str
    expires_at: int


class Grants:
    def __init__(self, access: Access, settings: ConversationSettings, clock: Clock) -> None:
        self._access = access
        self._settings = settings
        self._clock = clock
        self._key = access.api_key
        self._lifetime_s = settings.grant_lifetime_ms / 1000
        # Where every caller is trusted anyway, a signature has nothing to protect, and needs no secret.
        self._is_possible = bool(access.api_key) or (access.public == LOOPBACK and not access.authenticate)
        # An application that mounts this server runs uvicorn with its own logging, which quotes each URL.
        for name in ("uvicorn.error", "uvicorn.access"):
            logging.getLogger(name).addFilter(_hide_tokens)

    async def create(self, request: Request) -> Response:
        if not self._is_possible:
            raise HttpError(
                403, "no_key", "Grants are signed with the server's key, and it has none. Set BRUI_API_KEY."
            )
        if self._key and not request.scope["brui.caller"].has_key:
            raise HttpError(401, "invalid_api_key", "A grant needs the server's key.", {"WWW-Authenticate": "Bearer"})
        body = parse_object(await request.body())
        transport = body.pop("transport", "websocket")
        if body.keys() != {"subject"}:
            raise bad_request('The body should be {"subject": "the user\'s id"}, with at most a `transport`.')
        if not (isinstance(transport, str) and transport in _MODES):
            raise bad_request("transport should be websocket or webrtc.")
        subject = str(body["subject"]) if type(body["subject"]) is int else body["subject"]
        try:
            check_id("subject", subject)
        except UsageError as error:
            raise bad_request(str(error)) from None
        grant = Grant(secrets.token_hex(8), subject, math.ceil(self._clock.unix_s() + self._lifetime_s))
        token = self._signed(_base64(to_json(grant)))
        answer = {"token": token, "expires_at": grant.expires_at, "transport": transport, "mode": _MODES[transport]}
        root = request.url.path.removesuffix("/v1/grants")
        if transport == "webrtc":
            url = request.url.replace(path=f"{root}/v1/webrtc", query="")
            answer["ice_servers"] = self._settings.ice_server_list
        else:
            scheme = "wss" if request.url.is_secure else "ws"
            url = request.url.replace(scheme=scheme, path=f"{root}/ws", query=f"token={token}")
        return JSONResponse(answer | {"url": str(url)}, headers={"Cache-Control": "no-store"})

    async def admit(self, request: HTTPConnection) -> Caller:
        """For the HTTP routes that act for a user: they take a grant as well as the key or a sign-in."""
        if token := self._bearer_token(request):
            grant = self.read(token)
            if grant and grant.expires_at > self._clock.unix_s():
                return Caller(grant.subject)
            text = f"The token {'has expired' if grant else 'is not valid'}. Get a new grant."
        elif self._access.authenticate and self._access.borrows_cookies(request.headers):
            # CORS would only keep the page from reading the answer, after the actions had run.
            text = "To sign in with cookies, this page's origin has to be listed under `origins`."
        else:
            return await self._access.admit(request)
        raise HttpError(401, "invalid_api_key", text, {"WWW-Authenticate": "Bearer"})

    def token_of(self, socket: HTTPConnection) -> str | None:
        """A browser cannot give a socket headers, so there the token may be in the query."""
        in_query = socket.query_params.get("token", "")
        return self._bearer_token(socket) or (in_query if in_query.startswith(PREFIX) else None)

    def read(self, token: str) -> Grant | None:
        """The grant, expired or not, if a server with this key signed it."""
        claims = token.removeprefix(PREFIX).partition(".")[0]
        if not (self._is_possible and token.isascii() and hmac.compare_digest(token, self._signed(claims))):
            return None
        return Grant(*from_json(urlsafe_b64decode(claims + "==")))

    def may_still_resume(self, grant: Grant) -> bool:
        """An expired grant opens its own conversation for as long as one socket may last."""
        return self._clock.unix_s() < grant.expires_at + self._settings.max_socket_age_ms / 1000

    def _bearer_token(self, connection: HTTPConnection) -> str | None:
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        token = token.strip()
        is_a_grant = scheme.lower() == "bearer" and token.startswith(PREFIX)
        return token if is_a_grant and not hmac.compare_digest(token.encode("latin-1"), self._key.encode()) else None

    def _signed(self, claims: str) -> str:
        return f"{PREFIX}{claims}.{_base64(hmac.digest(self._secret, claims.encode(), 'sha256'))}"

    @cached_property
    def _secret(self) -> bytes:
        # Slow to derive, because whoever holds a token can test guesses of the key against it.
        return hashlib.scrypt(self._key.encode(), salt=b"brui grants", n=2**13, r=8, p=1, dklen=32)


def _base64(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _hide_tokens(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(_TOKEN.sub("[hidden]", each) if isinstance(each, str) else each for each in record.args)
    return True
