"""What a run reports: its events, in the order in which they arise, and its result."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

Message = dict[str, Any]
"""A chat message in OpenAI's shape."""

RunStatus = Literal["running", "done", "failed", "suspended", "asked", "declined", "cancelled"]
ActionStatus = Literal["pending", "done", "failed", "skipped", "declined", "undone", "unknown"]
ActionEventType = Literal[
    "action_pending",
    "action_start",
    "action_complete",
    "action_error",
    "action_skipped",
    "action_undone",
    "action_undo_error",
]


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens, as far as the model reports them."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    """Those of `prompt_tokens` that the provider read from its cache."""
    model: str | None = field(default=None, compare=False)
    """In a result: the model that was asked, or None if none was."""

    @property
    def total_tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
            self.cached_tokens + other.cached_tokens,
            other.model or self.model,
        )


@dataclass(slots=True)
class ActionState:
    """A copy of one action's state. Changing it has no effect unless it is returned as an approval."""

    id: str
    action: str
    arguments: dict[str, Any]
    status: ActionStatus = "pending"
    result: Any = None
    error: str | None = None
    """For the application only: it may hold an unexpected exception's text."""
    reason: str | None = None
    """Why it is not done, or not undone, in words meant for the user and the model."""
    label: str = ""
    preview: str | None = None
    undoable: bool = False
    """It is done, and `run.undo` would try to reverse it."""
    optional: dict[str, Any] = field(default_factory=dict)
    """In a question: the arguments that may be left out, each with its default, or else "" (a text) or None."""
    titles: dict[str, str] = field(default_factory=dict)
    """What users call its arguments, where the schema says."""
    labels: dict[str, Any] = field(default_factory=dict)
    """If it was asked about: what users call an argument's value, where that is a choice with a title."""


@dataclass(frozen=True, slots=True)
class ExecutionResult:
    status: RunStatus
    content: str
    run_id: str
    error: str | None = None
    """For the application only: it may hold an unexpected exception's text."""
    actions: list[ActionState] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    """The `conversation_history` of the next turn."""
    usage: Usage = field(default_factory=Usage)
    question_id: str | None = None
    """While it is suspended: names the question that `content` asks."""
    options: list[str] = field(default_factory=list)
    """With the status `asked`: the choices for the question that `content` ends with."""
    subject: str | None = None
    text: str = ""
    """The sentence that began the run."""
    started_at: datetime | None = None
    """In UTC. None for a request that was refused before it became a run."""
    success: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "success", self.status == "done")


@dataclass(frozen=True, slots=True)
class RunStarted:
    run_id: str
    type: Literal["run_started"] = "run_started"


@dataclass(frozen=True, slots=True)
class Thinking:
    """A new piece of the model's reasoning."""

    text: str
    type: Literal["thinking"] = "thinking"


@dataclass(frozen=True, slots=True)
class Text:
    """A new piece of the reply."""

    text: str
    type: Literal["text"] = "text"


@dataclass(frozen=True, slots=True)
class Planned:
    """The valid plan of one round. Nothing of it has run."""

    actions: list[ActionState]
    type: Literal["planned"] = "planned"


@dataclass(frozen=True, slots=True)
class ActionEvent:
    """An action was queued, started, or reached the status in `state`.

    Every queued action gets exactly one of `action_complete`, `action_error` and `action_skipped`.
    """

    type: ActionEventType
    state: ActionState


@dataclass(frozen=True, slots=True)
class ActionProgress:
    """What a running action, or its undo, passed to `Context.progress`. It is not journalled."""

    state: ActionState
    done: float
    total: float | None = None
    text: str | None = None
    type: Literal["action_progress"] = "action_progress"


@dataclass(frozen=True, slots=True)
class UnhandledCall:
    """A call needs a function that is not registered, so nothing of its round runs."""

    id: str
    tool: str
    action: str
    arguments: dict[str, Any]
    type: Literal["unhandled_call"] = "unhandled_call"


@dataclass(frozen=True, slots=True)
class RunFinished:
    result: ExecutionResult
    type: Literal["run_finished"] = "run_finished"


Event = RunStarted | Thinking | Text | Planned | ActionEvent | ActionProgress | UnhandledCall | RunFinished
