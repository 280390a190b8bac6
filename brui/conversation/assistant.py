"""What all the conversations with one application share."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from brui.clock import SYSTEM_CLOCK, Clock
from brui.config.phrases import Phrases
from brui.conversation.from_brui import from_brui
from brui.conversation.limits import Share
from brui.conversation.playout import Speak
from brui.conversation.reasoner import Reasoner
from brui.runtime import Runtime
from brui.runtime.journal.storage import Journal
from brui.store import Store


@dataclass(frozen=True, slots=True)
class Assistant:
    reasoner: Reasoner
    journal: Journal | None = None
    """Where the reasoner's runs are recorded."""
    store: Store | None = None
    """Where the turns are kept. Without one, they last as long as their `Conversation` object."""
    clock: Clock = SYSTEM_CLOCK
    speak: Speak | None = None
    idle_s: float = math.inf
    """How long the reasoner may give nothing."""
    delayed_cue_ms: int = 2000
    share_of: Callable[[str | None], Share | None] = lambda subject: None
    """Gives a subject's share of a server, if it has limits of its own."""

    @classmethod
    def of(cls, run: Runtime) -> Self:
        return cls(from_brui(run), run.journal, run.journal.store, run.clock)

    @property
    def phrases(self) -> Phrases | None:
        """None if the reasoner's questions do not ask for a yes."""
        return getattr(self.reasoner, "phrases", None)
