"""How long `search_documents` takes among 10,000 passages, as a whole `run.call`.

python benchmarks/documents.py
"""

import asyncio
import random
import string
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from statistics import median

import brui
from brui.testing import ScriptedModel

PAGES, SECTIONS, WORDS, QUERIES = 500, 20, 80, 100


async def measure(title, vocabulary_size, folder):
    """Words are drawn by Zipf's law, as in real text, and queries in the same way."""
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(vocabulary_size)]
    weights = list(accumulate(1 / rank for rank in range(1, vocabulary_size + 1)))

    def words(count):
        return " ".join(chance.choices(vocabulary, cum_weights=weights, k=count))

    for page in range(PAGES):
        (folder / f"{page}.md").write_text("".join(f"## {words(3)}\n\n{words(WORDS)}\n\n" for _ in range(SECTIONS)))
    started = time.perf_counter()
    run = brui.Setup({"documents": [folder]}, model=ScriptedModel())
    loading_s, spent = time.perf_counter() - started, []
    for query in [words(chance.randint(1, 12)) for _ in range(QUERIES)]:
        started = time.perf_counter()
        assert (await run.call("search_documents", {"query": query})).actions[0].result
        spent.append((time.perf_counter() - started) * 1000)
    print(f"| {title} | {median(spent):.1f} | {max(spent):.1f} | {loading_s:.1f} |")


if __name__ == "__main__":
    print("| | median ms | slowest ms | s to load |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure("20,000 different words", 20_000, Path(scratch)))
        asyncio.run(measure("50 words, so that most passages match", 50, Path(scratch)))
