"""The prompt: the rules, the tools, the application's state, and the conversation."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from brui.inference.framing import WEEKDAYS
from brui.inference.local.conversation import Call, Conversation, Turn, parsed
from brui.inference.local.engine import Part
from brui.inference.local.numbers import spelled_out
from brui.inference.local.tools import Tool, literal, signatures
from brui.inference.model import BARE_SUCCESS

MAX_RESULT_CHARS = 4000
PASS = "pass #"
"""Starts an answer that makes no call."""

_MAX_STATE_LINE_CHARS = 160
_MAX_STATE_DEPTH = 4
_RECORD_NAME_CHARS = 40
_MAX_TOOLS_KEPT_IN_MIND = 14
"""With more, the model overlooks the first ones unless their names stand again at the end."""
_MAX_PLAIN_NUMBER = 20
"""The model reads number words up to this one surely, in any language."""
_RULES = (
    "You operate an application. If the user wants something done or looked up now, and these functions do exactly "
    "that, write the Python calls, one a line, with values from the user's words, the state and the results. "
    "Otherwise write pass."
)
_DAYS = (
    ' Write days as date("tomorrow"), date("in 2 days") for the day after tomorrow, date("Friday"), '
    'date("next Friday"), date("Friday next week"), date("last Monday"), date("day 20") or date("March 14").'
)


def head(tools: Sequence[Tool], instructions: str, today: date, *, lasting: bool, with_lesson: bool) -> list[Part]:
    kind: Literal["lasting", "setting"] = "lasting" if lasting else "setting"
    needs_reminder = len(tools) > _MAX_TOOLS_KEPT_IN_MIND and any(tool.fields or tool.description for tool in tools)
    names = f"Functions: {', '.join(tool.name for tool in tools)}" if needs_reminder else ""
    days = _DAYS if any(field.is_date for tool in tools for field in tool.fields) else ""
    return [
        *(_lesson() if with_lesson else ()),
        Part("system", f"{_RULES}\n\n", "lasting"),
        *(Part("system", f"{text}\n\n", kind) for text in (signatures(tools), instructions, names) if text),
        Part("system", f"Today is {WEEKDAYS[today.weekday()]} {today}.{days}", kind),
    ]


@cache
def _lesson() -> list[Part]:
    """Exchanges about a garden, for a model that was not trained to answer in this notation."""
    text = files(__package__).joinpath("lesson.txt").read_text("utf-8").replace("{rules}", _RULES)
    pieces: list[Any] = re.split(r"(?m)^(system|user|assistant): ", text)[1:]
    return [Part(role, text.strip(), "setting") for role, text in zip(pieces[::2], pieces[1::2], strict=True)]


def body(context: str, turns: Sequence[Turn]) -> list[Part]:
    return [*_state(context), *(part for turn in turns for part in _turn(turn, is_past=turn is not turns[-1]))]


def _state(context: str) -> list[Part]:
    """One part for each record, so that a small change leaves most parts as they were."""
    if not context:
        return []
    return [Part("user", "State:\n", "state"), *_state_lines(parsed(context), "", ()), Part("user", "\n", "state")]


def _state_lines(value: Any, label: str, parents: tuple[str, ...]) -> Iterator[Part]:
    def line(text: str) -> Part:
        return Part("user", f"{' ' * (len(parents) - 1)}{text}\n", "state", parents)

    is_plain_text = isinstance(value, str) and not parents
    text = value if is_plain_text else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    is_small = len(text) <= _MAX_STATE_LINE_CHARS and parents
    if is_small or len(parents) > _MAX_STATE_DEPTH or not isinstance(value, dict | list) or not value:
        yield line(f"{label}{text}")
        return
    if label:
        yield line(label.rstrip())
    # A record in a list has no key, so it goes by its start, which mostly holds its id.
    name = text[:_RECORD_NAME_CHARS] if label == "- " else label
    for key, item in value.items() if isinstance(value, dict) else ((None, item) for item in value):
        yield from _state_lines(item, "- " if key is None else f"{key}: ", (*parents, name))


def _turn(turn: Turn, *, is_past: bool) -> list[Part]:
    """Each call and result is written as it was when it was new, so that its state can be used again."""
    numbers = [digits for digits in spelled_out(turn.sentence) if _needs_a_hint(digits)]
    parts = [Part("user", f"{turn.sentence}\n({'; '.join(numbers)})" if numbers else turn.sentence)]
    for answer in turn.answers:
        if answer.calls:
            lines = "\n".join(map(written, answer.calls))
            parts.append(Part("assistant", f"\n{lines}" if parts[-1].role == "assistant" else lines))
            if not is_past or not all(map(is_bare_success, answer.results)):
                parts.append(_results(answer.results))
        elif parts[-1].role == "user":
            kind = "ask" if answer.is_question else "answer"
            parts.append(Part("assistant", f"{PASS} {kind}: {answer.text}"))
    if is_past and parts[-1].role == "user":
        parts.append(Part("assistant", f"{PASS} noted"))
    return parts


def _needs_a_hint(digits: str) -> bool:
    # A lone "cent" or "mil" is more often no number at all.
    return not digits.isdigit() or (float(digits) > _MAX_PLAIN_NUMBER and digits not in ("100", "1000"))


def _results(results: Sequence[str]) -> Part:
    return Part("user", "\n".join(f"Result: {_cut(result)}" for result in results))


def plain_chat(conversation: Conversation, turns: Sequence[Turn]) -> list[Part]:
    """For a request without tools. None of it is `dialogue`, which a taught model answers in its notation."""
    parts = [
        Part("system", conversation.instructions or "You are a helpful assistant.", "setting"),
        *_state(conversation.context),
    ]
    for turn in turns:
        parts.append(Part("user", f"\n\n{turn.sentence}" if parts[-1].role == "user" else turn.sentence))
        for answer in turn.answers:
            parts.append(Part("assistant", "\n".join(map(written, answer.calls)) or answer.text))
            if answer.results:
                parts.append(_results(answer.results))
    return [replace(part, kind="setting") if part.kind == "dialogue" else part for part in parts]


def written(call: Call) -> str:
    return f"{call.name}({', '.join(f'{key}={literal(value)}' for key, value in call.arguments.items())})"


def is_bare_success(result: str) -> bool:
    return parsed(result) in (BARE_SUCCESS, "", None, {"success": True})


def _cut(result: str) -> str:
    return result if len(result) <= MAX_RESULT_CHARS else f"{result[:MAX_RESULT_CHARS]} [the rest is cut]"
