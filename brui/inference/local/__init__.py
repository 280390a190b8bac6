"""The embedded model. It writes calls under a grammar; brui checks their values and says when it doubts them."""

from brui.inference.local.model import LocalModel
from brui.inference.local.names import DEFAULT_MODEL

__all__ = ["DEFAULT_MODEL", "LocalModel"]
