"""The server's config.yaml."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyAddress
from yarl import URL

from brui.config import ApiName
from brui.config.endpoints import HEADER_NAME
from brui.config.file import Settings, read_document
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.errors import ConfigError, suggest
from brui.inference.apis import PATHS
from brui.values import place
from brui_server.addresses import host_of
from brui_server.monitor import log

LOOPBACK = "loopback"
_MINUTE_MS = 60_000
# Takes `modle` for `model` and `max_body_bytes` for `maxBodyBytes`, but not `label` for `local`.
_MISSPELLED = 0.75
_AN_APPLICATIONS_MODEL = ("base_url", "baseUrl", "model", "local", "kind")


def _as_text(value: Any) -> Any:
    """JSON and Python can give a name or a header as a number, a boolean or nothing."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value) if isinstance(value, int | float) else value


def _as_number(value: Any) -> Any:
    """A file's values arrive as they were typed, and pydantic reads no whole number from `1e6`."""
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


def _check_endpoint(endpoint: str) -> str:
    if "${" in endpoint:
        raise ValueError("variables are expanded in headers only. Write the URL out.")
    try:
        url = URL(endpoint.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("should be a full URL, such as http://localhost:11434/v1/chat/completions.")
    return endpoint.strip()


def _check_header_names(headers: Any) -> Any:
    # A line without its colon puts the key in the name, so a wrong name is never quoted.
    for number, name in enumerate(headers if isinstance(headers, dict) else (), 1):
        if not HEADER_NAME.fullmatch(str(name)):
            raise ValueError(f"entry {number} has no valid header name. Write it as `Name: value`.")
    return headers


def _check_origin(origin: str) -> str:
    origin = origin.lower().removesuffix("/")
    scheme, _, authority = origin.partition("://")
    if origin != LOOPBACK and not host_of(authority):
        raise ValueError(
            f"should be an origin without a path or a wildcard, such as https://example.com, or {LOOPBACK}."
        )
    # Browsers leave the default port out.
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(scheme, ""))


Text = Annotated[str, BeforeValidator(_as_text)]
# A value that was copied from a web page may hold no-break spaces.
HeaderValue = Annotated[Text, AfterValidator(lambda value: value.replace("\xa0", " "))]
Positive = Annotated[int, Field(gt=0, le=2**53), BeforeValidator(_as_number)]


class Target(Settings):
    """A model behind a URL, or one that the server runs itself."""

    endpoint: Annotated[str, AfterValidator(_check_endpoint)] | None = Field(None, repr=False)
    api: ApiName | None = None
    model: Text = ""
    headers: Annotated[dict[Text, HeaderValue], BeforeValidator(_check_header_names)] = Field({}, repr=False)
    local: Annotated[str, Field(min_length=1)] | None = None
    provider: str = "local"
    """The registered provider that loads `local`."""
    fallback: Annotated[
        tuple[Text, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
    ] = ()

    @cached_property
    def speaks(self) -> ApiName:
        """`api`, or else what the endpoint's path says."""
        path = URL(self.endpoint or "").path.rstrip("/")
        return self.api or next((api for api, ending in PATHS.items() if path.endswith(ending)), "chat")


class PerUser(Settings):
    sockets: Positive = 32
    """And as many HTTP requests at once."""
    turns_per_minute: Positive = 120
    open_questions: Positive = 32
    tokens_per_day: Positive | None = None
    max_json_bytes: Positive = 5 * 2**20
    """JSON is parsed in one go, and this much takes up to 50 ms."""


class Limits(Settings):
    per_user: PerUser = Field(default_factory=PerUser)
    max_body_bytes: Positive = 32 * 2**20
    max_buffered_bytes: Positive = 256 * 2**20
    max_concurrent_requests: Positive = 2048
    connect_timeout_ms: Positive = 10_000
    idle_timeout_ms: Positive = 120_000
    max_local_queue: Positive = 16
    local_timeout_ms: Positive = 600_000
    """Longer than the idle time, because the first caller waits for the model's download."""
    stop_timeout_ms: Positive = 120_000


class IceServer(Settings):
    """A STUN or TURN server, as browsers describe one."""

    urls: Annotated[
        list[Annotated[str, Field(pattern="^(stun|turn)s?:.")]],
        BeforeValidator(lambda urls: [urls] if isinstance(urls, str) else urls),
    ]
    username: Text | None = None
    credential: Text | None = Field(None, repr=False)


class ConversationSettings(Settings):
    resume_window_ms: Positive = 15_000
    extended_resume_window_ms: Positive = 30 * _MINUTE_MS
    """For clients of the extension: a page may be left for a while."""
    grant_lifetime_ms: Positive = 5 * _MINUTE_MS
    max_socket_age_ms: Positive = 30 * _MINUTE_MS
    start_timeout_ms: Positive = 15_000
    reasoner_timeout_ms: Positive = 2 * _MINUTE_MS
    """Between two parts of a reply. The longest action's own time-out is added."""
    delayed_cue_ms: Positive = 2000
    max_sockets: Positive = 2048
    max_message_bytes: Annotated[Positive, Field(le=16 * 2**20)] = 2 * 2**20
    """uvicorn itself refuses more than 16 MiB."""
    max_unread_bytes: Positive = 8 * 2**20
    ice_servers: tuple[IceServer, ...] = ()
    webrtc_addresses: tuple[IPvAnyAddress, ...] = ()
    """Those of this machine on which WebRTC listens. Empty: all of them."""

    @property
    def ice_server_list(self) -> list[dict[str, Any]]:
        return [server.model_dump(exclude_none=True) for server in self.ice_servers]


class ServerConfig(Settings):
    inference: dict[Text, Target] = Field({})
    origins: tuple[Annotated[str, AfterValidator(_check_origin)], ...] = (LOOPBACK,)
    limits: Limits = Field(default_factory=Limits)
    transcribe: TranscribeOptions | None = None
    speech: SpeechOptions | None = None
    conversations: ConversationSettings = Field(default_factory=ConversationSettings)


ConfigSource = ServerConfig | Mapping[str, Any] | str | os.PathLike[str] | None


def load_config(source: ConfigSource) -> ServerConfig:
    if isinstance(source, str | os.PathLike):
        # As in the TypeScript proxy, a header of `0123` or a model of `3.10` does not become another number.
        source = read_document(source, as_written=True)
    config = source if isinstance(source, ServerConfig) else _parse(source or {})
    if problems := [text for name in config.inference for text in _target_problems(name, config.inference)]:
        raise ConfigError(*problems)
    return config


def _parse(document: Mapping[str, Any]) -> ServerConfig:
    targets = document.get("inference")
    if isinstance(targets, Mapping) and any(isinstance(targets.get(key), str) for key in _AN_APPLICATIONS_MODEL):
        raise ConfigError(
            "inference: this looks like an application's configuration, with one model, where the server's has "
            "targets by name. Pass the application's Python file as APP, and call its configuration anything but "
            "config.yaml. Or put these keys under a target's name."
        )
    # The sections that the TypeScript proxy lacks stay strict, and a limit outside `limits` is a slip of indentation.
    known = [*ServerConfig.model_fields, *Limits.model_fields, *PerUser.model_fields]
    document = _without_foreign_keys(document, known)
    if isinstance(targets, Mapping):
        document["inference"] = {name: _own_keys(name, target, known) for name, target in targets.items()}
    config = ServerConfig.parse(document)
    for name, target in config.inference.items():
        if URL(target.endpoint or "").path.rstrip("/").endswith("/v1"):
            log.warning("%r is a base URL. It probably lacks /chat/completions.", f"inference.{name}.endpoint")
        for other in target.fallback:
            if config.inference.get(other, target).speaks != target.speaks:
                log.warning("%r speaks another API than %r, and is not used as its fallback.", other, name)
    return config


def _own_keys(name: str, target: Any, misplaced: list[str]) -> Any:
    if not isinstance(target, Mapping):
        return target
    # Beside an endpoint, `provider: openai` is only a note.
    known = [key for key in Target.model_fields if key != "provider" or "local" in target]
    return _without_foreign_keys(target, [*known, *misplaced], "inference", str(name))


def _without_foreign_keys(section: Mapping[str, Any], known: Sequence[str], *path: str) -> dict[str, Any]:
    """The TypeScript proxy skips unknown keys. One that resembles a `known` key stays, for validation to refuse."""
    kept = {}
    for key, value in section.items():
        if str(key).startswith(("x-", ".")):
            continue
        if get_close_matches(str(key).lower(), known, cutoff=_MISSPELLED):
            kept[key] = value
        else:
            log.warning("%r is not a setting, and is ignored. Remove it, or begin it with x-.", place(*path, str(key)))
    return kept


def _target_problems(name: str, targets: Mapping[str, Target]) -> list[str]:
    target, problems = targets[name], []
    if not target.endpoint and not target.local:
        problems.append(f"inference.{name}: add `endpoint` (a URL) or `local` (a model's name).")
    url = URL(target.endpoint or "")
    if (url.user or url.password) and "authorization" in map(str.lower, target.headers):
        problems.append(f"inference.{name}: has a login in its endpoint and an Authorization header. Keep one.")
    for key in sorted(target.model_fields_set & {"endpoint", "api", "model", "headers"}) if target.local else ():
        problems.append(f"inference.{name}.{key}: has no meaning with `local`. Remove it.")
    others = [other for other in targets if other != name]
    for fallback in target.fallback:
        if fallback not in others:
            problems.append(
                f"inference.{name}.fallback: {fallback!r} is not another target. {suggest(fallback, others)}"
            )
    return problems
