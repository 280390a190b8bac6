"""Whether a value was said, shown or looked up. It compares characters and numbers, so it needs no language."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from brui.inference.local.conversation import Conversation, parsed
from brui.inference.local.numbers import in_digits, written_numbers
from brui.inference.local.tools import Field, Tool, spoken

_STEM_CHARS = 4
"""Two words that start with this many like letters count as one, so that endings do not matter."""


@dataclass(frozen=True, slots=True)
class _Place:
    """Where a value stands in the state or a result."""

    keys: tuple[str, ...]
    record: Any


class Evidence:
    def __init__(self, conversation: Conversation) -> None:
        turns = conversation.turns
        answers = [answer for turn in turns for answer in turn.answers]
        texts = [conversation.context, *(result for answer in answers for result in answer.results)]
        self._data = [parsed(text) for text in texts if text]
        said = _plain("\n".join(reading for turn in turns for reading in (turn.sentence, *in_digits(turn.sentence))))
        earlier = [json.dumps(call.arguments, ensure_ascii=False) for answer in answers for call in answer.calls]
        shown = [conversation.instructions, *map(_as_text, self._data), *earlier, *(answer.text for answer in answers)]
        self._said, self._known = said, f"{said}\n{_plain(' '.join(shown))}"
        self._said_stems, self._known_stems = _stems(said), _stems(self._known)
        self._numbers = written_numbers(self._known)
        self.sentence = turns[-1].sentence

    def is_made_up(self, field: Field, value: Any) -> bool:
        """An id or an address that stands nowhere. Other values may rightly be worded or worked out by the model."""
        if field.choices or value == field.schema.get("default"):
            return False
        for key, leaf in _leaves(value, field.name):
            if _names_an_id(key) and not self._holds(leaf, self._known) and not self._was_spelled(leaf):
                return True
            if re.fullmatch(r"\S+@\S+", str(leaf)) and not self._was_spelled(leaf, self._known):
                return True
        return False

    def is_id_of_another_kind(self, field: Field, value: Any) -> bool:
        """The user did not say it, and the data has it only as, say, a `user_id`, where a `note_id` is wanted."""
        kinds = [_stems(spoken(place.keys[-1])) - {"id"} for place in self._id_places(field, value) if place.keys]
        keyed = [_names_an_id(place.keys[-1]) for place in self._id_places(field, value) if place.keys]
        wanted = _stems(spoken(field.name)) - {"id", "ids"}
        return bool(wanted and kinds) and all(keyed) and all(kind and not kind & wanted for kind in kinds)

    def names_no_such_record(self, tool: Tool, field: Field, value: Any) -> bool:
        """The id is from the data, and neither the tool nor the user mentions what it belongs to."""
        places = self._id_places(field, value)
        own = _stems(spoken(f"{tool.name} {field.name}")) - {"id"}
        in_one_list = len(places) == 1 and not _stems(_plain(_values(places[0].record))) & self._said_stems
        elsewhere = bool(places) and not any(_stems(spoken(" ".join(place.keys))) & own for place in places)
        return in_one_list or (elsewhere and all(len(place.keys) > 1 for place in places))

    def has_number(self, number: float) -> bool:
        return any(round(abs(number) * scale, 6) in self._numbers for scale in (1, 100, 0.001))

    def unknown_share(self, text: str) -> float:
        """Of its words: how many stand nowhere."""
        stems = _stems(_plain(text))
        return len(stems - self._known_stems) / len(stems) if stems else 1

    def supports(self, reply: str, declared: str) -> bool:
        """Each number of a reply was shown or is a count, and each item of a list in it was shown."""
        longest = max((len(each) for data in self._data for each in _collections(data)), default=0)
        numbers = self._numbers | written_numbers(declared) | set(range(longest + 1))
        for digits in re.findall(r"\d+(?:[.,]\d+)*", reply):
            if not written_numbers(digits) & numbers:
                return False
        known = self._known_stems | _stems(_plain(declared))
        items = [item for item in _plain(reply).split(", ")[1:-1] if len(item.split()) <= 2]
        return all(_stems(item) & known for item in items)

    def _id_places(self, field: Field, value: Any) -> list[_Place]:
        if not _names_an_id(field.name) or isinstance(value, list | dict) or self._holds(value, self._said):
            return []
        return [place for data in self._data for place in _places(data, str(value), ())]

    def _holds(self, value: Any, text: str) -> bool:
        return bool(re.search(rf"(?<![^\W_]){re.escape(_plain(str(value)))}(?![^\W_])", text))

    def _was_spelled(self, value: Any, text: str | None = None) -> bool:
        """As in "B 12", "four oh two" or "ann at example dot com"."""
        runs, squashed = re.findall(r"\d+|[^\W\d_]+", _plain(str(value))), re.sub(r"[\W_]", "", text or self._said)
        digits = [run for run in runs if run.isdigit()]
        if text is None and digits:  # The model may add the prefix that the schema shows.
            return all(
                re.search(rf"(?<!\d)0*{'[ .-]?'.join(run.lstrip('0') or '0')}(?!\d)", self._said) for run in digits
            )
        return bool(runs) and all(run in squashed for run in runs)


def _names_an_id(name: str) -> bool:
    return spoken(name).split()[-1:] in (["id"], ["ids"], ["uuid"])


def _leaves(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for inner, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _leaves(item, inner)
    elif value is not None:
        yield key, value


def _places(data: Any, value: str, keys: tuple[str, ...]) -> Iterator[_Place]:
    if isinstance(data, dict | list):
        for path, item in (
            (((*keys, key), item) for key, item in data.items())
            if isinstance(data, dict)
            else ((keys, item) for item in data)
        ):
            if isinstance(item, dict | list):
                yield from _places(item, value, path)
            elif str(item) == value:
                yield _Place(path, data)


def _collections(data: Any) -> Iterator[Any]:
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from _collections(item)


def _values(record: Any) -> str:
    return " ".join(str(leaf) for _, leaf in _leaves(record, ""))


def _as_text(data: Any) -> str:
    return (
        " ".join(f"{key} {leaf}" for key, leaf in _leaves(data, ""))
        + " "
        + " ".join(key for each in _collections(data) if isinstance(each, dict) for key in each)
    )


def _plain(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def _stems(text: str) -> set[str]:
    return {word[:_STEM_CHARS] for word in re.findall(r"[^\W_]+", text)}
