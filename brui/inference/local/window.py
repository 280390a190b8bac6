"""How much of a conversation fits a model's window."""

from collections.abc import Callable, Sequence

from brui.errors import ModelError

ANSWER_TOKENS = 384


def first_that_fits(starts: Sequence[int], size: Callable[[int], int], window: int) -> int:
    """`size` gives the tokens of the prompt that begins with the turn at that start."""
    # Dropping a turn means reading all later ones again, so they go several at a time.
    step = max(4, len(starts) // 16)
    for start in [*starts[:-1][::step], *starts[-step:]]:
        if size(start) <= window - ANSWER_TOKENS:
            return start
    raise ModelError(
        f"The request does not fit the embedded model's window of {window} tokens. "
        "Shorten the sentence, the context or the instructions, or use a larger model.",
        status=400,
    )
