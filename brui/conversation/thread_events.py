"""What one request to a thread holds, and what its response is made of. Each HTTP protocol translates these."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from brui.errors import UsageError
from brui.events import ActionProgress, ActionState, ExecutionResult, Text, Thinking

MAX_READ_PARTS = 1000
"""Of the history that a client sends."""
MAX_PARSED_CHARS = 100_000
ONLY_TEXT = "The assistant reads only text. Send the message without its files."


class Sentence(NamedTuple):
    message_id: str
    text: str
    is_last: bool
    """Otherwise something follows it in the client's history, and it is no new request."""


class Answer(NamedTuple):
    approval_id: str
    is_approved: bool
    arguments: dict[str, Any] | None = None
    """An edit, which replaces all of them."""

    @property
    def question_id(self) -> str:
        return self.approval_id.partition(":")[0]

    @property
    def action_id(self) -> str:
        return self.approval_id.partition(":")[2]


def approval_id(question_id: str, action_id: str) -> str:
    """It names the question too, since one action is asked about again when its preview changes."""
    return f"{question_id}:{action_id}"


class ClientResult(NamedTuple):
    value: Any = None
    error: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ThreadRequest:
    """All that is taken from a client. The rest of the history that it sends may be forged."""

    thread_id: str
    sentence: Sentence | None = None
    answers: Sequence[Answer] = ()
    results: Mapping[str, ClientResult] = field(default_factory=dict)
    """By call id."""
    preferences: Mapping[str, Any] = field(default_factory=dict)
    """The metadata that a client may set."""
    handlers: Collection[str] = ()
    """The names of what the client can run."""
    tools: Sequence[Mapping[str, Any]] = ()
    """The client's own tools, as metadata `tools` takes them."""
    must_answer: bool = False
    """While a question is open, a new sentence is refused. Otherwise it settles the question, as on a socket."""


def preferences(given: Any, context: Any) -> dict[str, Any]:
    """From an object whose keys are those of `brui_options`."""
    names = {"mode": "interaction_mode", "locale": "locale", "timeZone": "time_zone"}
    found = {name: given.get(key) for key, name in names.items()} if isinstance(given, dict) else {}
    return {name: value for name, value in found.items() if value is not None} | {"context": context}


class BadRequest(UsageError):
    """It does not follow its protocol. The text is for the client's developer."""


@dataclass(frozen=True, slots=True)
class ToolLeftOut:
    why: str
    """For the client's developer."""


@dataclass(frozen=True, slots=True)
class Called:
    """The server has started an action, or reports one that it ran for an earlier delivery of this request."""

    state: ActionState


@dataclass(frozen=True, slots=True)
class Settled:
    """Follows `Called`, or the client's answer to a question about this action."""

    state: ActionState
    text: str
    """Its result, or why it has none."""


@dataclass(frozen=True, slots=True)
class ClientCall:
    """The client is to run this, and to send its result in a further request."""

    id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True, slots=True)
class WaitsForClient:
    calls: list[ClientCall]


@dataclass(frozen=True, slots=True)
class Approval:
    id: str
    state: ActionState
    runs_in_client: bool


@dataclass(frozen=True, slots=True)
class WaitsForAnswers:
    question: str
    approvals: list[Approval]


@dataclass(frozen=True, slots=True)
class Finished:
    result: ExecutionResult | None
    """None if there was nothing to do. Its `error` is not for the client."""


@dataclass(frozen=True, slots=True)
class Failed:
    text: str
    code: Literal["refused", "failed"]


LastEvent = WaitsForClient | WaitsForAnswers | Finished | Failed
ThreadEvent = Text | Thinking | ActionProgress | ToolLeftOut | Called | Settled | LastEvent
