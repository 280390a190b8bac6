"""Says in plain words what was and was not done."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic_core import to_json

from brui.config.phrases import Phrases
from brui.runtime.journal.record import Call, Record, Step
from brui.values import cut, in_words

MAX_VALUE_CHARS = 100


def describe(label: str, arguments: Mapping[str, Any], *, in_full: bool = False) -> str:
    shown = []
    for name, value in arguments.items():
        pair = f"{name}: {in_words(value)}"
        if not pair.isprintable():  # a line break in a value must not pass for the end of the description
            pair = to_json({name: value}, ensure_ascii=True).decode()[1:-1]
        shown.append(pair if in_full else cut(pair, MAX_VALUE_CHARS))
    return f"{label} ({', '.join(shown)})" if shown else label


def question(steps: Iterable[Step], phrases: Phrases) -> str:
    """Nothing is cut: a yes covers only what was shown."""
    asked = [step for step in steps if step.needs_approval]
    actions = "; ".join(
        describe(step.label, step.arguments | step.defaults | step.arguments, in_full=True) for step in asked
    )
    previews = [_sentence(step.preview) for step in asked if step.preview]
    repeats = [phrases.repeat] if any(step.is_repeat for step in asked) else []
    return " ".join([*repeats, *previews, phrases.confirm.format(actions=actions)])


def outcome(step: Step, phrases: Phrases) -> str:
    phrase: str = getattr(phrases, step.status)
    if step.undo == "failed":
        phrase = phrases.undo_failed
    elif step.undo == "started" and step.status == "unknown":
        phrase = phrases.undo_unknown
    elif step.has_an_unexplained_false:
        phrase = phrases.answered_no
    sentence = phrase.format(action=describe(step.label, step.arguments))
    return f"{sentence} {_sentence(step.reason)}" if step.reason else sentence


def unreported_outcomes(record: Record, phrases: Phrases) -> list[str]:
    unmet = set(record.unmet_calls())
    sentences = [
        sentence for call in record.calls() if call.is_done or call in unmet for sentence in _outcomes_of(call, phrases)
    ]
    if not any(step.status in ("done", "undone", "unknown", "failed") for step in record.steps()):
        sentences.append(phrases.nothing_done)
    return sentences


def _outcomes_of(call: Call, phrases: Phrases) -> list[str]:
    if not call.steps:
        return [phrases.skipped.format(action=describe(cut(call.tool, MAX_VALUE_CHARS), call.arguments))]
    steps = [step for step in call.steps if not step.is_reported]
    # A message may speak for its whole call ("Booked and paid."), so it is used only if the whole call is done.
    if call.is_done and any(step.message for step in steps):
        return [step.message for step in steps if step.message]
    return [outcome(step, phrases) for step in steps]


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "。")) else f"{text}."
