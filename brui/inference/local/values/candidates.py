"""The values that the evidence offers for a field. The model only ever picks among them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from brui.inference.local.evidence import Candidate, Evidence, overlaps
from brui.inference.local.tools import Field
from brui.inference.local.values.enums import enum_candidates
from brui.inference.local.values.numbers import number_candidates
from brui.inference.local.values.strings import string_candidates
from brui.inference.local.words import VERBS, content_stems, stems

_ORIGIN = r"(?:from|origin|source)\b"
_GOAL = r"(?:to|dest\w*|target|recipients?|payee)\b"


def candidates(field: Field, evidence: Evidence) -> list[Candidate]:
    """The likeliest first. Each fits the schema, and the current call has not used it."""
    finder = {
        "enum": enum_candidates,
        "string": string_candidates,
        "integer": number_candidates,
        "number": number_candidates,
    }.get(field.kind)
    found = []
    for candidate in [*(finder(field, evidence) if finder else ()), *_known(field, evidence)]:
        is_taken = overlaps(candidate.span, evidence.taken)
        if is_taken and (field.is_number or not _is_inside_a_phrase(candidate, evidence)):
            continue
        if field.accepts(candidate.value) and not _goes_the_other_way(field, candidate, evidence):
            # "The kitchen and the bedroom off" uses one word twice, but fresh words come first.
            is_stale = candidate.span and (
                is_taken or overlaps(candidate.span, evidence.spent) or not evidence.in_focus(candidate.span)
            )
            found.append(replace(candidate, weight=candidate.weight / 10, is_plain=False) if is_stale else candidate)
    return sorted(found, key=lambda candidate: (-candidate.weight, candidate.span or (0, 0)))


def _is_inside_a_phrase(candidate: Candidate, evidence: Evidence) -> bool:
    """The dish "vegan chocolate cake" also gives the diet."""
    start, end = candidate.span or (0, 0)
    return any(
        a <= start and end <= b and end - start < (b - a) / 2 for a, b in evidence.phrases if (a, b) in evidence.taken
    )


def _goes_the_other_way(field: Field, candidate: Candidate, evidence: Evidence) -> bool:
    """ "To Madrid" is no origin, and "from Tom" no recipient."""
    if not candidate.span:
        return False
    if re.match(_GOAL, field.label):
        other_way = "from"
    elif re.match(_ORIGIN, field.label) and any(re.match(_GOAL, other.label) for other in field.tool.fields):
        other_way = "(?:in)?to"
    else:
        return False
    start = candidate.span[0]
    follows = re.compile(rf"\b{other_way} (?:the |my )?$", re.I).search(evidence.sentence, max(0, start - 10), start)
    return bool(follows or re.compile(f"{other_way} ").match(evidence.sentence, start))


def _known(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    name = content_stems(field.name) or frozenset(stems(field.name))
    types = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
    facts = [fact for fact in evidence.facts if field.kind == "enum" or type(fact.value) in types.get(field.kind, ())]
    generic = field.tool.name_stems | VERBS
    most = max((len(fact.mentions - generic) for fact in facts), default=0)
    for fact in facts:
        is_alike = fact.key == field.name or bool(name & content_stems(fact.key))
        is_named = most > 0 and len(fact.mentions - generic) == most
        is_quoted = isinstance(fact.value, str) and bool(content_stems(fact.value) & fact.mentions - generic)
        if fact.origin == "call":
            weight = 0.5 if is_alike else 0.05 * (field.kind == "string" and not field.is_identifier)
        elif field.is_identifier:
            weight = (5 if is_named else 0.2) * is_alike
        elif field.kind == "string":
            # The context offers a record that the sentence names, or a value such as `currentRoom`.
            weight = 2 if is_named and (is_quoted or is_alike) else 0.2 * (is_alike or bool(name & fact.path))
        else:
            is_current = fact.origin == "result" or (field.kind == "enum" and _is_selection(fact.key))
            weight = 0.2 * (is_alike and is_current)
        if weight:
            yield Candidate(fact.value, weight=weight)
    if field.kind == "string" and field.is_identifier:  # A result in prose may name one too.
        for fact in facts:
            if fact.origin == "result" and not fact.key:
                yield from (Candidate(word, weight=0.2) for word in re.findall(r"[\w-]*\d[\w-]*", fact.value))


def _is_selection(key: str) -> bool:
    return bool(re.search("current|selected|active|open|focus|default", key, re.I)) or len(stems(key)) == 1
