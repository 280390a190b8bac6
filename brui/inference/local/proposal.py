"""Lets the model write its calls, and works out their values. Whether they run is decided elsewhere."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from brui.inference.local.conversation import Call
from brui.inference.local.dates import Moment
from brui.inference.local.engine import Draft, Written
from brui.inference.local.grammar import call_grammar, likely_pieces, read_call
from brui.inference.local.prompt import PASS
from brui.inference.local.tools import Field, Tool
from brui.inference.local.units import Measure

MAX_CALLS = 32

_SURE_PASS = 0.85
"""Beyond these odds the calls are not even written, which saves their time. The fitted doubt judges the rest."""


@dataclass(frozen=True, slots=True)
class Line:
    tool: Tool
    odds: float
    """That the line calls this tool."""
    written: Written
    stated: dict[Field, Any]
    """The values as the model wrote them."""
    values: dict[Field, Any]
    """The same, worked out. None stands for one that is missing, or that its field does not take."""

    @property
    def whole_odds(self) -> float:
        """That the model would write this line without a grammar. Its first token is counted in the tool's odds."""
        return self.odds * math.prod(self.written.odds) * math.prod(self.written.allowed[1:])

    @property
    def call(self) -> Call:
        return Call(self.tool.name, {key.name: value for key, value in self.values.items() if value is not None})


@dataclass(slots=True)
class Proposal:
    odds_of_pass: float = 0
    lines: list[Line] = field(default_factory=list)
    cut_off: bool = False


def propose(draft: Draft, tools: Sequence[Tool], now: datetime, max_tokens: int, *, must_call: bool) -> Proposal:
    by_start = {f"{tool.name}(": tool for tool in tools}
    openings = [likely_pieces(tool)[0] for tool in tools]
    proposal = Proposal()
    if not must_call:
        proposal.odds_of_pass = draft.weigh([PASS, *by_start], openings)[PASS]
    has_more = proposal.odds_of_pass < _SURE_PASS
    while has_more:
        odds = draft.weigh(list(by_start), openings)
        tool = by_start[max(odds, key=odds.__getitem__)]
        grammar = call_grammar(tool, may_lack_values=not must_call)
        written = draft.write(grammar, max_tokens - draft.answer_tokens, likely_pieces(tool))
        if written.cut_off or len(proposal.lines) == MAX_CALLS:
            proposal.cut_off = True
            break
        arguments = read_call(tool, written.text)
        stated = {key: arguments[key.name] for key in tool.fields if key.name in arguments}
        stated = {key: value for key, value in stated.items() if value is not None or key.is_required}
        values = {key: _worked_out(key, value, now) for key, value in stated.items()}
        proposal.lines.append(Line(tool, odds[f"{tool.name}("], written, stated, values))
        has_more = written.text.endswith("\n") and draft.weigh([PASS, *by_start], openings)[PASS] < 0.5
    return proposal


def _worked_out(key: Field, value: Any, now: datetime) -> Any:
    if isinstance(value, Moment):
        return value.written(now, key.schema.get("format", ""), key.description)
    if isinstance(value, Measure) and (value := value.converted()) is not None:
        value = round(value) if key.kind == "integer" or value.is_integer() else value
    return value if not isinstance(value, int | float) or _is_within_bounds(value, key) else None


def _is_within_bounds(number: float, key: Field) -> bool:
    bounds = {name: bound for name, bound in key.schema.items() if type(bound) in (int, float)}
    is_within = bounds.get("minimum", number) <= number <= bounds.get("maximum", number)
    return bool(
        is_within and bounds.get("exclusiveMinimum", number - 1) < number < bounds.get("exclusiveMaximum", number + 1)
    )
