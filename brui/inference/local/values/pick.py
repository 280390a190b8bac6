"""Picks one value. The model chooses; the evidence decides what it may choose from."""

import json
import logging
import re
from collections.abc import Iterator
from typing import Any

from brui.inference.local import intent
from brui.inference.local.conversation import parsed
from brui.inference.local.evidence import Candidate, Evidence
from brui.inference.local.quantities import quantities
from brui.inference.local.tools import Field
from brui.inference.local.values.candidates import candidates
from brui.inference.local.values.chooser import (
    AFTER_VALUE,
    IMPLIED,
    RELATED,
    SURE,
    SURE_UNMENTIONED,
    SYNONYM,
    WANTED,
    Chooser,
    Missing,
)
from brui.inference.local.values.pick_string import pick_string
from brui.inference.local.words import Word, content_stems, spoken, stems, words

log = logging.getLogger("brui.local")

# The weight of an enum value that nothing mentions, against 1 for one in the sentence.
_UNMENTIONED = 0.02
# The likeness of a word to an enum value that it is almost a synonym of.
_CLOSE = 0.45


def pick(chooser: Chooser, field: Field) -> Candidate:
    """Raises Missing."""
    by_kind = {"enum": _enum, "boolean": _boolean, "string": pick_string, "integer": _number, "number": _number}
    return by_kind.get(field.kind, _free)(chooser, field)


def _enum(chooser: Chooser, field: Field) -> Candidate:
    evidence = chooser.evidence
    found = candidates(field, evidence)
    allowed = list(filter(field.accepts, field.choices))
    if len(allowed) <= 1:
        return found[0] if found else Candidate(next(iter(allowed), None))
    said = [candidate for candidate in found if candidate.span and candidate.weight >= 0.4]
    if len(said) == 1 and said[0].weight == 1 and not intent.NEGATION.search(evidence.command):
        return said[0]
    plain = [candidate for candidate in said if candidate.is_plain]
    is_alone = sum(other.choices == field.choices for other in chooser.tool.fields) == 1
    if len(plain) > 1 and is_alone and not intent.NEGATION.search(evidence.command):
        first, second = (candidate.span or (0, 0) for candidate in plain[:2])
        if intent.JOINT.search(evidence.sentence, first[1], second[0]):  # Calls come in the order of the list.
            return plain[0]
    hints = evidence.could_be_values(chooser.tool)
    if not found and hints and field.required and {str(value).lower() for value in allowed} == {"on", "off"}:
        # The model takes "dim" and "too dark" for off.
        wanted = "off" if intent.SWITCHES_OFF.search(evidence.command) else "on"
        return Candidate(next(value for value in allowed if value.lower() == wanted))
    synonyms = [] if said else list(_synonyms(allowed, hints, evidence))
    choice = chooser.among(field, [*found, *synonyms, *(Candidate(value, weight=_UNMENTIONED) for value in allowed)])
    if choice.value.weight > _UNMENTIONED:
        return chooser.doubted(field, choice)
    # A looser synonym, such as "lounge" for the living room, needs a word to stand on and a model that is sure.
    if len(allowed) == 2:  # The verb may say which, as "skip" does of "next" and "previous".
        hints = evidence.unexplained(
            chooser.tool.name_stems - {intent.opening_verb(evidence.command)} | chooser.tool.field_stems
        )
    likeness = {word: evidence.alike(word.text.lower(), spoken(str(choice.value.value))) for word in hints[:12]}
    word = max(likeness, key=likeness.__getitem__, default=None)
    log.debug("%s: stands on %s", field.name, word and (word.text, round(likeness[word], 2)))
    closeness = likeness[word] if word else 0
    # The model would rather copy a close synonym than write the value, so there its odds count for less.
    odds = 1 if closeness >= SYNONYM else choice.odds * (5 if closeness >= _CLOSE else 1)
    is_sure = min(choice.share, odds) >= (SURE if field.required else SURE_UNMENTIONED)
    is_sign = not stems(str(choice.value.value)) and choice.odds >= SURE_UNMENTIONED
    if not word or not is_sure or not (is_sign or closeness >= (RELATED if field.required else _CLOSE)):
        raise Missing(field)
    return Candidate(choice.value.value, word.span)


def _synonyms(values: list[Any], hints: list[Word], evidence: Evidence) -> Iterator[Candidate]:
    """Values that a word is close to in meaning, and much closer than to any other."""
    for word in hints[:12] if len(values) <= 40 else ():
        likeness = sorted(((evidence.alike(word.text.lower(), spoken(str(v))), i) for i, v in enumerate(values)))
        (second, _), (best, index) = likeness[-2:]
        if best >= SYNONYM and best - second >= 0.12 and not word.stem.isdigit():
            yield Candidate(values[index], word.span, 0.4)


def _boolean(chooser: Chooser, field: Field) -> Candidate:
    naming, weights = chooser.naming(field), {True: 1, False: 1}
    if naming:  # "With milk" and "without milk".
        before = chooser.evidence.sentence[max(0, naming[0][0] - 16) : naming[0][0]]
        if intent.NEGATION.search(before) or not intent.SWITCHES_OFF.search(chooser.evidence.command):
            weights[not intent.NEGATION.search(before)] = 5
    choice = chooser.among(field, [Candidate(value, weight=weight) for value, weight in weights.items()])
    chooser.evidence.taken += naming
    return chooser.doubted(field, choice)


def _number(chooser: Chooser, field: Field) -> Candidate:
    found = candidates(field, chooser.evidence)
    if not found:
        return _implied_number(chooser, field)
    if len(found) == 1 and found[0].is_plain:
        return found[0]
    choice = chooser.among(field, found)
    needed = SURE if _counts_something_else(chooser, field, choice.value) else WANTED / 5
    if choice.odds < needed and not choice.value.is_plain:
        return _implied_number(chooser, field)
    if field.unit and needed == SURE and not (choice.value.is_plain or chooser.evidence.only_looks_up(chooser.tool)):
        chooser.doubts.append(field.name)  # The word after the number may be a unit that brui does not know.
    chooser.doubt_twins(field, choice.value, found)
    return chooser.doubted(field, choice)


def _counts_something_else(chooser: Chooser, field: Field, number: Candidate) -> bool:
    """The two of "add two coffees" is no table."""
    evidence, (start, end) = chooser.evidence, number.span or (0, 0)
    own = content_stems(f"{field.name} {field.description} degrees")
    near = [word for word in evidence.words if word.end == start - 1 or word.start == end + 1]
    is_counting = any(word.start > end and not word.is_filler and len(word.text) > 3 for word in near)
    takes_counts = (
        field.is_count or field.is_item or field.says(r"number of(?! decimal)|how many|amount|size|total|\bnum\b")
    )
    return is_counting and not takes_counts and not any(word.stem in own for word in near)


def _implied_number(chooser: Chooser, field: Field) -> Candidate:
    """A number that goes without saying, as "from rest" gives a speed of 0."""
    if chooser.may_infer(field) and chooser.evidence.could_be_values(chooser.tool):
        text, odds = chooser.draft.continuation("", max_tokens=8, stop=list(AFTER_VALUE))
        log.debug("%s: implied as %r, odds %.2f", field.name, text, odds)
        if odds >= IMPLIED and field.accepts(value := parsed(text)):
            return Candidate(value)
    raise Missing(field)


def _free(chooser: Chooser, field: Field) -> Candidate:
    """A value without a fixed shape, written under llama.cpp's grammar for its schema."""
    definitions = {key: value for key, value in chooser.tool.parameters.items() if key in ("$defs", "definitions")}
    schema = field.schema | definitions
    text, _ = chooser.draft.model.generate(
        chooser.draft.text, max_tokens=200, json_schema=schema or {"type": ["string", "number", "array"]}
    )
    value = parsed(text)
    known = f"{chooser.evidence.sentence} {[fact.value for fact in chooser.evidence.facts]} {json.dumps(schema)}"
    stated = content_stems(known) | {w.stem for q in quantities(known) for w in words(str(q.value))} | {"0"}
    written = content_stems(re.sub(r'"[^"]*"\s*:|true|false|null', "", text))
    if value is text or not written or not written <= stated:
        return pick_string(chooser, field.as_string)
    return Candidate(value)
