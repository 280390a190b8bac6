"""Fills the variables in an upstream's headers, and keeps the results out of its replies."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

from yarl import URL

from brui.config.variables import BRACED_OR_BARE, fill_variables, variable_names
from brui.errors import ConfigError
from brui.redaction import CREDENTIAL_NAME, MIN_KEY_CHARS, MIN_SECRET_CHARS, Secrets
from brui_server.config import Target

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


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
            for name in variable_names(template, BRACED_OR_BARE)
        }
        # A key that was read from a file often ends in a line break.
        known = {name: value.strip() for name, value in variables.items() if value is not None}
        if unset := ", ".join(name for name in variables if name not in known):
            raise ConfigError(f"{at}: {unset} is not set in the server's environment. Export it and restart.")
        headers[header] = value = fill_variables(template, known, BRACED_OR_BARE).strip()
        if _CONTROL.search(value):
            raise ConfigError(f"{at}: the value holds a line break or a control character. Remove it.")
        without_scheme = value.split(" ", 1)[-1] if header.lower().endswith("authorization") else value
        named_values += [(header, without_scheme), *((f"{header} {name}", known[name]) for name in known)]
    return Credentials(headers, *_secrets(tuple(named_values), target.endpoint or "", target.model))


@lru_cache(maxsize=1024)
def _secrets(in_headers: tuple[tuple[str, str], ...], endpoint: str, model: str) -> tuple[Secrets, Secrets]:
    url = URL(endpoint)
    named_values = [*in_headers, *url.query.items()]
    if url.user or url.password:
        login = b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()
        named_values += [("password", url.password or url.user or ""), ("password", login)]
    keys = {value for name, value in named_values if CREDENTIAL_NAME.search(name) and value != model}
    long = {value for _, value in named_values if len(value) >= MIN_KEY_CHARS and value != model}
    return Secrets(keys & long), Secrets(long | {key for key in keys if len(key) >= MIN_SECRET_CHARS})
