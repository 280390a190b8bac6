"""A call that has begun elsewhere, and waits there for the user. MCP calls this elicitation."""

from dataclasses import dataclass, field
from typing import Any

from brui.errors import ActionError


@dataclass(frozen=True, slots=True)
class Pause:
    """It is stored with its step, and comes back to the function with the user's answer."""

    question: str
    state: dict[str, Any]
    """What the function needs to go on with that same call."""
    fields: dict[str, Any] = field(default_factory=dict)
    """The values that an answer may give, each with what a form shows at first."""
    wanted: str | None = None
    """The field that the question is about, unless a yes answers it."""
    options: list[str] = field(default_factory=list)
    answers: dict[str, Any] = field(default_factory=dict)
    is_accepted: bool = False


class Paused(ActionError):
    """Makes the run ask. Where it cannot, as in an undo, this is a failure."""

    def __init__(self, pause: Pause) -> None:
        super().__init__(pause.question)
        self.pause = pause
