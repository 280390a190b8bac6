"""Maps a model's tool calls, through decisions, to the application's actions. Start at `run/loop.py`."""

from brui.runtime.api import Runtime, Setup
from brui.runtime.inputs import Context, Events, Metadata
from brui.runtime.run.ask import Prepared
from brui.runtime.run.confirm import Approval
from brui.runtime.setup.decorator import action

__all__ = ["Approval", "Context", "Events", "Metadata", "Prepared", "Runtime", "Setup", "action"]
