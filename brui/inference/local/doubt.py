"""Whether a proposal is likely to be what the user wants.

For the default model this is a logistic regression, which `benchmarks/embedded/fit.py` fits. It looks at the model's
odds, at the evidence for each value, and at the hidden states from which the calls were written.
"""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from brui.inference.local.checkpoint import Floats
from brui.inference.local.dates import Moment
from brui.inference.local.evidence import Evidence
from brui.inference.local.numbers import spelled_out, written_numbers
from brui.inference.local.proposal import Proposal
from brui.inference.local.tools import Field
from brui.inference.local.units import Measure

FITTED = Path(__file__).with_name("doubt.safetensors")

_LEAST_ODDS = 1e-4


def is_sure(proposal: Proposal, evidence: Evidence, *, is_fitted: bool) -> bool:
    if not is_fitted:  # Each choice has to be likelier than all others together, and each value said or shown.
        found = signs(proposal, evidence)
        return _least_odds(proposal) > 0.5 and not (found["unknown number"] or found["unknown words"])
    fitted = _fitted()
    score = np.array(list(signs(proposal, evidence).values())) @ fitted["signs"] + states(proposal) @ fitted["states"]
    return bool(score >= fitted["threshold"][0])


def signs(proposal: Proposal, evidence: Evidence) -> dict[str, float]:
    lines = proposal.lines
    stated = [(line.tool, key, value) for line in lines for key, value in line.stated.items() if not key.choices]
    said = written_numbers(" ".join([evidence.sentence, *spelled_out(evidence.sentence)])) - {1}
    used = written_numbers(" ".join(line.written.text for line in lines))
    return {
        "pass": _logit(proposal.odds_of_pass),
        "tool": _logit(min(line.odds for line in lines)),
        "least odds": _logit(_least_odds(proposal)),
        "whole": _logit(math.prod(odds for line in lines for odds in (line.odds, *line.written.odds))),
        "allowed": math.log(
            max(min(allowed for line in lines for allowed in line.written.allowed[1:] or [1]), _LEAST_ODDS)
        ),
        "calls": math.log(len(lines)),
        "unknown number": any(_is_unknown_number(key, value, evidence) for _, key, value in stated),
        "unknown words": max(
            (evidence.unknown_share(value) for _, _, value in stated if isinstance(value, str)), default=0
        ),
        "unnamed record": any(evidence.names_no_such_record(*each) for each in stated),
        "unused number": bool(said) and not said & used,
    }


def states(proposal: Proposal) -> Floats:
    """Before the first call, and their mean over the calls. Each has length 1."""
    hidden = np.array([state for line in proposal.lines for state in line.written.hidden])
    both: Floats = np.concatenate([state / np.linalg.norm(state) for state in (hidden[0], hidden.mean(axis=0))])
    return both


def _is_unknown_number(key: Field, value: Any, evidence: Evidence) -> bool:
    number = value.amount if isinstance(value, Measure) else value
    if isinstance(number, bool | Moment) or not isinstance(number, int | float):
        return False
    # Many languages say "one" as they say "a", or not at all.
    return number not in (1, key.schema.get("default")) and not evidence.has_number(number)


def _least_odds(proposal: Proposal) -> float:
    return min(odds for line in proposal.lines for odds in (line.odds, *line.written.odds))


def _logit(odds: float) -> float:
    odds = min(max(odds, _LEAST_ODDS), 1 - _LEAST_ODDS)
    return math.log(odds / (1 - odds))


@cache
def _fitted() -> dict[str, Floats]:
    return load_file(FITTED)
