"""Picks the likely tools where there are too many to show."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from brui.inference.local import prompt
from brui.inference.local.checkpoint import Floats
from brui.inference.local.conversation import Turn
from brui.inference.local.engine import Engine
from brui.inference.local.tools import Tool, signatures, spoken

_MAX_TOOLS = 48
_MAX_CHARS = 9000
_PICKED_BY_NAME = 3
_PICKED = 5
_PICKED_FOR_A_HALF = 2
_MIN_WORDS_OF_TWO_COMMANDS = 6


def are_too_many(tools: Sequence[Tool]) -> bool:
    return len(tools) > _MAX_TOOLS or len(signatures(tools)) > _MAX_CHARS


def by_name(engine: Engine, tools: Sequence[Tool], turn: Turn, today: date, subject: str | None) -> list[Tool]:
    """The model's own pick from the bare names. It knows other languages better than the encoder does."""
    bare = [Tool(tool.name, "", {}, ()) for tool in tools]
    head = prompt.head(bare, "", today, lasting=True, with_lesson=False)
    parts = [*head, *prompt.body("", [Turn(turn.sentence)])]
    if not engine.is_taught or engine.count_tokens(parts) > engine.window // 2:
        return []
    odds = engine.draft(parts, subject).weigh([f"{tool.name}(" for tool in tools])
    return sorted(tools, key=lambda tool: -odds[f"{tool.name}("])[:_PICKED_BY_NAME]


def by_meaning(tools: Sequence[Tool], turns: Sequence[Turn], vector: Callable[[str], Floats]) -> list[Tool]:
    """The best for the sentence, for each half of it and for the sentence before, and those that were just used."""
    meanings = np.array([vector(f"{spoken(tool.name)}: {tool.description}") for tool in tools])
    words = turns[-1].sentence.split()
    counts = {turn.sentence: _PICKED_FOR_A_HALF for turn in turns[-2:-1]}
    if len(words) >= _MIN_WORDS_OF_TWO_COMMANDS:
        middle = len(words) // 2
        counts |= dict.fromkeys([" ".join(words[:middle]), " ".join(words[middle:])], _PICKED_FOR_A_HALF)
    counts[turns[-1].sentence] = _PICKED
    picked = {index for text, count in counts.items() for index in np.argsort(-(meanings @ vector(text)))[:count]}
    recent = {call.name for turn in turns[-2:] for call in turn.calls}
    return [tool for index, tool in enumerate(tools) if index in picked or tool.name in recent]
