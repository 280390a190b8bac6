"""Small tools that the tests of several packages share."""

import os

import pytest


def require(present, reason):
    """Skips a test whose program or model is missing. CI has to have them all."""
    if not present:
        if os.environ.get("CI"):
            pytest.fail(f"CI must provide this: {reason}")
        pytest.skip(reason)
