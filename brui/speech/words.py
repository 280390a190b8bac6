"""Text on its way into and out of recognisers and voices."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from brui.config import Tool

MAX_HOTWORD_CHARS = 700
"""About what fits Whisper's prompt."""

_MARKERS = re.compile(
    r"<\|[^|<>]*\|>|\[ ?(?:blank_audio|music|silence|inaudible|noise|applause|laughter|sound|background) ?\]",
    re.IGNORECASE,
)
# Scripts without spaces count each character as a word.
WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")
_UP_TO_A_BREAK = re.compile(r".*(?:[.!?]\s|[。！？])|.*[,;:]\s|.*\s", re.DOTALL)


def clean(transcript: str) -> str:
    """Drops the markers that recognisers write for what is not speech."""
    text = " ".join(_MARKERS.sub(" ", transcript).split())
    return text if WORD.search(text) else ""


def enum_words(tools: Iterable[Tool]) -> tuple[str, ...]:
    """The tools' enum values as a person would say them, each once."""
    spoken = (
        " ".join(value.replace("_", " ").split()) for tool in tools for value in _enum_values(tool.function.parameters)
    )
    return tuple(dict.fromkeys(each for each in spoken if len(each) <= 60 and re.search(r"[^\W\d]{2}", each)))


def _enum_values(schema: Any) -> Iterator[str]:
    if isinstance(schema, Mapping):
        if isinstance(schema.get("enum"), list | tuple):
            yield from (value for value in schema["enum"] if isinstance(value, str))
        if isinstance(schema.get("const"), str):
            yield schema["const"]
        schema = list(schema.values())
    if isinstance(schema, list | tuple):
        for part in schema:
            yield from _enum_values(part)


def hint(hotwords: Iterable[str] | None, prompt: str | None) -> str:
    """The text that Whisper is told came before the audio: the first hotwords that fit, then the prompt."""
    words = ", ".join(hotwords or ())
    if len(words) > MAX_HOTWORD_CHARS:
        words = words[:MAX_HOTWORD_CHARS].rpartition(",")[0]
    return f"{words} {prompt or ''}".strip()


def passages(text: str, longest: int) -> Iterator[str]:
    """Pieces of at most `longest` characters, which end with a sentence where there is one. None is blank."""
    start = 0
    while start < len(text):
        passage = text[start : start + longest]
        if start + longest < len(text) and (whole := _UP_TO_A_BREAK.match(passage)):
            passage = whole[0]
        start += len(passage)
        if passage.strip():
            yield passage


def repeats(text: str) -> bool:
    """Whether the text says something twice in a row, as Whisper does when it misses the end."""
    words = WORD.findall(text.casefold())
    for size in range(1, len(words) // 2 + 1):
        # A word or two are often doubled in real speech ("one one five"), but seldom as the whole of it.
        needed = size if size > 2 or len(words) == 2 * size else 2 * size
        run = 0
        for word, later in zip(words, words[size:], strict=False):
            run = run + 1 if word == later else 0
            if run >= needed:
                return True
    return False
