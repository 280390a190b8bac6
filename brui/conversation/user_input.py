"""What a user said, typed or pressed, as it begins a turn."""

from dataclasses import dataclass, field
from typing import Any

from brui.conversation.reasoner import Resume
from brui.conversation.turns import Question, TurnKind, new_turn_id


@dataclass(frozen=True, slots=True)
class UserInput:
    kind: TurnKind
    text: str = ""
    turn_id: str = field(default_factory=new_turn_id)
    known_question: Question | None = None
    """The one that had been delivered when the user began. A yes counts for no other."""
    speech_end_ms: int | None = None
    approval: Any = None
    undo: str | None = None
    is_early: bool = False
    """It was held back while an earlier turn ran, so a yes in it is for nothing that came since."""
    logs_failure: bool = True
    """False where the caller is handed the result, and its error with it."""

    def as_answer_to(self, question: Question) -> Resume:
        answer = self.approval if self.kind == "answer" else self.text
        return Resume(
            question.run_id, answer if self.known_question is question else False, question.id, question.state
        )
