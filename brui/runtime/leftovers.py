"""Some models make one call at a time. This tells when to ask such a model whether a call remains, and how."""

import re
from functools import cache

from brui.config import Configuration
from brui.runtime.record import Record

_MORE = "MORE:"
QUESTION = (
    "\n\nThe user has been told this. If the request needs another call, make it now. If a part of it is left "
    f"that no call can serve, answer that part, starting with {_MORE} If nothing is left, answer OK."
)


def are_possible(record: Record, config: Configuration) -> bool:
    """Whether the last round was a single call, and the sentence has more parts than the run has made calls."""
    round = record.rounds[-1]
    if round.all_calls_made or sum(bool(call.steps) for call in round.calls) != 1:
        return False
    made = sum(call.is_done and any(step.message or step.stands for step in call.steps) for call in record.calls())
    has_rounds_left = len(record.rounds) < config.max_rounds
    return has_rounds_left and made < _count_requests(record.request.text, config.phrases.conjunctions)


def for_the_user(answer: str) -> str:
    """The part of the model's answer to QUESTION that belongs in the reply."""
    return answer.partition(_MORE)[2]


def _count_requests(sentence: str, conjunctions: tuple[str, ...]) -> int:
    """How many things the sentence may ask for. Too many costs a model request; too few loses an action."""
    parts = [part for part in _separators(conjunctions).split(sentence) if any(map(str.isalnum, part))]
    if len(parts) > 1:  # "the porch, the attic and the hall"
        return len(parts) + sum(part.strip(", ").count(", ") for part in parts)
    clauses = [len(clause.split()) for clause in sentence.split(", ")]
    return 1 + sum(words >= 3 for words in clauses[1:]) if clauses[0] >= 2 else 1


@cache
def _separators(conjunctions: tuple[str, ...]) -> re.Pattern[str]:
    words = [rf"(?<!\S){re.escape(word)}(?![^\s,])" for word in conjunctions]
    return re.compile("|".join([r"[.!?](?=\s)", r"[;\n。；]", *words]), re.IGNORECASE)
