"""The values of `format` that are checked. jsonschema's own choice depends on what else is installed."""

import re
from collections.abc import Callable
from datetime import datetime, time
from functools import partial
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit

from jsonschema import FormatChecker

MAX_EMAIL_CHARS = 254

_WORD = r"[^\s\x00-\x1f\x7f-\x9f()<>\[\]:;@\\,.\"]+"
_MAILBOX = re.compile(rf'{_WORD}(\.{_WORD})*|"([ !#-\[\]-~]|\\[ -~])+"')
_LABEL = re.compile(r"(?!-)[a-z0-9-]{1,63}(?<!-)", re.IGNORECASE)


def _is_email(text: str) -> bool:
    """One address that mail could reach, in any script. Dictation leaves pieces such as `robin@example`."""
    mailbox, _, domain = text.rpartition("@")
    if len(text) > MAX_EMAIL_CHARS or not _MAILBOX.fullmatch(mailbox):
        return False
    if literal := re.fullmatch(r"\[(IPv6:)?(.+)\]", domain):
        return bool(IPv6Address(literal[2]) if literal[1] else IPv4Address(literal[2]))
    labels = domain.encode("idna").decode().split(".")
    has_a_top_level = len(labels) > 1 and not labels[-1].isdecimal()
    return (has_a_top_level or domain == "localhost") and all(map(_LABEL.fullmatch, labels))


def _is_pattern(text: str) -> bool:
    from brui.config.schemas.patterns import check_pattern

    check_pattern(text)
    return True


def _if_text(check: Callable[[str], object], value: object) -> bool:
    return not isinstance(value, str) or bool(check(value))


def _checker(built_in: list[str], own: dict[str, Callable[[str], object]]) -> FormatChecker:
    checker = FormatChecker(built_in)
    for name, check in own.items():
        checker.checks(name, ValueError)(partial(_if_text, check))
    return checker


SCHEMA_FORMATS = _checker([], {"regex": _is_pattern})
ARGUMENT_FORMATS = _checker(
    ["date", "ipv4", "ipv6", "uuid"],
    {
        "date-time": datetime.fromisoformat,  # a time may lack its zone
        "time": time.fromisoformat,
        "uri": lambda text: urlsplit(text).scheme,
        "email": _is_email,
        "idn-email": _is_email,
        "regex": _is_pattern,
    },
)
