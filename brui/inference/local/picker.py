"""Picks one value. The model chooses; the evidence decides what it may choose from."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from brui.inference.local import intent
from brui.inference.local.candidates import Candidate, candidates
from brui.inference.local.conversation import parsed
from brui.inference.local.draft import Choice, Draft, Option
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.prompt import inert
from brui.inference.local.quantities import quantities
from brui.inference.local.tools import Field, Tool, literal
from brui.inference.local.words import Word, content_stems, spoken, words

log = logging.getLogger("brui.local")

_AFTER_VALUE = ",)]}"
# The weight of an enum value that nothing mentions, against 1 for one in the sentence.
_UNMENTIONED = 0.02

# The model's odds: that it began a candidate at all, that it copied the whole of it, and that it was not torn.
_WANTED = 0.1
_COPIED = 0.3
_SURE = 0.55
_SURE_UNMENTIONED = 0.8

# Likeness in meaning: of a word to an enum value, and of a phrase to a field's description.
_SYNONYM = 0.62
_RELATED = 0.34
_OF_ITS_KIND = 0.28


class Missing(Exception):
    """Nothing that was said or shown gives this value."""

    def __init__(self, field: Field) -> None:
        self.field = field


class Picker:
    def __init__(self, draft: Draft, evidence: Evidence, tool: Tool) -> None:
        self._draft = draft
        self._evidence = evidence
        self._tool = tool
        self.doubts: list[str] = []
        """The fields whose values the user should confirm."""

    def pick(self, field: Field) -> Candidate:
        """Raises Missing."""
        pick = {
            "enum": self._enum,
            "boolean": self._boolean,
            "string": self._string,
            "integer": self._number,
            "number": self._number,
        }.get(field.kind, self._free)
        return pick(field)

    def _enum(self, field: Field) -> Candidate:
        evidence = self._evidence
        found = candidates(field, evidence)
        allowed = list(filter(field.accepts, field.choices))
        if len(allowed) <= 1:
            return found[0] if found else Candidate(next(iter(allowed), None))
        said = [candidate for candidate in found if candidate.span and candidate.weight >= 0.4]
        if len(said) == 1 and said[0].weight == 1 and not intent.NEGATION.search(evidence.command):
            return said[0]
        plain = [candidate for candidate in said if candidate.is_plain]
        is_alone = sum(other.choices == field.choices for other in self._tool.fields) == 1
        if len(plain) > 1 and is_alone and not intent.NEGATION.search(evidence.command):
            first, second = (candidate.span or (0, 0) for candidate in plain[:2])
            if intent.JOINT.search(evidence.sentence, first[1], second[0]):  # Calls come in the order of the list.
                return plain[0]
        hints = evidence.could_be_values(self._tool)
        if not found and hints and field.required and {str(value).lower() for value in allowed} == {"on", "off"}:
            # The model takes "dim" and "too dark" for off.
            wanted = "off" if intent.SWITCHES_OFF.search(evidence.command) else "on"
            return Candidate(next(value for value in allowed if value.lower() == wanted))
        synonyms = [] if said else list(_synonyms(allowed, hints, evidence))
        choice = self._among(field, [*found, *synonyms, *(Candidate(value, weight=_UNMENTIONED) for value in allowed)])
        if choice.value.weight > _UNMENTIONED:
            return self._doubted(field, choice)
        # A looser synonym, such as "lounge" for the living room, needs a word to stand on and a model that is sure.
        if len(allowed) == 2:
            hints = evidence.unexplained(self._tool.name_stems | self._tool.field_stems)
        likeness = {word: evidence.alike(word.text.lower(), spoken(str(choice.value.value))) for word in hints[:12]}
        word = max(likeness, key=likeness.__getitem__, default=None)
        log.debug("%s: stands on %s", field.name, word and (word.text, round(likeness[word], 2)))
        is_sure = min(choice.share, choice.odds) >= (_SURE if field.required else _SURE_UNMENTIONED)
        if not word or not is_sure or likeness[word] < _RELATED:
            raise Missing(field)
        return Candidate(choice.value.value, (word.start, word.end))

    def _boolean(self, field: Field) -> Candidate:
        naming, weights = self.naming(field), {True: 1, False: 1}
        if naming:  # "With milk" and "without milk".
            before = self._evidence.sentence[max(0, naming[0][0] - 16) : naming[0][0]]
            if intent.NEGATION.search(before) or not intent.SWITCHES_OFF.search(self._evidence.command):
                weights[not intent.NEGATION.search(before)] = 5
        choice = self._among(field, [Candidate(value, weight=weight) for value, weight in weights.items()])
        self._evidence.taken += naming
        return self._doubted(field, choice)

    def _number(self, field: Field) -> Candidate:
        found = candidates(field, self._evidence)
        if not found:
            raise Missing(field)
        if len(found) == 1 and found[0].is_plain:
            return found[0]
        choice = self._among(field, found)
        if choice.odds < _WANTED / 5 and not choice.value.is_plain:
            raise Missing(field)
        self._doubt_twins(field, choice.value, found)
        return self._doubted(field, choice)

    def _string(self, field: Field) -> Candidate:
        found = candidates(field, self._evidence)
        if not field.required:
            fresh = [(word.start, word.end) for word in self._evidence.could_be_values(self._tool)]
            found = [c for c in found if not c.span or c.is_plain or overlaps(c.span, fresh)]
        if len(found) == 1 and found[0].is_plain:
            return found[0]
        if not found:
            return self._reworded(field)
        choice = self._among(field, found)
        picked = choice.value
        if choice.first_odds < _WANTED and not picked.is_plain:
            return self._reworded(field)
        if field.is_code and not picked.value.isupper():
            return replace(self._reworded(field), span=picked.span)
        if field.is_identifier or not picked.span:
            self._doubt_twins(field, picked, found)
            return self._doubted(field, choice)
        if not field.required and not self._is_meant_for(field, picked):
            raise Missing(field)
        if choice.odds < _COPIED and picked.weight <= 1 and not (picked.is_plain or field.is_prose):
            if not field.required:
                raise Missing(field)
            if choice.share < _SURE:
                self.doubts.append(field.name)
        return picked

    def _is_meant_for(self, field: Field, picked: Candidate) -> bool:
        """Offered an optional string, the model fills it with any word that is left."""
        text = picked.value
        if picked.is_plain or picked.weight > 1 or field.is_prose or self.naming(field) or not text.islower():
            return True
        is_example = content_stems(text) <= content_stems(field.description)
        return is_example or self._evidence.alike(text, f"{field.label}: {field.description}") >= _OF_ITS_KIND

    def _reworded(self, field: Field) -> Candidate:
        """A string in another form than the sentence's, such as a currency's code."""
        unexplained = self._evidence.could_be_values(self._tool)
        if not unexplained or field.is_email or field.is_identifier or (field.is_code and not field.required):
            raise Missing(field)
        grammar = {"grammar": 'root ::= [A-Z]{2,5} "\\""'} if field.is_code else {}
        text, cut_off = self._draft.model.generate(self._draft.text + '"', max_tokens=24, stop=['"', "\n"], **grammar)
        log.debug("%s: reworded as %r", field.name, text)
        written = content_stems(text)
        sources = [word for word in unexplained if word.stem in written]
        if sources and not cut_off and written <= {word.stem for word in self._evidence.words}:
            return Candidate(text)
        if not field.is_code:
            raise Missing(field)
        word = max(unexplained, key=lambda word: self._evidence.alike(word.text, f"{text} {field.label}"))
        if self._evidence.alike(word.text, text) < _RELATED:
            self.doubts.append(field.name)
        return Candidate(text, (word.start, word.end))

    def _free(self, field: Field) -> Candidate:
        """A value without a fixed shape, written under llama.cpp's grammar for its schema."""
        definitions = {key: value for key, value in self._tool.parameters.items() if key in ("$defs", "definitions")}
        schema = field.schema | definitions
        text, _ = self._draft.model.generate(
            self._draft.text, max_tokens=200, json_schema=schema or {"type": ["string", "number", "array"]}
        )
        value = parsed(text)
        known = f"{self._evidence.sentence} {[fact.value for fact in self._evidence.facts]} {json.dumps(schema)}"
        stated = content_stems(known) | {w.stem for q in quantities(known) for w in words(str(q.value))} | {"0"}
        written = content_stems(re.sub(r'"[^"]*"\s*:|true|false|null', "", text))
        if value is text or not written or not written <= stated:
            return self._string(field.as_string)
        return Candidate(value)

    def _among(self, field: Field, found: Sequence[Candidate]) -> Choice[Candidate]:
        options: dict[str, Option[Candidate]] = {}
        for candidate in found:
            text, option = inert(literal(candidate.value)), Option(candidate, candidate.weight)
            # A number ends only where the next mark begins.
            for end in [""] if isinstance(candidate.value, str | bool) else [*_AFTER_VALUE, ".0"]:
                options.setdefault(text + end, option)
        return self.choose(field.name, options, any_case=field.kind == "string")

    def choose(self, what: str, options: dict[str, Option[Any]], any_case: bool = False) -> Choice[Any]:
        choice = self._draft.choose(options, any_case=any_case)
        shown = choice.value.name if isinstance(choice.value, Field) else getattr(choice.value, "value", choice.value)
        log.debug(
            "%s: %r, share %.2f, odds %.2f, at first %.2f", what, shown, choice.share, choice.odds, choice.first_odds
        )
        return choice

    def _doubted(self, field: Field, choice: Choice[Candidate]) -> Candidate:
        # "The kitchen and the office" splits the odds, and the other one gets a call of its own.
        is_listed = choice.value.span and (intent.JOINT.search(self._evidence.command) or field.depth > 1)
        if choice.share < _SURE and not is_listed:
            self.doubts.append(field.name)
        return choice.value

    def _doubt_twins(self, field: Field, picked: Candidate, found: list[Candidate]) -> None:
        """Of two records that fit the sentence equally well, the model takes the first and is sure of it."""
        twins = [c for c in found if not c.span and c.weight == picked.weight and c.value != picked.value]
        if field.is_identifier and not picked.span and twins:
            self.doubts.append(field.name)

    def naming(self, field: Field) -> list[tuple[int, int]]:
        """Where the sentence uses a word that is particular to this field."""
        own = content_stems(field.name) - self._tool.name_stems
        if field.kind == "boolean":
            others = " ".join(f"{f.name} {f.description}" for f in self._tool.fields if f.name != field.name)
            own |= content_stems(field.description) - self._tool.purpose - content_stems(others)
        unused = self._evidence.unused(self._evidence.focus)
        return [(word.start, word.end) for word in unused if word.stem in own - self._tool.like_verbs]


def _synonyms(values: list[Any], hints: list[Word], evidence: Evidence) -> Iterator[Candidate]:
    """Values that a word is close to in meaning, and much closer than to any other."""
    for word in hints[:12] if len(values) <= 40 else ():
        likeness = sorted(((evidence.alike(word.text.lower(), spoken(str(v))), i) for i, v in enumerate(values)))
        (second, _), (best, index) = likeness[-2:]
        if best >= _SYNONYM and best - second >= 0.12 and not word.stem.isdigit():
            yield Candidate(values[index], (word.start, word.end), 0.4)
