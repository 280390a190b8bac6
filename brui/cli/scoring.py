"""The cases of `brui eval`, and the verdict on what a model made of each."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from brui.config.file import Settings

Verdict = Literal["right", "wrong", "held_back", "error"]
Calls = Sequence[dict[str, Any]]
"""Each has a `name` and `arguments`."""

ANY_TEXT = "any"


class ExpectedCall(Settings):
    name: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class Case(Settings):
    text: str | None = None
    audio: str | None = None
    """A recording, relative to the file of cases."""
    expected: list[ExpectedCall]
    any_order: bool = False
    results: dict[str, Any] = Field(default_factory=dict)
    """What each of these tools returns. The answer that follows their results is the one that is judged."""
    history: list[dict[str, Any]] = Field(default_factory=list)
    context: Any = None
    kind: str = ""
    """A label of the user's own, repeated in the report."""

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if bool(self.text) == bool(self.audio):
            raise ValueError("give either `text` or `audio`")
        return self


@dataclass(frozen=True, slots=True)
class Outcome:
    text: str
    verdict: Verdict
    expected: Calls
    calls: Calls = field(default_factory=list)
    reply: str = ""
    """What the model said, or the error."""
    seconds: float = 0
    audio: str | None = None
    kind: str = ""
    doubted: Calls = field(default_factory=list)
    """Calls that a run would have asked about first. They count as not made."""


def judge(calls: Calls, expected: Calls, *, any_order: bool = False) -> Verdict:
    if len(calls) == len(expected) and (
        _can_pair(calls, expected) if any_order else all(map(_is, calls, expected, strict=True))
    ):
        return "right"
    return "wrong" if calls else "held_back"


def _is(call: dict[str, Any], wanted: dict[str, Any]) -> bool:
    return call["name"] == wanted["name"] and matches(call["arguments"], wanted["arguments"])


def _can_pair(calls: Calls, expected: Calls) -> bool:
    """A call that fits two expected ones gives way to a later call that fits only one of them."""
    taken_by: dict[int, dict[str, Any]] = {}

    def place(call: dict[str, Any], tried: set[int]) -> bool:
        for index, wanted in enumerate(expected):
            if index not in tried and _is(call, wanted):
                tried.add(index)
                if index not in taken_by or place(taken_by[index], tried):
                    taken_by[index] = call
                    return True
        return False

    return all(place(call, set()) for call in calls)


def matches(value: Any, expected: Any) -> bool:
    """Strings ignore case. A list is the value itself or its accepted alternatives, and null is no value."""
    if expected == ANY_TEXT:
        return isinstance(value, str) and bool(value.strip())
    if isinstance(expected, list):
        is_same = (
            isinstance(value, list) and len(value) == len(expected) and all(map(matches, value, expected, strict=True))
        )
        is_one_item = isinstance(value, list) and not any(isinstance(each, list) for each in expected)
        return is_same or (not is_one_item and any(matches(value, each) for each in expected))
    if isinstance(expected, dict):
        return isinstance(value, dict) and all(matches(value.get(key), expected.get(key)) for key in value | expected)
    if isinstance(expected, str) and isinstance(value, str):
        return value.casefold() == expected.casefold()
    return bool(value == expected) and isinstance(value, bool) == isinstance(expected, bool)


def summary(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    counts = {verdict: sum(outcome.verdict == verdict for outcome in outcomes) for verdict in get_args(Verdict)}
    # The first request may load the model or open a connection, so it is reported apart.
    later = sorted(outcome.seconds for outcome in outcomes[1:] or outcomes)
    latency = {"first": outcomes[0].seconds, "median": statistics.median(later), "p90": later[len(later) * 9 // 10]}
    return {
        "total": len(outcomes),
        **counts,
        "percent": {verdict: 100 * count / len(outcomes) for verdict, count in counts.items()},
        "seconds": {name: round(value, 3) for name, value in latency.items()},
    }
