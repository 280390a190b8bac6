"""Whether a proposal is likely to be what the user wants.

For the default model this is a logistic regression, which `benchmarks/embedded/fit.py` fits. It needs few signs: a
model that was trained on this task has honest odds, and its hidden states were measured to add nothing to them.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any

from brui.inference.local.checkpoint import Floats
from brui.inference.local.evidence import Evidence
from brui.inference.local.proposal import Proposal
from brui.inference.local.tools import Field
from brui.inference.local.units import Measure

FITTED = Path(__file__).with_name("doubt.json")

_LEAST_ODDS = 1e-4


def is_sure(proposal: Proposal, evidence: Evidence, *, is_fitted: bool) -> bool:
    found = signs(proposal, evidence)
    if is_fitted:
        fitted = _fitted()["plan"]
        return bool(sum(fitted["weights"][name] * value for name, value in found.items()) >= fitted["threshold"])
    # Each choice has to be likelier than all others together, and each value said or shown.
    choices = [odds for line in proposal.lines for odds in (line.odds, *line.written.odds)]
    texts = [value for line in proposal.lines for value in line.stated.values() if isinstance(value, str)]
    is_given = all(map(evidence.has_words, texts))
    return min(choices) > 0.5 and is_given and not found["unknown number"]


def is_a_report(meaning: Floats) -> bool:
    """Whether a sentence, as the encoder reads it, tells what someone did. The model may take that for a command."""
    fitted = _fitted()["report"]
    return bool(meaning @ fitted["weights"] >= fitted["threshold"])


def signs(proposal: Proposal, evidence: Evidence) -> dict[str, float]:
    odds = min(max(min(line.whole_odds for line in proposal.lines), _LEAST_ODDS), 1 - _LEAST_ODDS)
    stated = [each for line in proposal.lines for each in line.stated.items()]
    return {
        "log odds of the least likely call": math.log(odds / (1 - odds)),
        "unknown number": any(_is_unknown_number(key, value, evidence) for key, value in stated),
    }


def _is_unknown_number(key: Field, value: Any, evidence: Evidence) -> bool:
    number = value.amount if isinstance(value, Measure) else value
    if key.choices or isinstance(number, bool) or not isinstance(number, int | float):
        return False
    # Many languages say "one" as they say "a", or not at all.
    return number not in (1, key.schema.get("default")) and not evidence.has_number(number)


@cache
def _fitted() -> Any:
    return json.loads(FITTED.read_bytes())
