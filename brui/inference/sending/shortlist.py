"""Picks the likely tools where there are more than a provider takes. The model can ask for any other by name."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from brui.events import Message
from brui.inference.framing import is_a_sentence, unframed
from brui.inference.sending.history import text_of
from brui.inference.sending.tools import Offer, WireTool

MORE_TOOLS = "brui_more_tools"

_NAMES_FOR_EACH_TOOL = 16
"""A name costs about that much less than a whole tool."""
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[\u3040-\u9fff]|[^\W\d_]+")
_STEM_CHARS = 5
_MAX_SENTENCE_CHARS = 4000
_WEIGHT_OF_A_NAME = 2
_WEIGHT_OF_THE_SENTENCE_BEFORE = 0.4


def shortlist(
    offer: Offer, messages: Sequence[Message], wanted: Collection[str], count: int
) -> tuple[list[WireTool], list[str]]:
    """The best `count` in their declared order, and the names of the next best.

    First come the `wanted` ones, then those of the last two turns, then those that share rare words with the sentences.
    """
    starts = [at for at, message in enumerate(messages) if is_a_sentence(message)][-2:]
    recent = {
        offer.wire_name(str((call.get("function") or {}).get("name")))
        for message in messages[min(starts, default=0) :]
        for call in message.get("tool_calls") or ()
    }
    weights: dict[str, float] = {}
    for at in starts:
        sentence = unframed(text_of(messages[at].get("content"))).sentence[:_MAX_SENTENCE_CHARS]
        weights |= dict.fromkeys(_stems(sentence), 1 if at == starts[-1] else _WEIGHT_OF_THE_SENTENCE_BEFORE)
    scores = _scores(offer.tools, weights)
    ranked = sorted(offer.by_wire_name, key=lambda name: (name not in wanted, name not in recent, -scores[name]))
    picked, named = set(ranked[:count]), set(ranked[count : count * (1 + _NAMES_FOR_EACH_TOOL)])
    return [tool for tool in offer.tools if tool.name in picked], [name for name in scores if name in named]


def more_tools(names: list[str]) -> dict[str, Any]:
    """Shared words miss a paraphrase or another language. The model's own pick from the names does not."""
    parameters = {
        "type": "object",
        "properties": {"names": {"type": "array", "items": {"type": "string", "enum": names}}},
        "required": ["names"],
    }
    description = "Shows further tools. If one of these names may fit the request, call this first and alone."
    return {"name": MORE_TOOLS, "description": description, "parameters": parameters}


def _scores(tools: Sequence[WireTool], weights: dict[str, float]) -> dict[str, float]:
    named = {tool.name: _declared_stems(tool.name) for tool in tools}
    shared = {tool.name: (named[tool.name] | _declared_stems(_words_of(tool))).intersection(weights) for tool in tools}
    counts = Counter(stem for stems in shared.values() for stem in stems)
    worth = {stem: weights[stem] * math.log(1 + len(tools) / count) for stem, count in counts.items()}
    return {
        name: math.fsum(worth[stem] * (_WEIGHT_OF_A_NAME if stem in named[name] else 1) for stem in stems)
        for name, stems in shared.items()
    }


def _words_of(tool: WireTool) -> str:
    function = tool.declared["function"]
    return " ".join([function.get("description") or "", *(function.get("parameters") or {}).get("properties", ())])


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.casefold().removesuffix("s")[:_STEM_CHARS] for word in _WORD.findall(text))


_declared_stems = lru_cache(maxsize=10_000)(_stems)
