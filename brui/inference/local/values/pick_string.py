"""Picks a string: a phrase as it was said, or the same thing in the form that the field asks for."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from brui.inference.local import intent
from brui.inference.local.evidence import Candidate, overlaps
from brui.inference.local.prompt import inert
from brui.inference.local.tools import Field
from brui.inference.local.values.candidates import candidates
from brui.inference.local.values.chooser import (
    IMPLIED,
    RELATED,
    SURE,
    SURE_UNMENTIONED,
    SYNONYM,
    WANTED,
    Chooser,
    Missing,
)
from brui.inference.local.words import content_stems, stems

log = logging.getLogger("brui.local")

_STRING: dict[str, Any] = {"max_tokens": 24, "stop": ['"', "\n"]}
# The model's odds that it would have copied the whole phrase.
_COPIED = 0.3
# The likeness of a phrase to the description of a field that it could fill.
_OF_ITS_KIND = 0.28


def pick_string(chooser: Chooser, field: Field) -> Candidate:
    found = candidates(field, chooser.evidence)
    if not field.required:
        fresh = [word.span for word in chooser.evidence.could_be_values(chooser.tool)]
        found = [c for c in found if not c.span or c.is_plain or c.value in field.examples or overlaps(c.span, fresh)]
    if len(found) == 1 and found[0].is_plain:
        return found[0]
    if not found:
        return _reworded(chooser, field)
    choice = chooser.among(field, found)
    picked = choice.value
    is_unwanted = choice.first_odds < (_COPIED if chooser.may_infer(field) else WANTED)
    if (is_unwanted or choice.odds < WANTED / 5) and not picked.is_plain and picked.value not in field.examples:
        if meant := _meant(chooser, field, found):
            return _in_form(chooser, field, meant)
        with suppress(Missing):
            return _reworded(chooser, field, picked)
        if choice.first_odds < WANTED:
            raise Missing(field)
    if (formed := _in_form(chooser, field, picked)) is not picked:
        return formed
    if field.is_identifier or not picked.span:
        chooser.doubt_twins(field, picked, found)
        return chooser.doubted(field, choice)
    if not field.required and not _is_meant_for(chooser, field, picked):
        raise Missing(field)
    if choice.odds < _COPIED and picked.weight <= 1 and not (picked.is_plain or field.is_prose):
        if not field.required:
            raise Missing(field)
        if choice.share < SURE and not (chooser.tool.reads and intent.QUESTION.match(chooser.evidence.command)):
            chooser.doubts.append(field.name)
    return picked


def _meant(chooser: Chooser, field: Field, found: list[Candidate]) -> Candidate | None:
    """The model may want more words than were said, as "Lionel Messi" for "Messi"."""
    written = stems(chooser.draft.continuation('"', **_STRING)[0])
    inside = [
        c for c in found if content_stems(c.value) and f" {' '.join(stems(c.value))} " in f" {' '.join(written)} "
    ]
    longest = max(inside, key=lambda candidate: len(candidate.value), default=None)
    if longest and 2 * len(stems(longest.value)) >= sum(each not in chooser.tool.choice_stems for each in written):
        return longest
    kept = [c for c in found if not c.span and c.weight >= 0.5 and chooser.evidence.last_calls and not field.is_item]
    return kept[0] if len(kept) == 1 else None


def _in_form(chooser: Chooser, field: Field, picked: Candidate) -> Candidate:
    """Where the description asks for a code, or for a city with its state."""
    if field.is_code and not picked.value.isupper():
        return _code(chooser, field, picked)
    if field.says(r"city(?:,| and| &) state") and picked.span and "," not in picked.value:
        grammar = 'root ::= " " [A-Z]{2,3} "\\""'
        state, _ = chooser.draft.continuation(f'"{inert(picked.value)},', max_tokens=6, grammar=grammar)
        return replace(picked, value=f"{picked.value},{state[:-1]}")
    return picked


def _code(chooser: Chooser, field: Field, named: Candidate) -> Candidate:
    code, odds = chooser.draft.continuation('"', grammar='root ::= [A-Z]{2,5} "\\""', **_STRING)
    log.debug("%s: %r as %r, odds %.2f", field.name, named.value, code, odds)
    if chooser.evidence.alike(named.value, code) < RELATED and not (named.value[0].isupper() and odds >= IMPLIED):
        chooser.doubts.append(field.name)
    return replace(named, value=code)


def _is_meant_for(chooser: Chooser, field: Field, picked: Candidate) -> bool:
    """Offered an optional string, the model fills it with any word that is left."""
    text = picked.value
    if picked.is_plain or picked.weight > 1 or field.is_prose or chooser.naming(field) or not text.islower():
        return True
    is_example = content_stems(text) <= content_stems(field.description)
    return is_example or chooser.evidence.alike(text, f"{field.label}: {field.description}") >= _OF_ITS_KIND


def _reworded(chooser: Chooser, field: Field, closest: Candidate | None = None) -> Candidate:
    """A string in another form than the sentence's, such as a currency's code."""
    evidence = chooser.evidence
    unexplained = evidence.could_be_values(chooser.tool)
    may_infer = chooser.may_infer(field) and bool(evidence.taken)
    if not (unexplained or may_infer or closest) or field.is_email or field.is_identifier:
        raise Missing(field)
    text, odds = chooser.draft.continuation('"', **_STRING)
    log.debug("%s: reworded as %r, odds %.2f", field.name, text, odds)
    written = content_stems(text)
    is_fresh = any(word.stem in written for word in unexplained)
    is_shared = odds >= SURE_UNMENTIONED and any(
        written < content_stems(evidence.sentence[slice(*span)]) for span in evidence.phrases
    )
    if written & chooser.tool.choice_stems and not field.is_code:  # Those words belong to another field.
        raise Missing(field)
    if written and (is_fresh or is_shared) and written <= {word.stem for word in evidence.words}:
        return Candidate(text)
    if field.is_code and field.required and closest and closest.value[:1].isupper():
        return _code(chooser, field, closest)
    if field.is_code and field.required and unexplained:
        word = max(unexplained, key=lambda word: evidence.alike(word.text, f"{text} {field.label}"))
        return _code(chooser, field, Candidate(word.text, word.span))
    if text and odds >= IMPLIED and evidence.only_looks_up(chooser.tool):
        if closest and closest.span and evidence.alike(closest.value, text) >= SYNONYM:
            return Candidate(text, closest.span)
        given = [evidence.sentence[slice(*span)].lower() for span in evidence.taken]
        if may_infer and text.lower() not in given and any(evidence.alike(text, v) >= RELATED for v in given):
            return Candidate(text)
    raise Missing(field)
