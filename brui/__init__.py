"""Operate an application by text or voice: the right actions run, once, and the reply says what happened."""

from typing import TYPE_CHECKING, Any

from brui.config import Configuration
from brui.errors import (
    ActionError,
    Ask,
    BruiError,
    ConfigError,
    MissingExtraError,
    ModelError,
    OutcomeUnknown,
    Retry,
    StoreError,
    UsageError,
)
from brui.events import ActionState, ExecutionResult
from brui.inference.openai_client import OpenAIModel
from brui.providers import create_provider, has_provider, list_providers, register_provider
from brui.runtime import Context, Events, Metadata, Runtime, Setup, action

if TYPE_CHECKING:
    from brui.conversation import Conversation
    from brui.sources.openapi import openapi

__all__ = [
    "ActionError",
    "ActionState",
    "Ask",
    "BruiError",
    "ConfigError",
    "Configuration",
    "Context",
    "Conversation",
    "Events",
    "ExecutionResult",
    "Metadata",
    "MissingExtraError",
    "ModelError",
    "OpenAIModel",
    "OutcomeUnknown",
    "Retry",
    "Runtime",
    "Setup",
    "StoreError",
    "UsageError",
    "action",
    "create_provider",
    "has_provider",
    "list_providers",
    "openapi",
    "register_provider",
]


def __getattr__(name: str) -> Any:
    if name == "Conversation":  # a program that takes single turns starts sooner without it
        from brui.conversation import Conversation

        return Conversation
    if name == "openapi":
        from brui.sources.openapi import openapi

        return openapi
    # Speech is an extra, and `import brui` loads none.
    if name == "start_transcribe":
        from brui.speech import start_transcribe

        return start_transcribe
    raise AttributeError(f"module 'brui' has no attribute {name!r}")
