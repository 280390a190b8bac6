"""Whether a value was said, shown or looked up. It compares characters and numbers, so it needs no language."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from brui.inference.local.conversation import Conversation, parsed
from brui.inference.local.numbers import in_digits, written_numbers
from brui.inference.local.tools import Field, names_an_id, spoken

_STEM_CHARS = 4
"""Two words that start with this many like letters count as one, so that endings do not matter."""
_MIN_WORD_CHARS = 3


class Evidence:
    def __init__(self, conversation: Conversation) -> None:
        turns = conversation.turns
        answers = [answer for turn in turns for answer in turn.answers]
        texts = [conversation.context, *(result for answer in answers for result in answer.results)]
        self._data = [parsed(text) for text in texts if text]
        said = _plain("\n".join(reading for turn in turns for reading in (turn.sentence, *in_digits(turn.sentence))))
        earlier = [_as_text(call.arguments) for answer in answers for call in answer.calls]
        shown = [conversation.instructions, *map(_as_text, self._data), *earlier, *(answer.text for answer in answers)]
        self._said, self._known = said, f"{said}\n{_plain(' '.join(shown))}"
        self._state = parsed(conversation.context)
        self._dialogue = _plain(" ".join([said, *earlier, *texts[1:], *(answer.text for answer in answers)]))
        self._known_stems = _stems(self._known)
        self._numbers = written_numbers(self._known)

    def is_made_up(self, field: Field, value: Any) -> bool:
        """An id or an address that stands nowhere. Other values may rightly be worded or worked out by the model."""
        if field.choices or value == field.schema.get("default"):
            return False
        for key, leaf in _leaves(value, field.name):
            if names_an_id(key) and not self._holds(leaf, self._known) and not self._was_spelled(leaf):
                return True
            if re.fullmatch(r"\S+@\S+", str(leaf)) and not self._was_spelled(leaf, self._known):
                return True
        return False

    def is_id_of_another_kind(self, field: Field, value: Any) -> bool:
        """The user did not say it, and the data has it only as, say, a `user_id`, where a `note_id` is wanted."""
        if not field.is_id or self._holds(value, self._said):
            return False
        keys = [key for data in self._data for key, leaf in _leaves(data, "") if str(leaf) == str(value)]
        wanted = _kind(field.name)
        return bool(wanted and keys) and all(
            names_an_id(key) and _kind(key) and not _kind(key) & wanted for key in keys
        )

    def is_unmentioned_record(self, field: Field, value: Any) -> bool:
        """The id is that of one among several records of the state, and nothing but the model singles that one out."""
        values = value if isinstance(value, list) else [value]
        return field.is_id and any(self._is_unmentioned(str(each)) for each in values)

    def _is_unmentioned(self, an_id: str) -> bool:
        places = sum(str(leaf) == an_id for _, leaf in _leaves(self._state, ""))
        if places != 1 or self._holds(an_id, self._dialogue):  # A second place, such as `selected`, points to it.
            return False
        for records in (each for each in _collections(self._state) if isinstance(each, list) and len(each) > 1):
            words = [{str(leaf) for _, leaf in _leaves(record, "")} for record in records]
            for own in (each for each in words if an_id in each):
                common = set.intersection(*words)
                stems = {
                    stem
                    for stem in _stems(_plain(" ".join(own - common)))
                    if len(stem) >= _MIN_WORD_CHARS or not stem.isalpha()
                }
                return not stems & _stems(self._dialogue)
        return False

    def was_said(self, value: Any) -> bool:
        return _stems(_plain(str(value))) <= _stems(self._said)

    def has_number(self, number: float) -> bool:
        return any(round(abs(number) * scale, 6) in self._numbers for scale in (1, 100, 0.001))

    def has_words(self, text: str) -> bool:
        return bool(text) and _stems(_plain(text)) <= self._known_stems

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


def _kind(id_name: str) -> set[str]:
    return _stems(" ".join(spoken(id_name).split()[:-1]))


def _leaves(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for inner, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _leaves(item, inner)
    elif value is not None:
        yield key, value


def _collections(data: Any) -> Iterator[Any]:
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from _collections(item)


def _as_text(data: Any) -> str:
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)


def _plain(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def _stems(text: str) -> set[str]:
    return {word[:_STEM_CHARS] for word in re.findall(r"[^\W_]+", text)}
