"""The values of an enum that the sentence mentions."""

import re
from collections.abc import Iterator
from typing import Any

from brui.inference.local.evidence import Candidate, Evidence, overlaps
from brui.inference.local.quantities import Span
from brui.inference.local.tools import Field
from brui.inference.local.words import VERBS, content_stems, stems


def enum_candidates(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    everything = [span for other in field.tool.fields for _, span in _spelled_out(other, evidence)]
    whole = set()
    for value, span in _spelled_out(field, evidence):
        # "Medium" in "medium roast" is no size.
        if not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in everything):
            whole.add(str(value))
            own = content_stems(str(value)) - field.tool.name_stems - field.tool.verbs
            yield Candidate(value, span, is_plain=bool(own))
    parts = {str(value): content_stems(str(value)) for value in field.choices}
    for value in field.choices:
        others = frozenset().union(*(part for key, part in parts.items() if key != str(value)))
        for word in evidence.words:
            span = word.span
            is_short_form = (
                len(word.text) > 2 and not word.is_filler and str(value).lower().startswith(word.text.lower())
            )
            is_short_form |= str(value).isupper() and len(str(value)) > 2 and word.text.upper().startswith(str(value))
            is_short_form &= word.stem not in field.tool.vocabulary | VERBS
            is_telling = is_short_form or word.stem in parts[str(value)] - others - field.tool.name_stems
            if is_telling and str(value) not in whole and not overlaps(span, everything):
                yield Candidate(value, span, weight=0.4)


def _spelled_out(field: Field, evidence: Evidence) -> Iterator[tuple[Any, Span]]:
    said = evidence.words
    for value in field.choices:
        parts = stems(str(value))
        joined = re.sub(r"[\W_]", "", str(value).lower())
        if not parts and value and (at := evidence.sentence.find(str(value))) >= 0:  # A sign, such as "+".
            yield value, (at, at + len(str(value)))
        for index, word in enumerate(said):
            if not parts or (word.stem != parts[0] and word.text[0].lower() != joined[0]):
                continue
            for length in {min(size, len(said) - index) for size in (len(parts), 1, 2)}:
                run = said[index : index + length]
                is_same = [each.stem for each in run] == parts or "".join(each.text for each in run).lower() == joined
                if is_same and not (joined in ("a", "i") and word.is_filler):
                    yield value, (word.start, run[-1].end)
