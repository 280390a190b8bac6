"""The address and headers of an outside service, and keeping their secrets out of messages."""

import re
from collections.abc import Iterable
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator

MAX_MESSAGE_CHARS = 800
MIN_SECRET_CHARS = 4
MIN_PATH_TOKEN_CHARS = 20

HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def _http_url(url: str) -> str:
    try:
        parts = urlsplit(url := url.strip())
        port = parts.port
    except ValueError:  # its text quotes the part, which may be a password
        raise ValueError("has a host or a port that is not valid.") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or port == 0:
        raise ValueError("should be a full address that starts with http:// or https://.")
    if parts.username is not None:
        raise ValueError("should not hold a user name or password. Put them in api_key or headers.")
    return url


def _header_value(value: str) -> str:
    if not (value := value.strip()).isprintable():
        raise ValueError("should be one line of text.")
    return value


def _header_name(name: str) -> str:
    if not HEADER_NAME.fullmatch(name):
        raise ValueError("is not a valid header name.")
    return name


Url = Annotated[str, AfterValidator(_http_url)]
HeaderValue = Annotated[str, AfterValidator(_header_value)]
Headers = dict[Annotated[str, AfterValidator(_header_name)], HeaderValue]


def secrets_in(url: str) -> list[str]:
    """What may be a key: the values of the query, and each long part of the path."""
    parts = urlsplit(url)
    tokens = [part for part in parts.path.split("/") if len(part) >= MIN_PATH_TOKEN_CHARS]
    return [*tokens, *(value for _, value in parse_qsl(parts.query))]


def without_secrets(message: str, secrets: Iterable[str]) -> str:
    """Providers repeat a wrong key in their errors, with or without its scheme."""
    for secret in sorted({value.rpartition(" ")[2] for value in secrets}, key=len, reverse=True):
        if len(secret) >= MIN_SECRET_CHARS:
            message = message.replace(secret, "***")
    return message[:MAX_MESSAGE_CHARS]
