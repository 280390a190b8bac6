"""The address and headers of an outside service."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator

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
