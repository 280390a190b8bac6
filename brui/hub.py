"""Settings for Hugging Face's client, which fetches the language, speech and voice models."""

import os

_MAX_TIMEOUT_S = 24 * 3600


def prepare_hub() -> None:
    """Call it before the client's first request."""
    # Unless told otherwise, the client describes the machine in its requests.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import constants

    # A huge value is how people say "never", but beyond 24 days it overflows the system's wait for a connection.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _MAX_TIMEOUT_S)
