"""The `conversations` section of config.yaml."""

from typing import Annotated

from pydantic import Field

from brui.config_file import Settings

_MINUTE_MS = 60_000
Positive = Annotated[int, Field(gt=0, le=2**40)]


class ConversationSettings(Settings):
    resume_window_ms: Positive = 15_000
    extended_resume_window_ms: Positive = 30 * _MINUTE_MS
    """For clients of the extension: a page may be left for a while."""
    grant_lifetime_ms: Positive = 5 * _MINUTE_MS
    max_socket_age_ms: Positive = 30 * _MINUTE_MS
    start_timeout_ms: Positive = 15_000
    reasoner_timeout_ms: Positive = 2 * _MINUTE_MS
    """Between two parts of a reply. The longest action's own time-out is added."""
    delayed_cue_ms: Positive = 2000
    max_sockets: Positive = 2048
    max_message_bytes: Annotated[Positive, Field(le=16 * 2**20)] = 2 * 2**20
    """uvicorn itself refuses more than 16 MiB."""
    max_unread_bytes: Positive = 8 * 2**20
