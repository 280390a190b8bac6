"""The Chat Completions dialect. `dialect.py` writes a request, and `../assembler.py` reads its answer."""
