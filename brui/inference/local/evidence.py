"""Where a value may come from, and which parts of the sentence are accounted for."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from brui.inference.local import intent
from brui.inference.local.conversation import Call, Conversation, parsed
from brui.inference.local.quantities import Span
from brui.inference.local.tools import Tool
from brui.inference.local.words import VERB_KINDS, VERBS, Word, content_stems, words

Origin = Literal["context", "result", "call"]

_MAX_NESTING = 20


@dataclass(frozen=True, slots=True)
class Fact:
    """A value from outside the sentence."""

    origin: Origin
    key: str
    path: frozenset[str]
    """The stems of the keys that lead to it."""
    value: Any
    mentions: frozenset[str]
    """The stems that the sentence shares with the record which holds it."""


@dataclass(frozen=True, slots=True)
class Candidate:
    value: Any
    span: Span | None = None
    """Where the sentence states it. Without one it comes from the context, a result or an earlier call."""
    weight: float = 1
    is_plain: bool = False
    """It is unmistakably meant for a field of this kind, as an email address is."""


def overlaps(span: Span | None, others: Iterable[Span]) -> bool:
    return span is not None and any(span[0] < end and start < span[1] for start, end in others)


class Evidence:
    def __init__(self, conversation: Conversation, alike: Callable[[str, str], float]) -> None:
        *past, turn = conversation.turns
        self.turn = turn
        self.alike = alike
        """How close two texts are in meaning, from 0 to 1."""
        self.sentence = turn.sentence
        self.words = words(self.sentence)
        self.focus: Span = (0, len(self.sentence))
        """The command that the current call answers."""
        self.taken: list[Span] = []
        """What the current call has used."""
        self.phrases: list[Span] = []
        """The names and titles among them."""
        self.spent: list[Span] = []
        """What the calls before it have used."""
        self.said = frozenset(word.stem for word in self.words if not word.is_filler)
        self.facts = list(self._facts("context", parsed(conversation.context or "null")))

        # Without a word that points back, "set a timer" would silently get the minutes of the last one.
        self.refers_back = bool(past and intent.REFERS_BACK.search(self.sentence))
        self.last_calls = next((each.calls for each in reversed(past) if each.calls), []) if self.refers_back else []
        self.told = [each.sentence for each in past[-3:] if not each.calls and re.search(r"(?i)\bmy\b", self.sentence)]
        """Earlier sentences that led to no call, such as "my name is Alice"."""
        for call in self.last_calls:
            self.remember(call)
        for answer in (answer for each in (*past[-3:], turn) for answer in each.answers):
            for result in answer.results:
                self.facts += self._facts("result", parsed(result))

    def remember(self, call: Call) -> None:
        self.facts += self._facts("call", call.arguments)

    def begin_call(self, focus: Span) -> None:
        self.spent += self.taken
        self.taken, self.focus = [], focus

    def take_words(self, value: Any) -> None:
        """Marks the words that point to a value which the sentence does not spell out."""
        mentions = (fact.mentions for fact in self.facts if fact.value == value and fact.origin != "call")
        self.explain(content_stems(str(value)).union(*mentions))

    def explain(self, stems: frozenset[str]) -> None:
        self.taken += [word.span for word in self.unused(self.focus) if word.stem in stems]

    def has_more_after_joint(self, tool: Tool) -> bool:
        """Whether an "and" or a comma stands between a value that is used and a word that is not."""
        used = [span for span in self.taken + self.spent if self.in_focus(span)]
        for word in self.could_be_values(tool):
            for start, end in used:
                between = self.sentence[min(end, word.end) : max(start, word.start)]
                if len(between) < 24 and intent.JOINT.search(between):
                    return True
        return False

    def only_looks_up(self, tool: Tool) -> bool:
        """Where the tool's own verb does not tell, the command's does."""
        asks = intent.QUESTION.match(self.command) or intent.opening_verb(self.command) in VERB_KINDS["read"]
        return tool.reads or bool(asks and not tool.changes and not tool.is_imperative)

    def in_focus(self, span: Span) -> bool:
        return overlaps(span, [self.focus])

    @property
    def command(self) -> str:
        return self.sentence[slice(*self.focus)]

    def unused(self, span: Span) -> list[Word]:
        """The words of substance in `span` that are not part of any value."""
        used = self.taken + self.spent
        return [
            word
            for word in self.words
            if span[0] <= word.start < span[1] and not word.is_filler and not overlaps(word.span, used)
        ]

    def unexplained(self, known: frozenset[str]) -> list[Word]:
        return [word for word in self.unused(self.focus) if word.stem not in known]

    def could_be_values(self, tool: Tool) -> list[Word]:
        """The unused words that do more than name the tool and its fields."""
        return self.unexplained(tool.name_stems | tool.verbs | tool.field_stems | VERBS)

    def _facts(self, origin: Origin, data: Any, keys: tuple[str, ...] = (), record: Any = None) -> Iterator[Fact]:
        if len(keys) > _MAX_NESTING:
            return
        if isinstance(data, dict):
            text = " ".join(str(value) for value in data.values() if isinstance(value, str | int))
            mentions = content_stems(text) & self.said
            for key, value in data.items():
                # The key is itself a value where it indexes records, or where the sentence names it.
                is_id = bool(keys) and isinstance(value, dict) and all(isinstance(v, dict) for v in data.values())
                if is_id or (keys and content_stems(key) & self.said):
                    shared = content_stems(f"{key} {value}") & self.said
                    yield from self._facts(origin, key, (*keys, "id" if is_id else "name"), shared)
                yield from self._facts(origin, value, (*keys, key), mentions)
        elif isinstance(data, list):
            for item in data:
                yield from self._facts(origin, item, (*keys, keys[-1] if keys else ""))
        elif data is not None:
            mentions = content_stems(str(data)) & self.said if record is None else record
            yield Fact(origin, keys[-1] if keys else "", content_stems(" ".join(keys)), data, mentions)
