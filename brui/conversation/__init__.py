"""Turns, yes and no, interruption, hearing, speaking and resuming. It knows no wire format.

Start at `conversation.py`. A protocol calls `turn_taking.py`, and encodes `events.py`.
"""

from brui.conversation.assistant import Assistant
from brui.conversation.conversation import Conversation

__all__ = ["Assistant", "Conversation"]
