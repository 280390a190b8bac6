"""A sentence as words and parts, to set beside the calls that were made for it. No I/O."""

import re
from functools import cache, lru_cache

_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STEM_CHARS = 6
_MAX_FILLER_BYTES = 2
"""Words as short as "a" and "to" ask for nothing. One Chinese character is longer."""


def stems(text: str) -> tuple[str, ...]:
    """The words' beginnings, so that a plural or another ending still matches."""
    return tuple(word.removesuffix("s")[:_STEM_CHARS] for word in _WORD.findall(_CAMEL_HUMP.sub(" ", text).casefold()))


declared_stems = lru_cache(maxsize=16_384)(stems)
"""For the application's own texts, which recur."""


def telling_stems(text: str) -> set[str]:
    return {stem for stem in stems(text) if len(stem.encode()) > _MAX_FILLER_BYTES or _is_a_code(stem)}


def _is_a_code(word: str) -> bool:
    """Such as the seat "2B"."""
    return not word.isalpha() and not word.isdigit() and bool(word)


def parts(sentence: str, conjunctions: tuple[str, ...]) -> list[str]:
    """What stands between its full stops and its conjunctions."""
    return [part for part in _separators(conjunctions).split(sentence) if any(map(str.isalnum, part))]


def count_requests(sentence: str, conjunctions: tuple[str, ...]) -> int:
    """How many things the sentence may ask for, by its punctuation and its conjunctions."""
    if len(found := parts(sentence, conjunctions)) > 1:  # "the porch, the attic and the hall"
        return len(found) + sum(part.strip(", ").count(", ") for part in found)
    clauses = [len(clause.split()) for clause in sentence.split(", ")]
    return 1 + sum(words >= 3 for words in clauses[1:]) if clauses[0] >= 2 else 1


@cache
def _separators(conjunctions: tuple[str, ...]) -> re.Pattern[str]:
    words = [rf"(?<!\S){re.escape(word)}(?![^\s,])" for word in conjunctions]
    return re.compile("|".join([r"[.!?](?=\s)", r"[;\n。；]", *words]), re.IGNORECASE)
