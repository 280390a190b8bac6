"""Writes an answer under a grammar, from the likeliest tokens that llama.cpp names."""

import re
from collections.abc import Sequence

from llguidance import LLMatcher, LLTokenizer

from brui.inference.local.engine import Written
from brui.inference.local.grammar import compiled
from brui.inference.local.llama.server import Server

_BYTES = LLTokenizer("byte")
"""The grammar is followed byte by byte, so it needs no file's own tokenizer."""
_UNSEEN_ODDS = 1e-6


class LlamaDraft:
    def __init__(self, server: Server, prompt: str) -> None:
        self._server, self._prompt, self._answer = server, prompt, ""
        self._odds: dict[str, dict[str, float]] = {}
        self.prompt_tokens = server.count_tokens(prompt)

    @property
    def answer_tokens(self) -> int:
        return self._server.count_tokens(self._answer)

    def restart(self, text: str) -> None:
        self._answer = text

    def weigh(self, starts: Sequence[str], likely: Sequence[str] = ()) -> dict[str, float]:
        scores, walked, rivals = dict.fromkeys(starts, 1.0), "", list(starts)
        while True:
            odds = self._next_tokens(self._answer + walked)
            fitting = {start: [token for token in odds if _agree(token, start[len(walked) :])] for start in rivals}
            for start, tokens in fitting.items():
                scores[start] *= sum(odds[token] for token in tokens) + _UNSEEN_ODDS
            best = max(rivals, key=scores.__getitem__)
            walked += max(fitting[best], key=odds.__getitem__, default=best)
            rivals = [start for start in rivals if start.startswith(walked) and start != walked]
            if len(rivals) < 2 or best not in rivals:
                return scores

    def write(self, grammar: str, max_tokens: int, likely: Sequence[str] = ()) -> Written:
        matcher, written = compiled(_BYTES, grammar), Written("")
        for _ in range(max_tokens):
            # Forced punctuation is left to the model, whose tokens may join it with what follows.
            forced = matcher.compute_ff_bytes().decode(errors="ignore")
            self._append(written, matcher, re.sub(r"\W+$", "", forced))
            if matcher.is_stopped():
                break
            odds = self._next_tokens(self._answer)
            allowed = {token: each for token, each in odds.items() if _allows(matcher, token)}
            token = max(allowed, key=allowed.__getitem__) if allowed else _way_out(matcher)
            written.allowed.append(sum(allowed.values()) + _UNSEEN_ODDS)
            written.odds.append(allowed.get(token, 0) / written.allowed[-1])
            if not token:
                break
            self._append(written, matcher, token)
        written.cut_off = not matcher.is_accepting() or len(written.odds) == max_tokens
        return written

    def _append(self, written: Written, matcher: LLMatcher, text: str) -> None:
        matcher.consume_tokens(list(text.encode()))
        written.text += text
        self._answer += text

    def _next_tokens(self, answer: str) -> dict[str, float]:
        if answer not in self._odds:
            self._odds[answer] = self._server.next_tokens(self._prompt + answer)
        return self._odds[answer]


def _agree(token: str, rest: str) -> bool:
    return bool(token) and (rest.startswith(token) or token.startswith(rest))


def _allows(matcher: LLMatcher, token: str) -> bool:
    encoded = list(token.encode())
    return matcher.validate_tokens(encoded) == len(encoded) if token else matcher.is_accepting()


def _way_out(matcher: LLMatcher) -> str:
    """For when the model wants nothing that the grammar allows."""
    return next((char for char in ("", *')"]}', *map(chr, range(32, 127))) if _allows(matcher, char)), "")
