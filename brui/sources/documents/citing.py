"""Which of the pages that were found an answer rests on. No I/O."""

from collections.abc import Iterable, Mapping
from typing import Any

from brui.sources.documents.words import telling_words

_MIN_SHARE_OF_THE_BEST = 0.6


def titles_behind(answer: str, results: Iterable[Any]) -> list[str]:
    """Those that share the most words with it, and that it does not name itself. `results` are the searches'."""
    found = [each for result in results if isinstance(result, list) for each in result if _is_a_passage(each)]
    if not found:
        return []
    words = set(telling_words(answer))
    shared = [len(words.intersection(telling_words(each["text"]))) for each in found]
    best = max(shared)
    # An answer in another language than the pages shares none.
    used = [each for each, count in zip(found, shared, strict=True) if count >= _MIN_SHARE_OF_THE_BEST * best]
    unnamed = (each for each in (used if best else found[:1]) if not (each.get("source") and each["source"] in answer))
    return list(dict.fromkeys(each["title"] for each in unnamed))


def _is_a_passage(value: Any) -> bool:
    return isinstance(value, Mapping) and all(isinstance(value.get(key), str) for key in ("title", "text"))
