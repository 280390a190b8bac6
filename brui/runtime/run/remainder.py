"""Looks for signs that a sentence asks for more than the run has done. No I/O.

A wrong sign costs a model request, and a missed one loses an action.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any

from brui.config.phrases import Phrases
from brui.runtime.journal.record import Call, Record
from brui.runtime.setup.toolset import Toolset
from brui.values import as_text

_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STEM_CHARS = 6
_MAX_FILLER_BYTES = 2
"""Words as short as "a" and "to" ask for nothing. One Chinese character is longer."""
_RESULT_DEPTH = 3
_RESULT_WIDTH = 50


class Remainder:
    """The sentence, less what the done calls explain."""

    def __init__(self, record: Record, tools: Toolset, phrases: Phrases) -> None:
        self._record = record
        self._tools = tools
        self._phrases = phrases
        self._done = [call for call in record.calls() if call.is_done and call.tool in tools.routes]

    def may_need_a_call(self) -> bool:
        """Words that are merely left over are no sign."""
        was_one_call = sum(bool(call.steps) for call in self._record.rounds[-1].calls) == 1
        if was_one_call and self._has_more_parts_than_calls():
            return True
        return self._names_another_tool() or (self._a_result_feeds_another_tool() and bool(self._unexplained))

    def is_empty(self) -> bool:
        """The stricter question, for when the model can no longer be asked."""
        return not (self._unexplained or self._has_more_parts_than_calls() or self._names_another_tool())

    def _has_more_parts_than_calls(self) -> bool:
        made = sum(any(step.message or step.is_in_effect for step in call.steps) for call in self._done)
        return made < _count_requests(self._record.request.text, self._phrases.conjunctions)

    @cached_property
    def _said(self) -> set[str]:
        return set(_stems(self._record.request.text))

    @cached_property
    def _beyond_the_calls(self) -> set[str]:
        """The sentence's words that are in no call's name or arguments."""
        calls = " ".join(f"{call.tool} {as_text(call.proposed or call.arguments)}" for call in self._done)
        return {stem for stem in self._said.difference(_stems(calls)) if len(stem.encode()) > _MAX_FILLER_BYTES}

    @cached_property
    def _unexplained(self) -> set[str]:
        """Those of them that are also in nothing that describes the calls."""
        described = [*self._phrases.courtesies, *self._phrases.conjunctions]
        for call in self._done:
            route = self._tools.routes[call.tool]
            described += [route.description, *(f"{each.label or ''} {each.message or ''}" for each in route.actions)]
        return self._beyond_the_calls.difference(_declared_stems(" ".join(described)))

    def _other_tools(self) -> list[str]:
        called = {call.tool for call in self._done}
        return [tool for tool in self._tools.routes if tool not in called]

    def _names_another_tool(self) -> bool:
        if self._beyond_the_calls.isdisjoint(_declared_stems(self._tools.names)):  # spares a plain command the search
            return False
        for tool in self._other_tools():
            for name in (tool, *(action.label or "" for action in self._tools.routes[tool].actions)):
                stems = _declared_stems(name)
                # A name's verb and object stand at its ends, and words such as "from" between them.
                telling = self._beyond_the_calls.intersection(stems[:1] + stems[-1:])
                if telling and (self._said.issuperset(stems) or telling & self._unexplained):
                    return True
        return False

    def _a_result_feeds_another_tool(self) -> bool:
        found = [
            each for call in self._record.rounds[-1].calls if call in self._done for each in self._new_values(call)
        ]
        for tool in self._other_tools() if found else ():
            for parameter in self._tools.routes[tool].schema.required:
                wanted = set(_declared_stems(parameter))
                if any(wanted <= key | owner and (wanted & key or key == {"id"}) for key, owner in found):
                    return True
        return False

    def _new_values(self, call: Call) -> Iterator[tuple[set[str], set[str]]]:
        """For each value that nobody gave: the words of its key, and of what it belongs to."""
        tool = f"{call.tool} {self._tools.routes[call.tool].description}"
        for step in call.steps:
            for path, value in _values_in(step.result, ()):
                key = path[-1] if path else "id"
                is_an_identifier = isinstance(value, int) or (isinstance(value, str) and len(value.split()) == 1)
                is_given = key in call.arguments or value in call.arguments.values()
                if (path or is_an_identifier) and not is_given:
                    yield set(_stems(key)), {*_declared_stems(tool), *_stems(" ".join(path))}


def _values_in(result: Any, path: tuple[str, ...], depth: int = 0) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(result, dict) and depth < _RESULT_DEPTH:
        for key in list(result)[:_RESULT_WIDTH]:
            yield from _values_in(result[key], (*path, key), depth + 1)
    elif isinstance(result, list) and result and depth < _RESULT_DEPTH:  # its items are alike
        yield from _values_in(result[0], path, depth + 1)
    elif isinstance(result, str | int | float) and not isinstance(result, bool):
        yield path, result


def _stems(text: str) -> tuple[str, ...]:
    """The words' beginnings, so that a plural or another ending still matches."""
    return tuple(word.removesuffix("s")[:_STEM_CHARS] for word in _WORD.findall(_CAMEL_HUMP.sub(" ", text).casefold()))


_declared_stems = lru_cache(maxsize=16_384)(_stems)


def _count_requests(sentence: str, conjunctions: tuple[str, ...]) -> int:
    """How many things the sentence may ask for, by its punctuation and its conjunctions."""
    parts = [part for part in _separators(conjunctions).split(sentence) if any(map(str.isalnum, part))]
    if len(parts) > 1:  # "the porch, the attic and the hall"
        return len(parts) + sum(part.strip(", ").count(", ") for part in parts)
    clauses = [len(clause.split()) for clause in sentence.split(", ")]
    return 1 + sum(words >= 3 for words in clauses[1:]) if clauses[0] >= 2 else 1


@cache
def _separators(conjunctions: tuple[str, ...]) -> re.Pattern[str]:
    words = [rf"(?<!\S){re.escape(word)}(?![^\s,])" for word in conjunctions]
    return re.compile("|".join([r"[.!?](?=\s)", r"[;\n。；]", *words]), re.IGNORECASE)
