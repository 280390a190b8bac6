"""An answer in the making. What is certain is written down; the model is asked only to choose."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")

# A token never crosses the end of such a run, so a prompt may stop there without misleading the model.
_LAST_RUN = re.compile(r"(?: ?(?P<letters>[^\W\d_]+)| ?(?P<marks>(?:[^\w\s]|_)+)| )\Z")
_TAIL_CHARS = 40
_UNLISTED_ODDS = 2e-5

END_OF_TURN = "\0"
"""The text of the option to write nothing more."""


class Predictor(Protocol):
    def next_tokens(self, prompt: str) -> dict[bytes, float]: ...

    def generate(self, prompt: str, on_text: Any = None, **options: Any) -> tuple[str, bool]: ...


@dataclass(frozen=True, slots=True, eq=False)
class Option(Generic[T]):
    value: T
    weight: float = 1
    """How much the evidence favours it, as a factor on the model's odds."""


@dataclass(frozen=True, slots=True)
class Choice(Generic[T]):
    value: T
    share: float = 1
    """Its probability among the options, weights included."""
    odds: float = 1
    """The probability that the model would have written it unconstrained."""
    first_odds: float = 1
    """The same for its first token."""
    first_total: float = 1
    """The probability that the model would have begun any of the options."""


class Draft:
    def __init__(self, model: Predictor, text: str) -> None:
        self.model = model
        self.text = text
        self._next_tokens = cache(model.next_tokens)
        self._written: dict[str, tuple[str, bool]] = {}

    def write(self, text: str) -> None:
        self.text += text

    def continuation(self, opening: str, **options: Any) -> tuple[str, float]:
        """What the model would write after `opening`, and the odds of the first token. It writes nothing."""
        key = f"{self.text}{opening}\0{options}"
        text, cut_off = self._written[key] = self._written.get(key) or self.model.generate(
            self.text + opening, **options
        )
        return ("", 0) if cut_off else (text, max(self._next_tokens(self.text + opening).values()))

    def choose(self, options: Mapping[str, Option[T]], *, any_case: bool = False) -> Choice[T]:
        """The option whose text the model would write next. It writes nothing.

        No text may be the start of another option's text. The model is asked at least once, and then only
        where the remaining texts part ways.
        """
        head, tail = self.text[:-_TAIL_CHARS], self.text[-_TAIL_CHARS:]
        alive = {tail + text: option for text, option in options.items()}
        position, steps = 0, []
        # The first step is never skipped, because it shows whether the model wants any of the options.
        limit = len(tail) + all(text.startswith('"') for text in options)
        while True:
            position = max(position, _boundary(list(alive), limit))
            steps.append(_matches(self._next_tokens(head + next(iter(alive))[:position]), alive, position, any_case))
            best = max(steps[-1], key=lambda match: match.weighted)
            alive = {text: alive[text] for text in best.texts}
            position += best.length
            limit = shared_length([text.lower() if any_case else text for text in alive])
            is_settled = len(set(alive.values())) == 1 and position > len(tail)
            if is_settled or position >= min(map(len, alive)):
                break
        winner = max(alive.values(), key=lambda option: option.weight)
        won = [[match for match in step if winner in match.options] for step in steps]
        return Choice(
            winner.value,
            math.prod(_sum(mine, True) / _sum(step, True) for mine, step in zip(won, steps, strict=True)),
            math.prod(_sum(mine, False) for mine in won),
            _sum(won[0], False),
            _sum(steps[0], False),
        )


def shared_length(texts: list[str]) -> int:
    return len(os.path.commonprefix(texts))  # noqa: RUF071 (they are no paths)


@dataclass(slots=True)
class _Match:
    """The tokens that lead to the same options."""

    texts: tuple[str, ...]
    options: set[Option[Any]]
    length: int
    odds: float = 0

    @property
    def weighted(self) -> float:
        return self.odds * max(option.weight for option in self.options)


def _sum(matches: list[_Match], weighted: bool) -> float:
    return sum(match.weighted if weighted else match.odds for match in matches)


def _matches(
    odds: Mapping[bytes, float], alive: Mapping[str, Option[Any]], position: int, any_case: bool
) -> list[_Match]:
    rests = {text: text[position : position + _TAIL_CHARS].encode() for text in alive}
    if any_case:
        rests = {text: rest.lower() for text, rest in rests.items()}
    matches: dict[tuple[str, ...], _Match] = {}
    for token, probability in odds.items():
        piece = (token.lower() if any_case else token) or END_OF_TURN.encode()
        texts = tuple(text for text, rest in rests.items() if rest.startswith(piece) or piece.startswith(rest))
        if texts and probability > 0:
            length = len(piece.decode(errors="ignore"))
            if not length:  # Half a character cannot go into a prompt, so the first whole one stands for it.
                texts, length = tuple(text for text in texts if text[position] == texts[0][position]), 1
            match = matches.setdefault(texts, _Match(texts, {alive[text] for text in texts}, length))
            match.odds += probability
    # The engine reports only the likeliest tokens, and strong evidence may still pick another.
    for text in alive.keys() - {text for texts in matches for text in texts}:
        matches[text,] = _Match((text,), {alive[text]}, len(text), _UNLISTED_ODDS)
    order = {text: index for index, text in enumerate(alive)}
    return sorted(matches.values(), key=lambda match: order[match.texts[0]])


def _boundary(texts: list[str], limit: int) -> int:
    """The last place up to `limit` at which a token of every text can start."""
    run = _LAST_RUN.search(texts[0], max(0, limit - _TAIL_CHARS), limit)
    if not run:
        return limit
    goes_on = r"[^\W\d_]" if run["letters"] else r"[^\w\s]|_" if run["marks"] else r"[^\d\s]"
    return run.start() if any(re.match(goes_on, text[limit : limit + 1]) for text in texts) else limit
