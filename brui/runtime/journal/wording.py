"""Says in plain words what was and was not done."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from pydantic_core import to_json

from brui.config.phrases import Phrases
from brui.runtime.journal.choices import labels_of
from brui.runtime.journal.formats import for_user
from brui.runtime.journal.record import Call, Record, Step
from brui.values import cut, in_words

MAX_VALUE_CHARS = 100
MAX_SPOKEN_OPTIONS = 6
LIKE_STEPS_IN_ONE_LINE = 5
"""From so many on, steps that differ only in their arguments are told together."""

_ENGLISH = Phrases.model_construct()


def describe(
    label: str,
    arguments: Mapping[str, Any],
    phrases: Phrases = _ENGLISH,
    titles: Mapping[str, str] | None = None,
    *,
    in_full: bool = False,
) -> str:
    shown = [_pair(name, [value], phrases, titles or {}, in_full) for name, value in arguments.items()]
    return f"{label} ({', '.join(shown)})" if shown else label


def question(steps: Iterable[Step], phrases: Phrases) -> str:
    """Nothing is cut: a yes covers only what was shown."""
    asked = [step for step in steps if step.needs_approval]
    own_questions = [
        step.pause.question for step in asked if step.pause and "?" in step.pause.question.partition("://")[0]
    ]
    if len(own_questions) == len(asked) and asked:
        return " ".join(own_questions)
    actions = "; ".join(_describe_steps(like, phrases, in_full=True) for like in _like_steps(asked, lambda _: None))
    previews = _in_few_lines((step, _sentence(step.preview)) for step in asked if step.preview)
    repeats = [phrases.repeat] if any(step.is_repeat for step in asked) else []
    return " ".join([*repeats, *previews, phrases.confirm.format(actions=actions)])


def spoken_options(reply: str, options: Sequence[str]) -> str:
    """What a voice adds to a reply that ends with an Ask's question, since a listener has no buttons to read."""
    if len(options) > MAX_SPOKEN_OPTIONS or all(option in reply for option in options):
        return ""
    return f" {', '.join(options)}?"


def outcomes(steps: Iterable[Step], phrases: Phrases) -> list[str]:
    sentences = []
    for like in _like_steps(steps, lambda step: (_phrase_for(step, phrases), step.reason)):
        sentence = _phrase_for(like[0], phrases).format(action=_describe_steps(like, phrases))
        sentences.append(f"{sentence} {_sentence(like[0].reason)}" if like[0].reason else sentence)
    return sentences


def not_done(steps: Iterable[Step], phrases: Phrases) -> list[str]:
    return [
        phrases.skipped.format(action=_describe_steps(like, phrases)) for like in _like_steps(steps, lambda _: None)
    ]


def unreported_outcomes(record: Record, phrases: Phrases) -> list[str]:
    unmet = set(record.unmet_calls())
    sentences: list[str] = []
    for kind, group in groupby((call for call in record.calls() if call.is_done or call in unmet), _how_it_is_told):
        calls = list(group)
        steps = [step for call in calls for step in call.steps if not step.is_reported]
        if kind == "messages":
            sentences += messages(steps)
        elif kind == "outcomes":
            sentences += outcomes(steps, phrases)
        else:
            described = (describe(cut(call.tool, MAX_VALUE_CHARS), call.arguments, phrases) for call in calls)
            sentences += (phrases.skipped.format(action=each) for each in described)
    may_have_acted = ("done", "undone", "unknown", "failed")
    # A call that stopped to ask may have done a part, unless it has heard the no and said nothing.
    is_half_way = any(step.pause and (step.reason or not step.started) for step in record.steps())
    if not (is_half_way or any(step.status in may_have_acted for step in record.steps())):
        sentences.append(phrases.nothing_done)
    return sentences


def messages(steps: Iterable[Step]) -> list[str]:
    return _in_few_lines((step, step.message) for step in steps if step.message)


def _in_few_lines(sentences: Iterable[tuple[Step, str]]) -> list[str]:
    """Takes each sentence with its step. Many of one action become one: "Moved task 1, 2, 3, 4, 5 to Done"."""
    lines = []
    for _, group in groupby(sentences, lambda each: each[0].action):
        row = list(group)
        merged = _merged(row) if len(row) >= LIKE_STEPS_IN_ONE_LINE else None
        lines += [merged] if merged else [text for _, text in row]
    return lines


def _merged(row: list[tuple[Step, str]]) -> str | None:
    """Only where they differ in whole values: "Deleted Q1 plan, budget" would name a file that is still there."""
    texts = [text for _, text in row]
    if len(set(texts)) == 1:
        return f"{len(texts)} × {texts[0]}"
    values = [{each for each in _values_of(step) if each in text} - {"", text} for step, text in row]
    words = [_words(text.removesuffix("."), known) for text, known in zip(texts, values, strict=True)]
    start = _shared_start(each[:-1] for each in words)
    end = _shared_start(each[:start:-1] for each in words)  # leaves each at least one word of its own
    parts = [each[start : len(each) - end] for each in words]
    edges = ((word, known) for part, known in zip(parts, values, strict=True) for word in (part[0], part[-1]))
    if not ((start or end) and all(_is_a_value(word, known) for word, known in edges)):
        return None
    own = list(map(" ".join, parts))
    listed = ("; " if any("," in each or " " in each for each in own) else ", ").join(own)
    return _sentence(" ".join([*words[0][:start], listed, *words[0][len(words[0]) - end :]]))


def _values_of(step: Step) -> Iterator[str]:
    left = [step.defaults, step.arguments, step.result]
    while left:
        if isinstance(value := left.pop(), dict):
            left += value.values()
        else:
            yield in_words(value)
            left += value if isinstance(value, list) else ()


def _words(text: str, values: set[str]) -> list[str]:
    """A value is one word, and so is a number such as 1 000."""
    spaced = sorted((each for each in values if " " in each), key=len, reverse=True)
    return re.findall(f"(?:{'|'.join([*map(re.escape, spaced), r'(?<=\d) (?=\d)', '[^ ]'])})+", text) or [text]


def _is_a_value(word: str, values: set[str]) -> bool:
    return any(map(str.isdigit, word)) or any(each in word for each in values)


def _shared_start(rows: Iterable[list[str]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))


def _how_it_is_told(call: Call) -> str:
    if not call.steps:
        return "call"
    # A message may speak for its whole call ("Booked and paid."), so it is used only if the whole call is done.
    has_a_message = any(step.message and not step.is_reported for step in call.steps)
    return "messages" if call.is_done and has_a_message else "outcomes"


def _phrase_for(step: Step, phrases: Phrases) -> str:
    if step.undo == "failed":
        return phrases.undo_failed
    if step.undo == "started" and step.status == "unknown":
        return phrases.undo_unknown
    phrase: str = phrases.answered_no if step.has_an_unexplained_false else getattr(phrases, step.status)
    return phrase


def _like_steps(steps: Iterable[Step], also_shared: Callable[[Step], Hashable]) -> Iterator[Sequence[Step]]:
    """Each step alone, but for long rows of one action."""
    for _, group in groupby(steps, lambda step: (step.action, also_shared(step))):
        row = list(group)
        yield from [row] if len(row) >= LIKE_STEPS_IN_ONE_LINE else ([step] for step in row)


def _describe_steps(steps: Sequence[Step], phrases: Phrases, *, in_full: bool = False) -> str:
    """What they all share stands once."""
    label, titles = steps[0].label, steps[0].titles
    rows = [step.arguments | step.defaults | step.arguments if in_full else step.arguments for step in steps]
    rows = [row | labels_of(row, step.schema) for row, step in zip(rows, steps, strict=True)]
    if len(rows) == 1:
        return describe(label, rows[0], phrases, titles, in_full=in_full)
    shared = {name: value for name, value in rows[0].items() if all(_holds(row, name, value) for row in rows)}
    own = [{name: value for name, value in row.items() if name not in shared} for row in rows]
    shown = [_pair(name, [value], phrases, titles, in_full) for name, value in shared.items()]
    names = {name for each in own for name in each}
    if len(names) == 1 and all(own):
        name = names.pop()
        shown.append(_pair(name, [each[name] for each in own], phrases, titles, in_full))
    elif names:
        shown += (describe("", each, phrases, titles, in_full=in_full).strip() or "()" for each in own)
    return f"{len(steps)} × {label} ({', '.join(shown)})" if shown else f"{len(steps)} × {label}"


def _holds(arguments: Mapping[str, Any], name: str, value: Any) -> bool:
    return name in arguments and type(arguments[name]) is type(value) and arguments[name] == value


def _pair(name: str, values: list[Any], phrases: Phrases, titles: Mapping[str, str], in_full: bool) -> str:
    texts = [for_user(value, phrases) for value in values]
    pair = f"{titles.get(name, name)}: {('; ' if any(',' in text for text in texts) else ', ').join(texts)}"
    if not _is_printable(pair):  # a line break in a value must not pass for the end of the description
        pair = to_json({name: values if values[1:] else values[0]}, ensure_ascii=True).decode()[1:-1]
    return pair if in_full else cut(pair, MAX_VALUE_CHARS * len(values))


def _is_printable(text: str) -> bool:
    """Many locales group digits with a space that does not break."""
    return text.isprintable() or all(char.isprintable() or unicodedata.category(char) == "Zs" for char in text)


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "。")) else f"{text}."
