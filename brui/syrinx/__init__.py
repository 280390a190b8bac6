"""The Syrinx protocol: `wire.py` reads a client's messages, `encode.py` writes a conversation's events.

It also has a client, and gives the Reasoner's types the names by which Syrinx knows them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from brui.conversation.from_brui import from_brui
from brui.conversation.reasoner import (
    Error,
    Finish,
    Reasoner,
    ReasonerTurn,
    ReasoningPart,
    Resume,
    Suspended,
    TextDelta,
    ToolCall,
    ToolResult,
)
from brui.syrinx.views.agent_state import AgentState, derive_agent_state, is_stalled
from brui.syrinx.views.record import SessionRecord, Timed, TurnRecord, build_session_record
from brui.syrinx.views.timeline import build_session_metrics, build_turn_timeline

if TYPE_CHECKING:
    from brui.conversation.adapters.openai_agents import from_openai_agents
    from brui.conversation.adapters.pydantic_ai import from_pydantic_ai
    from brui.syrinx.client import Client, Disconnected

__all__ = [
    "AgentState",
    "Client",
    "Disconnected",
    "Error",
    "Finish",
    "Reasoner",
    "ReasonerTurn",
    "ReasoningPart",
    "Resume",
    "SessionRecord",
    "Suspended",
    "TextDelta",
    "Timed",
    "ToolCall",
    "ToolResult",
    "TurnRecord",
    "build_session_metrics",
    "build_session_record",
    "build_turn_timeline",
    "derive_agent_state",
    "from_brui",
    "from_openai_agents",
    "from_pydantic_ai",
    "is_stalled",
]

_NEED_AN_EXTRA = {
    "Client": "brui.syrinx.client",
    "Disconnected": "brui.syrinx.client",
    "from_openai_agents": "brui.conversation.adapters.openai_agents",
    "from_pydantic_ai": "brui.conversation.adapters.pydantic_ai",
}


def __getattr__(name: str) -> Any:
    if name in _NEED_AN_EXTRA:
        return getattr(import_module(_NEED_AN_EXTRA[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
