"""Fills in one call: walks its schema, and decides which optional fields and how many items it has."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from brui.inference.local import intent
from brui.inference.local.draft import Draft, Option
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.prompt import inert
from brui.inference.local.tools import Field, Tool, literal
from brui.inference.local.values.candidates import candidates
from brui.inference.local.values.chooser import Chooser, Missing
from brui.inference.local.values.pick import pick

_MAX_ITEMS = 50
# A hint this strong puts an optional field into the call without asking the model.
_CERTAIN = 100


class Arguments:
    def __init__(self, draft: Draft, evidence: Evidence, tool: Tool) -> None:
        self._draft = draft
        self._evidence = evidence
        self._tool = tool
        self._chooser = Chooser(draft, evidence, tool)

    @property
    def is_doubtful(self) -> bool:
        return bool(self._chooser.doubts)

    def fill(self) -> dict[str, Any]:
        """Raises Missing."""
        self._draft.write(f"{self._tool.name}(")
        *others, last = self._tool.arguments.branches
        for branch in others:
            with suppress(Missing), self._attempt():
                return self._whole(branch)
        return self._whole(last)

    def _whole(self, branch: Field) -> dict[str, Any]:
        arguments = self._members(branch, "{}=", ")")
        if not self._tool.arguments.accepts(arguments):  # A rule that spans fields, such as `dependentRequired`.
            absent = [field for field in branch.properties if field.name not in arguments]
            raise Missing(absent[0] if absent else branch)
        return arguments

    def _members(self, parent: Field, key_form: str, close: str) -> dict[str, Any]:
        values: dict[str, Any] = {}

        def key(field: Field) -> str:
            return (", " if values else "") + key_form.format(field.name)

        for field in parent.properties:
            if field.required:
                self._draft.write(key(field))
                values[field.name] = self._required(field)
        left = [field for field in parent.properties if not field.required]
        while hints := {field: weight for field in left if (weight := self._hint(field))}:
            certain = [field for field, weight in hints.items() if weight == _CERTAIN]
            options: dict[str, Option[Field | None]] = {key(f): Option(f, weight) for f, weight in hints.items()}
            if certain and len({field.annotation() for field in certain}) == len(certain):
                chosen: Field | None = certain[0]
            else:
                chosen = self._chooser.choose("next", options if certain else options | {close: Option(None)}).value
            if chosen is None:
                break
            left.remove(chosen)
            with suppress(Missing), self._attempt():
                self._draft.write(key(chosen))
                values[chosen.name] = self._value(chosen)
        self._draft.write(close)
        return values

    def _required(self, field: Field) -> Any:
        try:
            with self._attempt():
                return self._value(field)
        except Missing:
            for value in field.defaults:
                self._draft.write(literal(value))
                return value
            raise

    def _hint(self, field: Field) -> float:
        """How strongly the sentence suggests an optional field. At 0 the model is not even offered it."""
        evidence = self._evidence
        if field.branches != [field]:
            return max(map(self._hint, field.branches))
        if field.kind == "array":
            return self._hint(field.item)
        if field.kind == "object":
            return max(map(self._hint, field.properties))
        found = candidates(field, evidence)
        said = [c for c in found if c.span and evidence.in_focus(c.span) and not overlaps(c.span, evidence.spent)]
        earlier = [
            call for call in evidence.last_calls if call.name == self._tool.name and field.name in call.arguments
        ]
        if any(c.is_plain for c in said) or (earlier and intent.REPEATS.search(evidence.sentence)):
            return _CERTAIN
        is_named, left = bool(self._chooser.naming(field)), evidence.could_be_values(self._tool)
        if field.is_number:
            return 10 if said else is_named and evidence.only_looks_up(self._tool) and bool(left)
        if field.kind == "boolean":
            return 10 * is_named
        if (field.kind == "enum" and said) or any(c.value in field.examples for c in said):
            return 3
        if not left or (field.kind == "string" and not said):
            return 0
        return 5 if is_named else 3 if any(word.start and word.text.istitle() for word in left) else 1.5

    def _value(self, field: Field) -> Any:
        if field.branches != [field]:
            for branch in sorted(field.branches, key=self._hint, reverse=True):
                with suppress(Missing), self._attempt():
                    return self._checked(field, self._value(branch))
            raise Missing(field)
        if field.kind == "object":
            self._draft.write("{")
            return self._checked(field, self._members(field, '"{}": ', "}"))
        if field.kind == "array":
            return self._checked(field, self._items(field))
        candidate = pick(self._chooser, field)
        self._checked(field, candidate.value)
        self._draft.write(inert(literal(candidate.value)))
        if candidate.span:
            self._evidence.taken.append(candidate.span)
            self._evidence.phrases += [candidate.span] * (field.kind == "string" and not field.is_prose)
        elif field.kind != "boolean":  # The words that led to it are explained by it.
            self._evidence.take_words(candidate.value)
        return candidate.value

    def _checked(self, field: Field, value: Any) -> Any:
        if not field.accepts(value):
            raise Missing(field)
        return value

    def _items(self, field: Field) -> list[Any]:
        self._draft.write("[")
        items = [self._value(field.item)]
        while len(items) < field.schema.get("maxItems", _MAX_ITEMS):
            is_short = len(items) < field.schema.get("minItems", 0)
            hint = self._hint(field.item)
            if field.item.is_number:  # A range or a pair ends although numbers are left.
                hint = min(hint, 10)
            options = {", ": Option(True, hint), "]": Option(False)}
            if not (is_short or hint == _CERTAIN or (hint and self._chooser.choose("item", options).value)):
                break
            used = len(self._evidence.taken)
            try:
                with self._attempt():
                    self._draft.write(", ")
                    item = self._value(field.item)
                    if item in items and (isinstance(item, str) or len(self._evidence.taken) == used):
                        raise Missing(field)
            except Missing:
                break
            items.append(item)
        self._draft.write("]")
        return items

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Takes back what was written and used if the value turns out to be missing."""
        before = self._draft.text, list(self._evidence.taken), list(self._chooser.doubts)
        try:
            yield
        except Missing:
            self._draft.text, self._evidence.taken, self._chooser.doubts = before
            raise
