"""The seam between a conversation and whatever answers in it."""

import asyncio
from collections.abc import AsyncIterable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from brui.events import Event, Message
from brui.runtime import Metadata


@dataclass(frozen=True, slots=True)
class Resume:
    run_id: str
    data: Any
    """The user's words; False if the question had not reached them; or an approval from a card."""
    question_id: str | None = None


class Preparation(Protocol):
    """While an optional attribute `has_output` is false, the speaker is given a little longer to go on."""

    def discard(self) -> None:
        """Stops the work. It is also called once a turn has used it."""


@dataclass(frozen=True, slots=True)
class ReasonerTurn:
    user_text: str
    messages: Sequence[Message] = ()
    """The history, which the bridge owns."""
    signal: asyncio.Event = field(default_factory=asyncio.Event)
    """Set on barge-in, or when a later turn supersedes this one."""
    resume: Resume | None = None
    metadata: Metadata = field(default_factory=Metadata)
    """Who is asking, and from where. Its `run_id` is the turn's id."""
    prepared: Any = None
    """What `prepare` returned for the same text, history and context."""
    undo: str | None = None
    """The id of a run to reverse, in place of a request."""
    on_event: Callable[[Event], None] | None = None
    """A reasoner on brui's runtime hands its events over here. They give the bridge exact steps and history."""


@dataclass(frozen=True, slots=True)
class TextDelta:
    text: str
    type: Literal["text-delta"] = "text-delta"


@dataclass(frozen=True, slots=True)
class ToolCall:
    """The reasoner has started a tool."""

    tool_id: str
    tool_name: str
    args: dict[str, Any]
    type: Literal["tool-call"] = "tool-call"


@dataclass(frozen=True, slots=True)
class ToolResult:
    tool_id: str
    tool_name: str
    result: str
    failed: bool = False
    type: Literal["tool-result"] = "tool-result"


@dataclass(frozen=True, slots=True)
class Suspended:
    """Ends the turn with a question, which the next turn answers."""

    run_id: str
    prompt: str | None = None
    """Said, unless the turn's text already ends with it."""
    payload: Any = None
    tool_id: str | None = None
    question_id: str | None = None
    """Comes back in the Resume, so that an answer cannot count for a later question of the same run."""
    type: Literal["suspended"] = "suspended"


@dataclass(frozen=True, slots=True)
class Error:
    cause: Exception
    """For the log. The user never sees it."""
    recoverable: bool = False
    type: Literal["error"] = "error"


@dataclass(frozen=True, slots=True)
class Finish:
    reason: Literal["stop", "tool", "length"] = "stop"
    text: str = ""
    type: Literal["finish"] = "finish"


Ending = Suspended | Error | Finish
ReasoningPart = TextDelta | ToolCall | ToolResult | Ending


class Reasoner(Protocol):
    """It keeps nothing between turns. Three more members are optional:

    `phrases`, a `Phrases`, says that its questions ask for a yes, and which words give one.
    `prepare(turn) -> Preparation` starts on a turn that may never be confirmed, and must have no side effects.
    `async recover(run_id, metadata) -> ExecutionResult | None` says how a run in another process ended.
    """

    def stream(self, turn: ReasonerTurn) -> AsyncIterable[ReasoningPart]:
        """Yields each part the moment it arises, and last a Finish, a Suspended or an Error."""
