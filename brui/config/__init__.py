"""The configuration as plain typed data. `brui.runtime.setup.catalog` checks how its parts fit together."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, SerializeAsAny, model_validator
from pydantic_core import SchemaValidator, ValidationError, core_schema, to_jsonable_python

from brui.config.endpoints import Headers, HeaderValue, Url
from brui.config.file import Settings
from brui.config.mcp_files import checked_transport, servers_in
from brui.config.phrases import Phrases
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.values import check_size


def _as_json(value: dict[str, Any]) -> dict[str, Any]:
    """A private copy, in which YAML's dates are strings again."""
    check_size(value)
    copy: dict[str, Any] = to_jsonable_python(value)
    return copy


def _expanded(value: Any) -> Any:
    """Keeps a variable's name from being sent in place of its secret."""
    for text in value.values() if isinstance(value, dict) else [value]:
        if variable := re.search(r"\$\{[\w:-]+\}$", text):
            raise ValueError(f"{variable[0]} has no value. Only a file expands ${{NAME}}; in Python, use os.environ.")
    return value


Expanded = AfterValidator(_expanded)
JsonObject = Annotated[dict[str, Any], AfterValidator(_as_json)]
Name = Annotated[str, Field(min_length=1)]
Positive = Annotated[int, Field(gt=0)]
ApiName = Literal["chat", "responses", "anthropic"]
_TRUTH = SchemaValidator(core_schema.bool_schema())


class ToolFunction(Settings):
    name: str = Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")
    description: str | None = None
    parameters: JsonObject | None = None
    strict: bool | None = None


class Tool(Settings):
    """What the model may ask for, in OpenAI's shape."""

    type: Literal["function"] = "function"
    function: ToolFunction


def _truth_or_name(value: Any) -> bool | str:
    if isinstance(value, str) and len(value) == 1 and value.isalpha():  # pydantic would read "f" as false
        return value
    try:
        return bool(_TRUTH.validate_python(value))
    except ValidationError:
        if isinstance(value, str) and value:
            return value
        raise ValueError("should be true, false or the name of a function.") from None


class Action(Settings):
    """What the application can do."""

    name: Name
    label: str | None = None
    type: Literal["function", "event", "client"] = "function"
    args: tuple[str, ...] | None = None
    message: str | None = None
    follow_up: bool = False
    confirm: Annotated[bool | Name | None, PlainValidator(_truth_or_name)] = None
    """A name is that of a function, which decides for each run."""
    skip_confirmation: bool = False
    preview: Name | None = None
    undo: Name | None = None
    undo_while: Name | None = None
    when: Name | None = None
    parallel: bool = False
    read_only: bool = False
    timeout_ms: float = Field(default=30_000, gt=0)

    @model_validator(mode="after")
    def _confirms_or_not(self) -> Self:
        if self.confirm and self.skip_confirmation:
            raise ValueError("confirm and skipConfirmation contradict each other. Remove one.")
        return self

    @property
    def never_asks(self) -> bool:
        return self.confirm is False or self.skip_confirmation


class CallerTool(Settings):
    """A tool that a caller brings to a run, and runs itself."""

    name: str = Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")
    description: str | None = None
    parameters: JsonObject | None = None
    read_only: bool = False
    label: str | None = None
    message: str | None = None
    undo: Name | None = None


class Decision(Settings):
    """The actions that a call of `tool` runs, in order."""

    tool: str
    actions: tuple[str, ...] = Field(min_length=1)


class ExampleCall(Settings):
    name: str
    arguments: JsonObject = Field(default_factory=dict)


class Example(Settings):
    text: str
    calls: tuple[ExampleCall, ...] = ()


class RemoteSettings(Settings):
    misplaced: ClassVar = {
        "endpoint": "Call it base_url here.",
        **dict.fromkeys(["temperature", "top_p", "max_tokens", "reasoning_effort"], "Put it under `options`."),
    }

    api: ApiName | None = None
    """Absent: by the address."""
    headers: Annotated[Headers, Expanded] = Field(default_factory=dict, repr=False)
    options: JsonObject = Field(default_factory=dict)
    """Further keys of each request. A null removes one that brui would send."""
    timeout_ms: float = Field(default=120_000, gt=0)
    """The longest silence of the model."""
    max_retries: int = Field(default=2, ge=0)
    replay_reasoning: bool = True
    max_tools: int = Field(default=128, ge=2)
    """In one request."""
    context_tokens: Positive | None = None
    """The window of a server that would cut a longer request without a word."""

    @model_validator(mode="after")
    def _leaves_the_request_alone(self) -> Self:
        if taken := sorted({"messages", "tools", "stream", "model", "n"} & self.options.keys()):
            raise ValueError(f"brui sets {', '.join(taken)} itself. Remove that from options.")
        return self


class ProxySpec(RemoteSettings):
    name: Name
    endpoint: Url = Field(default="http://localhost:8091", repr=False)


class ProxyInference(Settings):
    kind: Literal["inference"] = "inference"
    name: str | None = None
    metadata: Any = None
    spec: ProxySpec


class OpenAIInference(RemoteSettings):
    model: Name
    base_url: Url = Field(default="https://api.openai.com/v1", repr=False)
    api_key: Annotated[HeaderValue, Expanded] | None = Field(default=None, repr=False)


class LocalInference(Settings):
    local: Name


class ProviderInference(Settings):
    provider: Name
    options: dict[str, Any] = Field(default_factory=dict, repr=False)


Inference = ProxyInference | OpenAIInference | LocalInference | ProviderInference


def _inference(data: Any) -> Inference:
    """Picks the form by its keys, so that mistakes are reported for that form alone."""
    if isinstance(data, Inference):
        return data
    keys = data if isinstance(data, Mapping) else {}
    if "local" in keys:
        return LocalInference.model_validate(data)
    if "provider" in keys:
        return ProviderInference.model_validate(data)
    if "spec" in keys or "kind" in keys:
        return ProxyInference.model_validate(data)
    if "model" not in keys and any("endpoint" in each for each in keys.values() if isinstance(each, Mapping)):
        raise ValueError("this lists targets, as the config.yaml of `brui serve` does. An application names one model.")
    return OpenAIInference.model_validate(data)


def _as_typed(value: Any) -> Any:
    """A port or a flag that was written without quotes."""
    return str(value).lower() if isinstance(value, int) else value


class McpServer(Settings):
    """One entry of the usual `mcpServers` form, with a few keys of brui's own."""

    misplaced: ClassVar = {"envFile": "Only a file can name one. In Python, pass its values as `env`."}

    type: Literal["stdio", "local", "http", "remote", "streamable-http", "streamableHttp", "streamable_http"] | None = (
        None
    )
    command: Name | None = None
    args: tuple[Annotated[str, BeforeValidator(_as_typed)], ...] = Field(default=(), repr=False)
    env: dict[str, Annotated[str, BeforeValidator(_as_typed), Expanded]] = Field(default_factory=dict, repr=False)
    cwd: str | None = None
    url: Url | None = Field(default=None, repr=False)
    headers: Annotated[Headers, Expanded] = Field(default_factory=dict, repr=False)
    disabled: bool = False
    tools: tuple[str, ...] | None = None
    exclude_tools: tuple[str, ...] = ()
    protocol: Literal["auto", "legacy"] = "auto"
    """With `legacy`, the handshake of before 2026-07-28 is used even where the server has a newer protocol."""
    prefix: str = ""
    confirm: bool | None = None
    start_timeout_ms: float = Field(default=60_000, gt=0)
    close_timeout_ms: float = Field(default=5000, gt=0)

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if not self.disabled and (self.command is None) == (self.url is None):
            raise ValueError("needs either a command or a url.")
        return self


McpServers = Annotated[dict[str, Annotated[McpServer, BeforeValidator(checked_transport)]], BeforeValidator(servers_in)]


class Api(Settings):
    """The arguments of `brui.openapi`."""

    misplaced: ClassVar = {
        **dict.fromkeys(["source", "spec"], "Call it document."),
        "url": "The document's address is `document`, and the API's is `baseUrl`.",
    }

    document: Any = Field(repr=False)
    base_url: Url | None = Field(default=None, repr=False)
    headers: Annotated[Headers, Expanded] = Field(default_factory=dict, repr=False)
    include: tuple[Name, ...] | None = None
    prefix: str = ""


def _is_no_api_document(data: Any) -> Any:
    if isinstance(data, str | float):
        raise ValueError("should name each API, as in `openapi: {NAME: {document: FILE, baseUrl: URL}}`.")
    return data


DOCUMENT_SEARCH = "search_documents"
"""The tool that `documents` declares."""


class Page(Settings):
    """A document that is given as text."""

    title: Name
    content: str
    path: str | None = None
    lang: str | None = None


def _document(data: Any) -> Page | str:
    if isinstance(data, Page | Mapping):
        return Page.model_validate(data)
    if not (isinstance(data, str | os.PathLike) and str(data)):
        raise ValueError("should be the path of a file or a folder.")
    return str(data)


class Configuration(Settings):
    misplaced: ClassVar = {
        **dict.fromkeys(["mcpServers", "servers"], "Put it under `mcp`."),
        **dict.fromkeys(["base_url", "baseUrl", "model", "api_key", "apiKey"], "Put it under `inference`."),
    }

    tools: tuple[Tool, ...] = ()
    actions: tuple[Action, ...] = ()
    decisions: tuple[Decision, ...] = ()
    inference: Annotated[SerializeAsAny[Inference], PlainValidator(_inference)] | None = None
    transcribe: TranscribeOptions | None = None
    speech: SpeechOptions | None = None
    mcp: McpServers = Field(default_factory=dict)
    openapi: Annotated[dict[str, Api], BeforeValidator(_is_no_api_document)] = Field(default_factory=dict)
    documents: tuple[Annotated[SerializeAsAny[Page | str], PlainValidator(_document)], ...] = ()
    page_tools: bool = False
    """Whether the server accepts tools that a client brings."""
    instructions: str = ""
    examples: tuple[Example, ...] = ()
    phrases: Phrases = Field(default_factory=Phrases)
    max_rounds: Positive = 8
    max_result_chars: Positive = 20_000
    max_history_chars: Positive = 100_000
    max_input_chars: Positive = 400_000
    """For the sentence and the context together."""
    store: Name | None = Field(default=None, repr=False)
    store_timeout_ms: float = Field(default=5000, gt=0)
    confirm_timeout_ms: float = Field(default=15 * 60_000, gt=0)
    keep_runs_days: float = Field(default=30, gt=0)


ConfigSource = Configuration | Mapping[str, Any] | str | os.PathLike[str]
