"""What a conversation tells the other end, and what it needs from there. Each protocol encodes these events."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from brui.conversation.turns import StepView, Timing, TurnKind, TurnView
from brui.errors import UsageError
from brui.events import Event
from brui.runtime import Metadata


@dataclass(frozen=True, slots=True)
class Joined:
    """The first event for a peer that has joined."""

    turns: list[TurnView]
    results: dict[str, Any]
    """What their steps returned, as JSON, by the step's id."""


@dataclass(frozen=True, slots=True)
class UserStartedSpeaking:
    turn_id: str


@dataclass(frozen=True, slots=True)
class UserPaused:
    turn_id: str
    words_so_far: str


@dataclass(frozen=True, slots=True)
class UserStoppedSpeaking:
    turn_id: str


@dataclass(frozen=True, slots=True)
class TurnBegan:
    """The user's input is complete. A card's answer and an undo have no text."""

    turn_id: str
    text: str


@dataclass(frozen=True, slots=True)
class FromRun:
    """An event of `brui.events`. The `Text` ones add up to the turn's reply.

    An `ActionState` and a result may hold an exception's text, which is not for the user.
    """

    turn_id: str
    event: Event


@dataclass(frozen=True, slots=True)
class TurnChanged:
    turn: TurnView


@dataclass(frozen=True, slots=True)
class StepChanged:
    turn_id: str
    """The turn that planned it, which during an answer or an undo is an earlier one."""
    step: StepView
    result: Any = None
    """As JSON, at the moment it is done."""


@dataclass(frozen=True, slots=True)
class CueStarted:
    """The user is waiting for an action. Exactly one CueEnded follows."""

    turn_id: str
    action_id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True, slots=True)
class CueDelayed:
    turn_id: str
    action_id: str
    name: str
    after_ms: int


@dataclass(frozen=True, slots=True)
class CueEnded:
    turn_id: str
    action_id: str
    name: str
    failed: bool
    result: str | None = None
    """None if the turn ended before the action."""


@dataclass(frozen=True, slots=True)
class TextEnded:
    """The turn's actions are over and saved. Its speech may go on."""

    turn_id: str


@dataclass(frozen=True, slots=True)
class AudioFrame:
    turn_id: str
    sequence: int
    rate: int
    pcm: bytes
    """Mono, signed 16-bit little-endian."""


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """A turn ends with this or with TurnInterrupted. So does speech that led to no turn."""

    turn_id: str
    had_audio: bool = False


@dataclass(frozen=True, slots=True)
class TurnMeasured:
    turn_id: str
    timing: Timing


@dataclass(frozen=True, slots=True)
class TurnInterrupted:
    """Audio of this turn that is still queued should be dropped."""

    turn_id: str
    heard: str


@dataclass(frozen=True, slots=True)
class Failure:
    turn_id: str | None
    stage: Literal["hearing", "thinking", "speaking", "turn"]
    text: str
    """For the user."""
    cause: Exception | None = None
    """For the application only."""


ConversationEvent = (
    Joined
    | UserStartedSpeaking
    | UserPaused
    | UserStoppedSpeaking
    | TurnBegan
    | FromRun
    | TurnChanged
    | StepChanged
    | CueStarted
    | CueDelayed
    | CueEnded
    | TextEnded
    | AudioFrame
    | TurnEnded
    | TurnMeasured
    | TurnInterrupted
    | Failure
)


class TurnRefused(UsageError):
    """No turn began. The text is for the user, and the conversation goes on."""


class Peer(Protocol):
    """The other end: a socket, a terminal, or the caller of `say`."""

    @property
    def shows_cards(self) -> bool:
        """Whether it shows a turn's question as soon as it is told of it."""

    def send(self, event: ConversationEvent) -> bool:
        """Never waits. False if the event cannot reach the user."""

    def metadata(self) -> Metadata:
        """For a turn that begins now. Raises TurnRefused if none may."""

    async def authorise(self, metadata: Metadata) -> Metadata:
        """Just before a turn acts: the metadata with what the user may do now. Raises if they may do nothing."""

    def wants_audio(self, kind: TurnKind) -> bool: ...


class RemotePeer(Peer, Protocol):
    """One that may lose its connection, and come back through another process."""

    id: str
    resume_window_ms: int
    """How long the conversation waits for it."""

    @property
    def grant_id(self) -> str | None:
        """Names the token that it came with."""

    def displace(self) -> None:
        """Another peer has taken the conversation."""

    def dismiss(self) -> None:
        """The conversation was ended."""
