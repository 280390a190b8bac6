"""The embedded model: llama.cpp in this process, with a decoder that acts only on what was said."""

from brui.inference.local.model import DEFAULT_MODEL, LocalModel

__all__ = ["DEFAULT_MODEL", "LocalModel"]
