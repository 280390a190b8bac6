"""What a conversation asks of its user's share of a server. The limits themselves are the server's."""

import math
from typing import Protocol

from brui.conversation.events import TurnRefused


class OverLimit(TurnRefused):
    def __init__(self, text: str, limit: str, retry_after_s: float) -> None:
        """`text` is a sentence without its full stop, and `limit` the setting's place in config.yaml."""
        self.limit = limit
        self.retry_after_s = max(1, math.ceil(retry_after_s))
        super().__init__(f"{text} ({limit}). Try again in {_in_words(self.retry_after_s)}.")


def _in_words(seconds: int) -> str:
    for unit, size_s in (("hours", 3600), ("minutes", 60), ("seconds", 1)):
        if seconds >= 2 * size_s:
            return f"{math.ceil(seconds / size_s)} {unit}"
    return "a second"


class Share(Protocol):
    """One user's, across all their conversations."""

    @property
    def max_waiting(self) -> int:
        """How many of their conversations may wait for a peer."""

    @property
    def may_ask(self) -> bool:
        """There is room for another open question, as far as is known."""

    def check_turn(self, *, is_an_answer: bool = False) -> None:
        """Raises OverLimit if no turn may begin. An answer finishes a request whose tokens are spent already."""

    def count_turn(self) -> None: ...

    async def check_tokens(self) -> None:
        """Raises OverLimit if the day's tokens are used up, here or on other replicas."""

    def spend_tokens(self, tokens: int) -> None: ...

    async def tokens_saved(self) -> None:
        """Returns once other replicas can see what was spent here."""

    async def open_question(self, run_id: str) -> None:
        """Raises OverLimit if there is no room for it."""

    def close_question(self, run_id: str) -> None: ...
