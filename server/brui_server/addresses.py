"""Tells which hosts and origins are this machine."""

import re
from functools import lru_cache
from ipaddress import ip_address

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    """Names are never resolved: whoever owns one can point it at this machine."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def host_of(authority: str) -> str:
    """The host in `host:port`, or an empty string if the text is anything else."""
    match = _AUTHORITY.fullmatch(authority.lower()) if len(authority) < 300 else None
    return match[1] or match[2] if match else ""
