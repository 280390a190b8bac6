"""Fills the variables in an upstream's headers, and keeps the results out of its replies."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from yarl import URL

from brui.errors import ConfigError
from brui_server.config import Target

HIDDEN = b"[hidden]"

_VARIABLE = re.compile(r"\$\{(\w+)\}|\$([A-Za-z_]\w*)")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_CREDENTIAL = re.compile("auth|key|token|secret|pass|cookie|credential|sig", re.IGNORECASE)
_LONG = 8
_SHORT = 4


class Secrets:
    def __init__(self, values: Iterable[str]) -> None:
        spellings = {spelling.encode() for value in values for spelling in _spellings(value)}
        self._spellings = sorted(spellings, key=len, reverse=True)

    def hide(self, data: bytes) -> bytes:
        for spelling in self._spellings:
            data = data.replace(spelling, HIDDEN)
        return data

    def hide_so_far(self, data: bytes) -> tuple[bytes, bytes]:
        """For a stream: what may be sent, and the end that has to wait because a secret may begin in it."""
        if data.endswith(b"\n"):
            return self.hide(data), b""
        cut = min((_unfinished(data, spelling) for spelling in self._spellings), default=len(data))
        # The end of one secret can look like the beginning of another. A secret is never cut in two.
        while (earlier := min((_across(data, cut, each) for each in self._spellings), default=cut)) < cut:
            cut = earlier
        return self.hide(data[:cut]), data[cut:]


def _unfinished(data: bytes, secret: bytes) -> int:
    at = max(0, len(data) - len(secret) + 1)
    while (at := data.find(secret[:1], at)) >= 0:
        if secret.startswith(data[at:]):
            return at
        at += 1
    return len(data)


def _across(data: bytes, cut: int, secret: bytes) -> int:
    at = data.find(secret, max(0, cut - len(secret) + 1), cut + len(secret) - 1)
    return cut if at < 0 else at


def _spellings(value: str) -> Iterator[str]:
    """The value as it stands, in a URL, and as the common JSON encoders write it."""
    in_json = json.dumps(value)[1:-1]
    yield from (value, quote(value, safe=""), in_json, in_json.replace("/", "\\/"))
    for escaped, digits in (("<>&", "04x"), ("<>&='", "04x"), ("<>&+'", "04X")):
        yield "".join(f"\\u{ord(char):{digits}}" if char in escaped else char for char in in_json)


@dataclass(frozen=True, slots=True, repr=False)
class Credentials:
    headers: dict[str, str]
    in_answers: Secrets
    """Only what is surely a key, since a tenant's name or a short word may belong in an answer."""
    in_errors: Secrets


def credentials_for(target: Target, where: str) -> Credentials:
    """Reads the environment now, so that an unset variable fails only the requests that need it."""
    named_values: list[tuple[str, str]] = []
    headers = {}
    for header, template in target.headers.items():
        at = f"{where}.headers.{header}"
        variables = {
            name: target.model if name in ("MODEL", "TARGET_MODEL") else os.environ.get(name)
            for name in (braced or bare for braced, bare in _VARIABLE.findall(template))
        }
        # A key that was read from a file often ends in a line break.
        known = {name: value.strip() for name, value in variables.items() if value is not None}
        if unset := ", ".join(name for name in variables if name not in known):
            raise ConfigError(f"{at}: {unset} is not set in the server's environment. Export it and restart.")
        headers[header] = value = _fill(template, known)
        if _CONTROL.search(value):
            raise ConfigError(f"{at}: the value holds a line break or a control character. Remove it.")
        without_scheme = value.split(" ", 1)[-1] if header.lower().endswith("authorization") else value
        named_values += [(header, without_scheme), *((f"{header} {name}", known[name]) for name in known)]
    return Credentials(headers, *_secrets(tuple(named_values), target.endpoint or "", target.model))


def _fill(template: str, values: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda match: values[match[1] or match[2]], template).strip()


@lru_cache(maxsize=1024)
def _secrets(in_headers: tuple[tuple[str, str], ...], endpoint: str, model: str) -> tuple[Secrets, Secrets]:
    url = URL(endpoint)
    named_values = [*in_headers, *url.query.items()]
    if url.user or url.password:
        login = b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()
        named_values += [("password", url.password or url.user or ""), ("password", login)]
    keys = {value for name, value in named_values if _CREDENTIAL.search(name) and value != model}
    long = {value for _, value in named_values if len(value) >= _LONG and value != model}
    return Secrets(keys & long), Secrets(long | {key for key in keys if len(key) >= _SHORT})
