"""Anthropic's Messages API. `dialect.py` writes a request, and `reader.py` reads its answer."""
