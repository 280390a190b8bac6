"""Writes an answer under a grammar, in as few passes as it can.

A pass over a few tokens costs little more than one over a single token. So each pass also reads the tokens that the
grammar forces, and a guess at the next ones, which stand only if the model would have chosen them.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from llguidance import LLMatcher, LLTokenizer
from numpy.typing import NDArray

from brui.inference.local.checkpoint import Floats
from brui.inference.local.engine import Written
from brui.inference.local.grammar import compiled
from brui.inference.local.onnx.network import Network

_GUESSED_TOKENS = 5
_PLACES_TRIED = 6
_SOURCE_TOKENS = 1500
"""How far back in the prompt a value is looked for."""


class OnnxDraft:
    def __init__(
        self,
        network: Network,
        tokenizer: LLTokenizer,
        prompt: list[int],
        unread: int,
        check_cancelled: Callable[[], None],
    ) -> None:
        self._network, self._tokenizer, self._check_cancelled = network, tokenizer, check_cancelled
        self.prompt_tokens = len(prompt)
        self._tokens = prompt
        """The prompt, and the answer so far."""
        self._read = prompt[: len(prompt) - unread]
        """What the network holds. At its end that may be a guess."""
        self._outputs: dict[int, Floats] = {}
        """Logits, by the number of tokens of `_read` that they follow."""
        self._source = tokenizer.decode_bytes(prompt[-_SOURCE_TOKENS:])

    @property
    def answer_tokens(self) -> int:
        return len(self._tokens) - self.prompt_tokens

    def restart(self, text: str) -> None:
        self._tokens[self.prompt_tokens :] = self._tokenizer.tokenize_str(text)

    def weigh(self, starts: Sequence[str], likely: Sequence[str] = ()) -> dict[str, float]:
        """Best first. Token by token, "Player" would beat "Pause" on behalf of a name that does not exist."""
        paths = {start: self._tokenizer.tokenize_partial(start.encode()) for start in starts}
        scores, depths = dict.fromkeys(starts, 1.0), dict.fromkeys(starts, 0)
        walked: list[int] = []
        guess: list[int] = []
        while True:
            probabilities = softmax(self._logits(self._tokens + walked, guess))
            for start, (path, tail) in paths.items():
                if depths[start] == len(walked) and path[: len(walked)] == walked:
                    has_more = len(path) > len(walked)
                    scores[start] *= (
                        probabilities[path[len(walked)]] if has_more else self._opening(probabilities, tail)
                    )
                    depths[start] += 1
            best = max(starts, key=scores.__getitem__)
            path, tail = paths[best]
            if depths[best] >= len(path) + bool(tail):
                return {start: float(score) for start, score in scores.items()}
            walked = path[: depths[best]]
            whole = self._tokenizer.tokenize_str(next((piece for piece in likely if piece.startswith(best)), best))
            guess = (whole if whole[: len(path)] == path else path)[len(walked) :]

    def _opening(self, probabilities: Floats, tail: bytes) -> float:
        """The probability that the next token starts with these bytes."""
        likeliest = np.argpartition(probabilities, -16)[-16:]
        fitting = [token for token in likeliest if self._tokenizer.decode_bytes([int(token)]).startswith(tail)]
        return float(probabilities[fitting].sum()) + 1e-9 if tail else 1.0

    def write(self, grammar: str, max_tokens: int, likely: Sequence[str] = ()) -> Written:
        matcher, written, start = compiled(self._tokenizer, grammar), Written(""), len(self._tokens)
        source = b"\0".join([self._source, *(piece.encode() for piece in reversed(likely))])
        while not matcher.is_stopped():
            if len(self._tokens) - start >= max_tokens:
                written.cut_off = True
                break
            before = len(self._tokens)
            forced = matcher.compute_ff_tokens()
            matcher.consume_tokens(forced)
            self._tokens += forced
            if not self._knows(self._tokens):
                self._pass(self._tokens + self._guess(matcher, source), before)
            for position in range(before, len(self._tokens)):
                self._note(written, position, self._tokens[position], None)
            mask = np.frombuffer(matcher.compute_logit_bias(), np.uint8).astype(bool)
            token = int(np.where(mask, self._outputs[len(self._tokens)], -np.inf).argmax())
            self._note(written, len(self._tokens), token, mask)
            if token == self._tokenizer.eos_token:
                break
            matcher.consume_token(token)
            self._tokens.append(token)
            # A closing bracket and a line break are one token, so a bracket alone says that no line follows.
            if matcher.is_accepting() and not matcher.validate_tokens(self._tokenizer.tokenize_str(" ")):
                break
        written.text = self._tokenizer.decode_str(self._tokens[start:])
        written.cut_off |= matcher.is_error()
        return written

    def _note(self, written: Written, position: int, token: int, mask: NDArray[np.bool_] | None) -> None:
        probabilities = softmax(self._outputs[position])
        allowed = float(probabilities[token] if mask is None else probabilities[mask].sum()) + math.ulp(0)
        written.odds.append(float(probabilities[token]) / allowed)
        written.allowed.append(allowed)

    def _guess(self, matcher: LLMatcher, source: bytes) -> list[int]:
        """Values are mostly copied, so what follows the last tokens in the source may follow them here."""
        answer = self._answer(self._tokens)
        for count in (4, 2, 1) if answer else ():
            ending, found = self._tokenizer.decode_bytes(answer[-count:]).lower(), len(source)
            for _ in range(_PLACES_TRIED):
                if (found := source.lower().rfind(ending, 0, found)) < 0:
                    break
                following = source[found + len(ending) :][: 8 * _GUESSED_TOKENS].partition(b"\0")[0]
                guess = self._tokenizer.tokenize_bytes(following)[:_GUESSED_TOKENS]
                if (allowed := matcher.validate_tokens(guess)) >= min(len(guess), 2) and guess:
                    return guess[:allowed]
        return []

    def _knows(self, tokens: list[int]) -> bool:
        return len(tokens) in self._outputs and self._read[self.prompt_tokens : len(tokens)] == self._answer(tokens)

    def _answer(self, tokens: list[int]) -> list[int]:
        return tokens[self.prompt_tokens :]

    def _logits(self, tokens: list[int], guess: Sequence[int]) -> Floats:
        """After `tokens`. If that takes a pass, it reads the guess too."""
        if not self._knows(tokens):
            self._pass([*tokens, *guess], len(tokens))
        return self._outputs[len(tokens)]

    def _pass(self, tokens: list[int], first_output: int) -> None:
        """Makes the network hold `tokens`, with the outputs after each from the `first_output`th on."""
        self._check_cancelled()
        shared = min(len(self._read), self.prompt_tokens, first_output - 1)
        while shared < min(len(self._read), len(tokens) - 1) and self._read[shared] == tokens[shared]:
            if shared + 1 >= first_output and shared + 1 not in self._outputs:
                break
            shared += 1
        rows = len(tokens) - max(shared, min(first_output, self.prompt_tokens) - 1)
        self._network.length = shared
        logits = self._network.read(tokens[shared:], rows)
        self._read = tokens
        self._outputs = {after: output for after, output in self._outputs.items() if after <= shared}
        self._outputs |= dict(enumerate(logits, len(tokens) - rows + 1))


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max())
    weights /= weights.sum()
    return weights
