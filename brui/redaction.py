"""Keeps keys out of error messages and of what is relayed."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from brui.values import valid_text

MAX_MESSAGE_CHARS = 800
MIN_SECRET_CHARS = 4
MIN_PATH_TOKEN_CHARS = 20
MIN_KEY_CHARS = 8
CREDENTIAL_NAME = re.compile("auth|key|token|secret|pass|cookie|credential|sig", re.IGNORECASE)


def secrets_in(url: str) -> list[str]:
    """What may be a key: the values of the query, and each long part of the path."""
    parts = urlsplit(url)
    tokens = [part for part in parts.path.split("/") if len(part) >= MIN_PATH_TOKEN_CHARS]
    return [*tokens, *(value for _, value in parse_qsl(parts.query))]


def keys_among(headers: Mapping[str, str], url: str) -> Secrets:
    """Only what is surely a key, since a tenant's name or a short word may belong in an answer."""
    parts = urlsplit(url)
    named_values = [*headers.items(), *parse_qsl(parts.query)]
    keys = [value.rpartition(" ")[2] for name, value in named_values if CREDENTIAL_NAME.search(name)]
    keys += (part for part in parts.path.split("/") if len(part) >= MIN_PATH_TOKEN_CHARS)
    if parts.username or parts.password:
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        keys += [password or user, b64encode(f"{user}:{password}".encode()).decode()]
    return Secrets(key for key in keys if len(key) >= MIN_KEY_CHARS)


def without_secrets(message: str, secrets: Iterable[str]) -> str:
    """Providers repeat a wrong key in their errors, with or without its scheme."""
    keys = (valid_text(value.rpartition(" ")[2]) for value in secrets)
    known = Secrets((key for key in keys if len(key) >= MIN_SECRET_CHARS), mask=b"***")
    return known.hide(valid_text(message).encode()).decode()[:MAX_MESSAGE_CHARS]


class Secrets:
    def __init__(self, values: Iterable[str], mask: bytes = b"[hidden]") -> None:
        self._mask = mask
        spellings = {spelling.encode() for value in values for spelling in _spellings(value)}
        self._spellings = sorted(spellings, key=len, reverse=True)

    def hide(self, data: bytes) -> bytes:
        for spelling in self._spellings:
            data = data.replace(spelling, self._mask)
        return data

    def hide_so_far(self, data: bytes) -> tuple[bytes, bytes]:
        """For a stream: what may be sent, and the end that has to wait because a secret may begin in it."""
        if data.endswith(b"\n"):
            return self.hide(data), b""
        cut = min((_start_of_unfinished(data, spelling) for spelling in self._spellings), default=len(data))
        # The end of one secret can look like the beginning of another. A secret is never cut in two.
        while True:
            earliest = min((_start_of_straddling(data, cut, each) for each in self._spellings), default=cut)
            if earliest == cut:
                return self.hide(data[:cut]), data[cut:]
            cut = earliest


def _start_of_unfinished(data: bytes, secret: bytes) -> int:
    at = max(0, len(data) - len(secret) + 1)
    while (at := data.find(secret[:1], at)) >= 0:
        if secret.startswith(data[at:]):
            return at
        at += 1
    return len(data)


def _start_of_straddling(data: bytes, cut: int, secret: bytes) -> int:
    at = data.find(secret, max(0, cut - len(secret) + 1), cut + len(secret) - 1)
    return cut if at < 0 else at


def _spellings(value: str) -> Iterator[str]:
    """The value as it stands, in a URL, and as the common JSON encoders write it."""
    in_json = json.dumps(value)[1:-1]
    yield from (value, quote(value, safe=""), in_json, in_json.replace("/", "\\/"))
    for escaped, digits in (("<>&", "04x"), ("<>&='", "04x"), ("<>&+'", "04X")):
        yield in_json.translate({ord(char): f"\\u{ord(char):{digits}}" for char in escaped})
