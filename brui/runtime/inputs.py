"""What a caller passes beside the sentence, and what a function can ask for."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any, Literal, SupportsFloat, TypeVar
from zoneinfo import ZoneInfo

from pydantic.alias_generators import to_camel
from pydantic_core import PydanticSerializationError, to_json

from brui.config import CallerTool
from brui.errors import ConfigError, UsageError, suggest
from brui.events import ActionState, UnhandledCall
from brui.pause import Pause
from brui.values import cut, valid_text

MAX_ID_CHARS = 256
MAX_CALLER_TOOLS = 128
MAX_PROGRESS_CHARS = 500
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{1,8}){0,8}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class Metadata:
    interaction_mode: Literal["Act", "Info"] = "Act"
    conversation_history: Sequence[Any] = ()
    """Messages, as mappings or as an SDK's objects."""
    context: Any = None
    """Any JSON. The model sees it as data."""
    run_id: str | None = None
    """An idempotency key: no action of a run is started again under the same one."""
    subject: str | None = None
    """The user. A run is visible to its subject only."""
    deps: Any = field(default=None, repr=False)
    """For functions only: never stored, and never shown to the model."""
    client_tools: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """This caller's handlers for actions of `type: client`."""
    tools: Sequence[CallerTool | Mapping[str, Any]] = ()
    """The caller's own tools, which its `client_tools` run."""
    instructions: str | None = None
    """Trusted text for the model, after the configuration's."""
    locale: str | None = None
    """A BCP 47 tag, such as `de-CH`."""
    time_zone: str | None = None
    """An IANA name, such as `Europe/Zurich`."""

    def __post_init__(self) -> None:
        if self.interaction_mode not in ("Act", "Info"):
            raise UsageError(f"interaction_mode should be 'Act' or 'Info', not {self.interaction_mode!r}.")
        if self.run_id is not None:
            check_id("run_id", self.run_id)
        if self.subject is not None:
            check_id("subject", self.subject)
        if not isinstance(self.instructions, str | None):
            raise UsageError(f"instructions should be a string, not {type(self.instructions).__name__}.")
        if self.locale is not None:
            object.__setattr__(self, "locale", read_locale(self.locale))
        if self.time_zone is not None:
            read_time_zone(self.time_zone)
        if self.tools != ():
            object.__setattr__(self, "tools", read_caller_tools(self.tools))


def read_caller_tools(given: object) -> tuple[CallerTool, ...]:
    if not isinstance(given, list | tuple):
        raise UsageError("tools should be a list of mappings, each with a name, a description and parameters.")
    if len(given) > MAX_CALLER_TOOLS:
        raise UsageError(f"tools has {len(given):,} entries, and the limit is {MAX_CALLER_TOOLS}.")
    tools: dict[str, CallerTool] = {}
    for number, each in enumerate(given):
        try:
            tool = each if isinstance(each, CallerTool) else CallerTool.parse(each)
        except ConfigError as error:
            raise UsageError(f"tools[{number}]: {cut(error.problems[0], 300)}") from None
        if tool.name in tools:
            raise UsageError(f"tools[{number}]: the name {tool.name!r} is given twice. Rename one.")
        tools[tool.name] = tool
    return tuple(tools.values())


def read_locale(tag: object) -> str:
    """With hyphens, and its language in lower case. Many frameworks write `de_CH`."""
    if not (isinstance(tag, str) and _LANGUAGE_TAG.fullmatch(tag)):
        raise UsageError(f"locale should be a language tag such as 'de' or 'pt-BR', not {cut(repr(tag), 60)}.")
    language, *rest = tag.replace("_", "-").split("-")
    return "-".join([language.lower(), *rest])


def read_time_zone(name: object) -> str:
    check_id("time_zone", name)
    try:
        return ZoneInfo(str(name)).key
    except KeyError, ValueError, OSError:
        raise UsageError(
            f"time_zone should be an IANA name such as 'Europe/Oslo' or 'UTC', not {cut(repr(name), 60)}."
        ) from None


def check_sentence(text: object) -> None:
    if not isinstance(text, str):
        raise UsageError(f"The sentence should be a string, not {type(text).__name__}.")


def check_id(name: str, value: object) -> None:
    if not (isinstance(value, str) and 0 < len(value) <= MAX_ID_CHARS and value.isprintable()):
        raise UsageError(f"{name} should be a string of 1 to {MAX_ID_CHARS} printable characters.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Events:
    """Callbacks, plain or async."""

    on_thinking: Callable[[str], Any] | None = None
    on_content_stream: Callable[[str], Any] | None = None
    on_tool_calls_known: Callable[[list[ActionState]], Any] | None = None
    on_confirm_actions: Callable[[list[ActionState]], Any] | None = None
    on_action_pending: Callable[[ActionState], Any] | None = None
    on_action_start: Callable[[ActionState], Any] | None = None
    on_action_progress: Callable[[ActionState, float, float | None, str | None], Any] | None = None
    on_action_complete: Callable[[ActionState, Any], Any] | None = None
    on_action_error: Callable[[ActionState, str], Any] | None = None
    on_unhandled_call: Callable[[UnhandledCall], Any] | None = None

    def __post_init__(self) -> None:
        for name in _SPELLINGS[Events].values():
            if not ((callback := getattr(self, name)) is None or callable(callback)):
                raise UsageError(f"{name} should be a function.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """A function gets this through a parameter annotated `brui.Context`."""

    run_id: str
    action_id: str
    """Unique, and the same for an action's preview and undo: a good idempotency key for other services."""
    subject: str | None = None
    deps: Any = field(default=None, repr=False)
    locale: str | None = None
    time_zone: str | None = None
    results: Mapping[str, Any] = field(default_factory=dict)
    """The latest result of each action that this run has done, by the action's name."""
    result: Any = None
    """In an undo, the result of the action that it reverses."""
    on_progress: Callable[[float, float | None, str | None], None] | None = field(default=None, repr=False)
    """Where `progress` goes. A test of a function can pass its own."""
    pause: Pause | None = field(default=None, repr=False)
    """For a tool of an MCP server: the question that this call has asked, with the user's answer."""

    def progress(self, done: float, total: float | None = None, text: str | None = None) -> None:
        """Tells the user how far the action has come. It may be called from any thread, and never waits."""
        report = (
            _amount("done", done),
            None if total is None else _amount("total", total),
            None if text is None else valid_text(str(text)[:MAX_PROGRESS_CHARS]),
        )
        if self.on_progress:
            self.on_progress(*report)


def _amount(name: str, value: object) -> float:
    if not (isinstance(value, SupportsFloat) and math.isfinite(value)):
        raise UsageError(f"progress needs a number as `{name}`, as in context.progress(3, 10, 'Copying').")
    return int(value) if isinstance(value, Integral) else float(value)


def context_json(metadata: Metadata) -> str | None:
    context = metadata.context
    try:
        encoded = to_json(valid_text(context) if isinstance(context, str) else context, inf_nan_mode="null")
    except PydanticSerializationError as error:
        raise UsageError(f"context should hold JSON only; pass other objects as deps. {error}.") from None
    return None if encoded in (b"null", b'""', b"[]", b"{}") else encoded.decode()


MetadataLike = Metadata | Mapping[str, Any] | None
EventsLike = Events | Mapping[str, Any] | None
Options = TypeVar("Options", Metadata, Events)


def read_options[Options: (Metadata, Events)](
    kind: type[Options], given: Options | Mapping[str, Any] | None
) -> Options:
    if isinstance(given, kind):
        return given
    what = kind.__name__.lower()
    if not isinstance(given, Mapping | None):
        raise UsageError(f"{what} should be a mapping or a brui.{kind.__name__}, not {type(given).__name__}.")
    spellings = _SPELLINGS[kind]
    values: dict[str, Any] = {}
    for key, value in (given or {}).items():
        if key not in spellings:
            raise UsageError(f"{what} has the unknown key {key!r}. {suggest(key, spellings)}")
        if spellings[key] in values:
            raise UsageError(f"{what} gives {spellings[key]} twice. Keep one spelling.")
        if value is not None:
            values[spellings[key]] = value
    return kind(**values)


_SPELLINGS = {
    kind: {spelling: each.name for each in fields(kind) for spelling in (each.name, to_camel(each.name))}
    for kind in (Metadata, Events)
}
