"""The seam between a conversation and whatever answers in it."""

import asyncio
from collections.abc import AsyncIterable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from brui.events import ActionEvent, ActionState, Event, Message, Text
from brui.runtime import Metadata
from brui.runtime.journal.storage import Journal
from brui.values import as_text, cut, json_form


@dataclass(frozen=True, slots=True)
class Resume:
    run_id: str
    data: Any
    """The user's words; False if the question had not reached them; or an approval from a card."""
    question_id: str | None = None
    state: str | None = None


class Preparation(Protocol):
    """While an optional attribute `has_output` is false, the speaker is given a little longer to go on."""

    def discard(self) -> None:
        """Stops the work. It is also called once a turn has used it."""


@dataclass(frozen=True, slots=True)
class ReasonerTurn:
    user_text: str
    messages: Sequence[Message] = ()
    """The history, which the conversation owns."""
    signal: asyncio.Event = field(default_factory=asyncio.Event)
    """Set on barge-in, or when a later turn supersedes this one."""
    resume: Resume | None = None
    metadata: Metadata = field(default_factory=Metadata)
    """Who is asking, and from where. Its `run_id` is the turn's id."""
    prepared: Any = None
    """What `prepare` returned for the same text, history and context."""
    undo: str | None = None
    """The id of a run to reverse, in place of a request."""
    recorded_in: Callable[[Journal], None] | None = None
    """`from_brui` names its journal here, so that the conversation also finds the runs of a reasoner that wraps it."""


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
    state: str | None = None
    """Stored with the question and given back in the Resume, on whichever replica that is. No client sees it."""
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


LastPart = Suspended | Error | Finish
ReasoningPart = TextDelta | ToolCall | ToolResult | LastPart


class Reasoner(Protocol):
    """It keeps nothing between turns. Two more members are optional:

    `phrases`, a `Phrases`, says that its questions ask for a yes, and which words give one.
    `prepare(turn) -> Preparation` starts on a turn that may never be confirmed, and must have no side effects.
    """

    def stream(self, turn: ReasonerTurn) -> AsyncIterable[ReasoningPart]:
        """Yields each part the moment it arises, and last a Finish, a Suspended or an Error."""


class PartLifter:
    """Turns one answer's parts into the events of a run, which is all that a conversation listens to."""

    def __init__(self) -> None:
        self._started: dict[str, ActionState] = {}

    def lift(self, part: TextDelta | ToolCall | ToolResult) -> Event | None:
        match part:
            case TextDelta(text):
                return Text(text)
            case ToolCall(tool_id, name, arguments):
                self._started[tool_id] = ActionState(tool_id, name, json_form(arguments), label=name)
                return ActionEvent("action_start", self._started[tool_id])
            case ToolResult(tool_id, _, result, failed):
                if tool_id not in self._started:
                    return None
                ended = replace(self._started[tool_id], status="failed" if failed else "done", result=result)
                return ActionEvent("action_error" if failed else "action_complete", ended)
        raise TypeError(f"A reasoner should yield parts such as TextDelta, not {type(part).__name__}.")


def result_text(state: ActionState, max_chars: int | None) -> str:
    """What a client may see of how an action ended."""
    if state.status != "done":
        return state.reason or (state.result if isinstance(state.result, str) else state.status)
    text = "Done." if state.result is None else as_text(json_form(state.result))
    return cut(text, max_chars) if max_chars else text
