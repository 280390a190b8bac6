"""What a conversation stores about a turn, and what it shows of one.

The stored classes are JSON in the store. A new field needs a default, and none may be renamed or removed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self
from uuid import uuid4

from brui.events import ActionState, Message

TurnKind = Literal["typed", "spoken", "answer", "undo"]
TurnStatus = Literal["running", "done", "failed", "interrupted"]


def new_turn_id() -> str:
    return f"turn-{uuid4()}"


@dataclass(frozen=True, slots=True)
class StepView:
    """An action as the user may see it."""

    id: str
    action: str
    label: str
    arguments: dict[str, Any]
    status: str
    """An action's status, or `running`."""
    preview: str | None = None
    reason: str | None = None
    undoable: bool = False
    optional: dict[str, Any] | None = None
    titles: dict[str, str] | None = None
    labels: dict[str, Any] | None = None
    defaults: dict[str, Any] | None = None
    """This and the rest only in a question. As those of the journal's step."""
    schema: dict[str, Any] | None = None
    repeat: bool | None = None

    @classmethod
    def of(cls, state: ActionState, *, is_running: bool = False) -> Self:
        status = "running" if is_running else state.status
        details = (state.preview, state.reason, state.undoable, state.optional or None, state.titles or None)
        return cls(state.id, state.action, state.label, state.arguments, status, *details, state.labels or None)


@dataclass(slots=True)
class Question:
    run_id: str
    id: str | None = None
    delivered: bool = False
    """All of it reached the user, so that a yes can be meant for it."""
    asked_again: bool = False
    is_on_a_card: bool = False
    """A screen has shown it, so that a typed yes can be meant for it, heard or not."""
    prompt: str = ""
    state: str | None = None
    """What a reasoner without a journal needs to go on."""
    ticket: str | None = None
    """Where no journal records the run: of two replicas' answers, the one that redeems this counts."""


class Span(NamedTuple):
    label: str
    start: int
    end: int


@dataclass(slots=True)
class Timing:
    """The moments of one turn: Unix time in milliseconds, or None for what has not happened."""

    confirmed: int
    """When the user's input was complete."""
    speech_end: int | None = None
    first_text: int | None = None
    first_sentence: int | None = None
    first_audio: int | None = None
    first_played: int | None = None
    last_played: int | None = None
    last_text: int | None = None
    actions: list[Span] = field(default_factory=list)


@dataclass(slots=True)
class Turn:
    """What only the conversation knows. The steps and messages of its runs are in the journal."""

    id: str
    """Also that of the run which it starts."""
    kind: TurnKind
    text: str
    reply: str = ""
    status: TurnStatus = "running"
    continues: list[str] = field(default_factory=list)
    """The earlier runs that it was meant to answer or undo."""
    runs: list[str] = field(default_factory=list)
    """The runs that it worked on."""
    heard: str | None = None
    """The part of the reply that reached the user, if it was interrupted."""
    missed_its_peer: bool = False
    """Some of the reply was sent while no peer was there."""
    question: Question | None = None
    timing: Timing | None = None
    size: int = 0
    run_size: int = 0
    steps: dict[str, StepView] = field(default_factory=dict)
    exchanges: dict[str, list[Message]] = field(default_factory=dict)
    """With `steps`, the only record of a reasoner that has no journal. By run id."""
    waterfall: dict[str, Any] | None = None
    """What 0.2 stored in place of `timing`."""
    asked: str = ""
    """The end of the reply, if that puts a question whose steps say the same."""

    def upgrade(self) -> None:
        """0.2 stored a copy of each run's messages, cut to what was heard, in place of `runs` and `heard`."""
        if self.runs or not self.exchanges:
            return
        self.runs = list(self.exchanges)
        if self.status == "interrupted" and self.heard is None:
            last_message = (self.exchanges[self.runs[-1]] or [{}])[-1]
            self.heard = (last_message["content"] or "") if last_message.get("role") == "assistant" else ""


@dataclass(frozen=True, slots=True)
class TurnView:
    """A turn as the user may see it now."""

    id: str
    kind: TurnKind
    text: str
    reply: str
    status: TurnStatus
    steps: list[StepView]
    question: list[StepView] | None
    """While it waits for an answer: the steps that a yes would run."""
    timing: Timing | None
    stored_waterfall: dict[str, Any] | None
    asked: str = ""
    options: Sequence[str] = ()
    """In the last turn: the choices for the question of an Ask, with which its reply ends."""

    @property
    def undoable(self) -> bool:
        return any(step.undoable for step in self.steps)
