"""Looks for signs that a sentence asks for more than the run has done. No I/O.

A wrong sign costs a model request, and a missed one loses an action.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from brui.config.phrases import Phrases
from brui.runtime.journal.record import Call, Record
from brui.runtime.journal.sentence import count_requests, declared_stems, parts, stems, telling_stems
from brui.runtime.setup.toolset import Toolset
from brui.values import as_text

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
        return (
            made < count_requests(self._record.request.text, self._phrases.conjunctions) or self._a_part_has_no_call()
        )

    def _a_part_has_no_call(self) -> bool:
        """One part may have taken two calls, as in "Open a trip with Bob and Cyd", so that counting is not enough."""
        if len(self._done) < 2:
            return False
        said = parts(self._record.request.text, self._phrases.conjunctions)
        listed = [set(stems(item)) for part in said for item in part.split(", ")] if len(said) > 1 else []
        values = [telling_stems(as_text(list((call.proposed or call.arguments).values()))) for call in self._done]
        without_a_call = sum(bool(part & self._unexplained) and all(map(part.isdisjoint, values)) for part in listed)
        placed = {frozenset(each) for each in values if each & self._said}
        return without_a_call > len(values) - len(placed)

    @cached_property
    def _said(self) -> set[str]:
        return set(stems(self._record.request.text))

    @cached_property
    def _beyond_the_calls(self) -> set[str]:
        """The sentence's words that are in no call's name or arguments."""
        calls = " ".join(f"{call.tool} {as_text(call.proposed or call.arguments)}" for call in self._done)
        return telling_stems(self._record.request.text).difference(stems(calls))

    @cached_property
    def _unexplained(self) -> set[str]:
        """Those of them that are also in nothing that describes the calls."""
        described = [*self._phrases.courtesies, *self._phrases.conjunctions]
        for call in self._done:
            route = self._tools.routes[call.tool]
            described += [route.description, *(f"{each.label or ''} {each.message or ''}" for each in route.actions)]
        return self._beyond_the_calls.difference(declared_stems(" ".join(described)))

    def _other_tools(self) -> list[str]:
        called = {call.tool for call in self._done}
        return [tool for tool in self._tools.routes if tool not in called]

    def _names_another_tool(self) -> bool:
        if self._beyond_the_calls.isdisjoint(declared_stems(self._tools.names)):  # spares a plain command the search
            return False
        for tool in self._other_tools():
            for name in (tool, *(action.label or "" for action in self._tools.routes[tool].actions)):
                words = declared_stems(name)
                # A name's verb and object stand at its ends, and words such as "from" between them.
                telling = self._beyond_the_calls.intersection(words[:1] + words[-1:])
                if telling and (self._said.issuperset(words) or telling & self._unexplained):
                    return True
        return False

    def _a_result_feeds_another_tool(self) -> bool:
        found = [
            each for call in self._record.rounds[-1].calls if call in self._done for each in self._new_values(call)
        ]
        made = {word for call in self._done for word in declared_stems(call.tool)}
        given = {name for call in self._done for name in call.arguments}
        for tool in self._other_tools() if found else ():
            for parameter in self._tools.routes[tool].schema.required:
                wanted = set(declared_stems(parameter))
                for key, owner, is_an_id in found:
                    if wanted <= key | owner and (wanted & key or key == {"id"}):
                        return True
                    # The key may be anything, such as `uuid` or `ref`, so a parameter has to name what was made.
                    if is_an_id and parameter not in given and wanted & made:
                        return True
        return False

    def _new_values(self, call: Call) -> Iterator[tuple[set[str], set[str], bool]]:
        """For each value that nobody gave: the words of its key and of its owner, and whether it looks like an id."""
        tool = f"{call.tool} {self._tools.routes[call.tool].description}"
        for step in call.steps:
            for path, value in _values_in(step.result, ()):
                key = path[-1] if path else "id"
                is_one_word = isinstance(value, int) or (isinstance(value, str) and len(value.split()) == 1)
                is_given = key in call.arguments or value in call.arguments.values()
                if (path or is_one_word) and not is_given:
                    yield set(stems(key)), {*declared_stems(tool), *stems(" ".join(path))}, _looks_like_an_id(value)


def _values_in(result: Any, path: tuple[str, ...], depth: int = 0) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(result, dict) and depth < _RESULT_DEPTH:
        for key in list(result)[:_RESULT_WIDTH]:
            yield from _values_in(result[key], (*path, key), depth + 1)
    elif isinstance(result, list) and result and depth < _RESULT_DEPTH:  # its items are alike
        yield from _values_in(result[0], path, depth + 1)
    elif isinstance(result, str | int | float) and not isinstance(result, bool):
        yield path, result


def _looks_like_an_id(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and " " not in value and any(map(str.isdigit, value)))
