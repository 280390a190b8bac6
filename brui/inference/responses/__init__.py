"""OpenAI's Responses API. `dialect.py` writes a request, and `reader.py` reads its answer."""
