"""What a conversation remembers: its turns, their steps, and the history that follows from them. No I/O."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self
from uuid import uuid4

from pydantic_core import to_json

from brui.events import ActionState, Message
from brui.syrinx.wire import Json

MAX_TURNS = 100
MAX_BYTES = 2 * 2**20
HISTORY_RUNS = 24

Kind = Literal["typed", "spoken", "answer", "undo"]


def new_turn_id() -> str:
    return f"turn-{uuid4()}"


@dataclass(frozen=True, slots=True)
class Step:
    """An action as the user may see it."""

    id: str
    action: str
    label: str
    arguments: dict[str, Any]
    status: str
    preview: str | None = None
    reason: str | None = None
    undoable: bool = False
    optional: dict[str, Any] | None = None

    @classmethod
    def of(cls, state: ActionState, status: str | None = None) -> Self:
        shown = (state.preview, state.reason, state.undoable, state.optional or None)
        return cls(state.id, state.action, state.label, state.arguments, status or state.status, *shown)

    def view(self) -> Json:
        names = ("id", "action", "label", "arguments", "status", "preview", "reason", "optional")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(slots=True)
class Question:
    run_id: str
    id: str | None = None
    delivered: bool = False
    """All of it reached the user, so that a yes can be meant for it."""
    asked_again: bool = False


@dataclass(slots=True)
class Turn:
    """The stored format. Add fields with defaults; never rename or remove one."""

    id: str
    kind: Kind
    text: str
    reply: str = ""
    status: Literal["running", "done", "failed", "interrupted"] = "running"
    steps: dict[str, Step] = field(default_factory=dict)
    """Of the run that this turn began, which has the turn's id."""
    exchanges: dict[str, list[Message]] = field(default_factory=dict)
    """The messages of each run that it worked on. They replace what an earlier turn has for that run."""
    continues: list[str] = field(default_factory=list)
    """The earlier runs that it answers or undoes."""
    question: Question | None = None
    waterfall: Json | None = None
    size: int = 0

    @property
    def undoable(self) -> bool:
        return any(step.undoable for step in self.steps.values())

    def keep_only(self, heard: str) -> None:
        """Shrinks the assistant's words to those that were heard. Calls and their results stay."""
        for messages in self.exchanges.values():
            messages[:] = [
                {**each, "content": None} if each["role"] == "assistant" else each
                for each in messages
                if each["role"] != "assistant" or each.get("tool_calls")
            ]
        if heard.strip() and self.exchanges:
            next(reversed(self.exchanges.values())).append({"role": "assistant", "content": heard.strip()})


class Turns:
    def __init__(self) -> None:
        self.by_id: dict[str, Turn] = {}
        self.changed: dict[str, Turn] = {}
        """Since they were last saved."""

    def add(self, turn: Turn) -> None:
        """Past either bound, the oldest turns are dropped."""
        self.by_id[turn.id] = turn
        size = sum(each.size for each in self.by_id.values())
        for oldest in list(self.by_id.values())[:-2]:
            if len(self.by_id) <= MAX_TURNS and size <= MAX_BYTES:
                break
            size -= self.by_id.pop(oldest.id).size

    def change(self, turn: Turn) -> None:
        turn.size = len(to_json(turn, fallback=str))
        self.changed[turn.id] = turn

    def before(self, turn: Turn | None = None) -> Turn | None:
        """The turn before this one; without one, the last."""
        earlier = None
        for each in self.by_id.values():
            if each is turn:
                break
            earlier = each
        return earlier

    def history(self) -> list[Message]:
        runs: dict[str, list[Message]] = {}
        for turn in self.by_id.values():
            runs |= turn.exchanges
        return [message for messages in list(runs.values())[-HISTORY_RUNS:] for message in messages]

    def view(self, turn: Turn) -> Json:
        view = {name: getattr(turn, name) for name in ("id", "kind", "text", "reply", "status", "undoable")}
        view["steps"] = [step.view() for step in turn.steps.values()]
        if turn.question and turn is self.before():
            steps = self.by_id.get(turn.question.run_id, turn).steps.values()
            view["question"] = {"steps": [step.view() for step in steps if step.status == "pending"]}
        if turn.waterfall:
            view["waterfall"] = turn.waterfall
        return view
