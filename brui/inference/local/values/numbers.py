"""The numbers of the sentence that could fill a field, in the field's unit."""

import re
from collections.abc import Iterator
from fractions import Fraction

from brui.inference.local import intent
from brui.inference.local.evidence import Candidate, Evidence, overlaps
from brui.inference.local.moments import times
from brui.inference.local.quantities import Span, join_parts, quantities
from brui.inference.local.tools import Field
from brui.inference.local.units import PERCENT, TIME_NAMES, UNITS

_CLOCK_MARK = re.compile(r":|[ap]\.?m\b|clock", re.I)
_ABOUT_TIME = rf"time|duration|period|length|long|term|\bage|interval|delay|value|amount|night|{TIME_NAMES}"


def number_candidates(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    found = quantities(evidence.sentence)
    unit = field.unit
    other_units = {other.unit for other in field.tool.fields} - {unit, None}
    if unit and not any(other and other.measures == unit.measures for other in other_units):
        found = join_parts(found, evidence.sentence)
    clocks = [span for _, span in times(evidence.sentence) if _CLOCK_MARK.search(evidence.sentence, *span)]
    has_unit_field = any(
        other.says(r"^[^;]*\bunits?\b")
        or any(str(choice).lower().removesuffix("s") in UNITS for choice in other.choices)
        for other in field.tool.fields
        if not other.is_number
    )
    for quantity in found:
        if field.is_count and not field.is_item and _counts_another_item(quantity.span, field, evidence):
            continue
        values, weight, said = [quantity.value], 1.0, quantity.unit
        is_clock = overlaps(quantity.span, clocks)
        is_time = is_clock or (said and said.measures == "time")
        if (unit and (is_clock or (said and said.measures != unit.measures and said != PERCENT))) or (
            is_time and not unit and not field.says(_ABOUT_TIME)
        ):
            continue
        if said == PERCENT:
            values = _percentages(field, quantity.value)
        elif said in other_units or (is_time and not unit and any(u and u.measures == "time" for u in other_units)):
            weight = 0.1
        elif said and unit:
            values, weight = [quantity.value * said.size / unit.size], 3
        elif field.says(r"\bcents\b"):
            values.append(quantity.value * 100)
        start, end = quantity.span
        if evidence.sentence.endswith("- ", 0, start) or re.match(
            r"°? ?(?:[WS]|west|south|below)\b", evidence.sentence[end:]
        ):
            values.append(-values[0])
        is_plain = bool(said and said == unit) or weight > 1
        for value in values:
            number = (
                int(value)
                if value.denominator == 1
                else float(f"{float(value):.6g}" if said != unit and weight > 1 else value)
            )
            yield Candidate(number, (start, quantity.number_end if has_unit_field else end), weight, is_plain)
    for at, (start, end) in times(evidence.sentence):
        if field.says(r"\bhours?\b.*\btime\b") and (start, end) in clocks and field.label != "hour":
            yield Candidate(at.hour, (start, end))
        if field.label in ("hour", "minute"):  # They share the words, so each takes one end of them.
            yield (
                Candidate(at.hour, (start, start + 1), 3)
                if field.label == "hour"
                else Candidate(at.minute, (end, end + 1), 3)
            )
    if field.required and field.is_count:
        for article in re.finditer(
            r"\b(?:an?|another)\b(?! (?:few|lot|bunch|dozen|couple|pair|hundred))", evidence.sentence, re.I
        ):
            yield Candidate(1, article.span(), 0.3)


def _counts_another_item(span: Span, field: Field, evidence: Evidence) -> bool:
    """In "milk and two pears", the two is not the milk's."""
    if not evidence.taken:
        return False
    item = evidence.taken[-1]
    between = evidence.sentence[min(item[1], span[1]) : max(item[0], span[0])]
    counted = next((word for word in evidence.words if word.start >= span[1]), None)
    is_other = counted and not counted.is_filler and counted.stem not in field.tool.purpose | field.tool.field_stems
    return bool(is_other and intent.JOINT.search(between))


def _percentages(field: Field, value: Fraction) -> list[Fraction]:
    if field.schema.get("maximum", 100) <= 1 or field.says(r"decimal|fraction|0 ?(?:-|to|and) ?1\b|\b0\.\d"):
        return [value / 100]
    return [value] if field.kind == "integer" or field.says("percent|%") else [value, value / 100]
