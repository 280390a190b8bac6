"""SmolLM3's chat template, as tokens."""

import re
from collections.abc import Sequence
from functools import lru_cache

from llguidance import LLTokenizer

from brui.inference.local.engine import Part

_END = "<|im_end|>\n"
_OPENINGS = {
    "system": "<|im_start|>system\n",
    "user": "<|im_start|>user\n",
    "assistant": "<|im_start|>assistant\n<think>\n\n</think>\n",  # The empty block turns its thinking off.
}


class Template:
    def __init__(self, tokenizer: LLTokenizer) -> None:
        self._tokenizer = tokenizer
        self._text_tokens = lru_cache(maxsize=1024)(self._plain_tokens)

    def tokenise(self, parts: Sequence[Part]) -> list[tuple[Part, list[int]]]:
        """Each part ends with what opens the next message, and the last one opens the answer."""
        tokenised = []
        for number, part in enumerate(parts):
            is_last = number == len(parts) - 1
            following = "assistant" if is_last else parts[number + 1].role
            before = "" if number else _OPENINGS[part.role]
            after = "" if following == part.role and not is_last else _END + _OPENINGS[following]
            tokenised.append((part, [*self._control(before), *self._text_tokens(part.text), *self._control(after)]))
        return tokenised

    def _control(self, text: str) -> list[int]:
        return self._tokenizer.tokenize_str(text, parse_special=True)

    def _plain_tokens(self, text: str) -> list[int]:
        """The tokenizer finds control tokens in any text. Each starts with "<", so a cut there keeps it text."""
        return [token for piece in re.split("(?<=<)", text) for token in self._tokenizer.tokenize_str(piece)]
