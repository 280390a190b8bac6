"""Maps a model's tool calls, through decisions, to the application's actions. Start at `loop.py`."""

from brui.runtime.api import Runtime, Setup
from brui.runtime.approval import Approval
from brui.runtime.asking import Prepared
from brui.runtime.options import Context, Events, Metadata
from brui.runtime.setup.typed import action

__all__ = ["Approval", "Context", "Events", "Metadata", "Prepared", "Runtime", "Setup", "action"]
