"""The values that the evidence offers for a field. The model only ever picks among them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from fractions import Fraction
from typing import Any

from brui.inference.local import intent
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.quantities import SECONDS, Span, dates, join_durations, quantities, times
from brui.inference.local.tools import Field
from brui.inference.local.words import VERBS, content_stems, stems

_MAX_PHRASE_WORDS = 12
_CHUNK = re.compile(r"\w{2,9}://\S+|[^\s=]+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}(?:@| at )[\w-]+(?:(?:\.| dot )[^\W\d][\w-]*)+")
_CLOCK_MARK = re.compile(r":|[ap]\.?m\b|clock", re.I)
_ABOUT_TIME = rf"time|duration|period|length|long|term|\bage|interval|delay|value|amount|night|{'|'.join(SECONDS)}"
_DANGLING = {"a", "an", "the", "and", "or", "of", "to", "for", "with", "my", "at", "from"}
_TEMPORAL = re.compile(
    r"\d|\b(?:next|last|this|now|week|weekend|month|year|morning|afternoon|evening|night|hour|minute)s?\b", re.I
)


@dataclass(frozen=True, slots=True)
class Candidate:
    value: Any
    span: Span | None = None
    """Where the sentence states it. Without one it comes from the context, a result or an earlier call."""
    weight: float = 1
    is_plain: bool = False
    """It is unmistakably meant for a field of this kind, as an email address is."""


def candidates(field: Field, evidence: Evidence) -> list[Candidate]:
    """The likeliest first. Each fits the schema, and the current call has not used it."""
    finder = {"enum": _mentions, "string": _strings, "integer": _numbers, "number": _numbers}.get(field.kind)
    found = []
    for candidate in [*(finder(field, evidence) if finder else ()), *_known(field, evidence)]:
        is_free = not overlaps(candidate.span, evidence.taken) and not _goes_the_other_way(field, candidate, evidence)
        if is_free and field.accepts(candidate.value):
            # "The kitchen and the bedroom off" uses one word twice, but fresh words come first.
            is_stale = candidate.span and (
                overlaps(candidate.span, evidence.spent) or not evidence.in_focus(candidate.span)
            )
            found.append(replace(candidate, weight=candidate.weight / 10, is_plain=False) if is_stale else candidate)
    return sorted(found, key=lambda candidate: (-candidate.weight, candidate.span or (0, 0)))


def _goes_the_other_way(field: Field, candidate: Candidate, evidence: Evidence) -> bool:
    """ "To Madrid" is no origin."""
    if not candidate.span or not re.match(r"(?:from|origin|source)\b", field.label):
        return False
    start = candidate.span[0]
    before = evidence.sentence[max(0, start - 10) : start]
    return bool(re.search(r"\b(?:in)?to (?:the |my )?$", before, re.I)) or evidence.sentence.startswith("to ", start)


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


def _mentions(field: Field, evidence: Evidence) -> Iterator[Candidate]:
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
            span = word.start, word.end
            is_telling = word.stem in parts[str(value)] - others - field.tool.name_stems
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


def _numbers(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    found = quantities(evidence.sentence)
    unit = field.time_unit
    other_units = {other.time_unit for other in field.tool.fields if other.kind in ("integer", "number")} - {unit, ""}
    if unit and not other_units:
        found = join_durations(found, evidence.sentence)
    clocks = [span for _, span in times(evidence.sentence) if _CLOCK_MARK.search(evidence.sentence, *span)]
    is_count = bool(re.search(r"\b(?:quantity|qty|count|copies)\b", field.label))
    for quantity in found:
        if is_count and _counts_another_item(quantity.span, field, evidence):
            continue
        values, weight = [quantity.value], 1.0
        is_time = quantity.unit in SECONDS or overlaps(quantity.span, clocks)
        if (is_time and not unit and not field.says(_ABOUT_TIME)) or (unit and overlaps(quantity.span, clocks)):
            continue
        if quantity.unit in other_units or (quantity.unit in SECONDS and not unit):
            weight = 0.1 if other_units else 1
        elif quantity.unit in SECONDS:
            values, weight = [quantity.value * SECONDS[quantity.unit] / SECONDS[unit]], 3
        elif quantity.unit == "percent":
            values = _percentages(field, quantity.value)
        elif field.says(r"\bcents\b"):
            values.append(quantity.value * 100)
        for value in values:
            is_plain = bool(quantity.unit) and ((bool(unit) and weight > 1) or field.says(quantity.unit))
            yield Candidate(int(value) if value.denominator == 1 else float(value), quantity.span, weight, is_plain)
    for at, (start, end) in times(evidence.sentence):
        if field.label in ("hour", "minute"):  # They share the words, so each takes one end of them.
            yield (
                Candidate(at.hour, (start, start + 1), 3)
                if field.label == "hour"
                else Candidate(at.minute, (end, end + 1), 3)
            )
    if field.required and is_count:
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


def _strings(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    sentence = evidence.sentence
    if field.is_email:
        for text in (sentence, *evidence.told):
            for match in _EMAIL.finditer(text):
                address = match[0].replace(" at ", "@").replace(" dot ", ".")
                if "@" in match[0] or "@" not in text:
                    yield Candidate(address, match.span() if text is sentence else None, is_plain=True)
    elif moments := list(_moments(field, sentence)):
        yield from moments
    else:
        yield from _phrases(field, evidence)
        for text in evidence.told:
            yield from (Candidate(text[a:b], weight=0.2) for a, b in _phrase_spans(text) if content_stems(text[a:b]))


def _moments(field: Field, sentence: str) -> Iterator[Candidate]:
    """Dates and times, for fields that ask for them in ISO form."""
    today = date.today()
    has_day = field.says(r"; date|yyyy-mm-dd|\b\d{4}-\d\d-\d\d|\biso\b")
    has_time = field.says(r"; (?:date-)?time;|hh:mm|24.?h|^[^;]*(?:time|start|end|when)[^;]*;.*\biso\b")
    has_time = has_time or (not has_day and field.accepts("19:30") and not field.accepts("7 pm"))
    if has_day and has_time:
        for at, span in times(sentence):
            for day, _ in list(dates(sentence, today)) or [(today, span)]:
                moment = datetime.combine(day, at)
                yield Candidate((moment.astimezone() if "format" in field.schema else moment).isoformat(), span)
    elif has_day:
        yield from (Candidate(day.isoformat(), span, is_plain=True) for day, span in dates(sentence, today))
    elif has_time:
        for at, span in times(sentence):
            # RFC 3339 wants an offset, and jsonschema's own check of this format refuses one.
            forms = [f"{at:%H:%M}", f"{at:%H:%M:%S}", datetime.combine(today, at).astimezone().timetz().isoformat()]
            fitting = filter(field.accepts, forms[field.says("hh:mm:ss") :])
            yield Candidate(next(fitting, ""), span, is_plain=True)


def _phrases(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    sentence, tool = evidence.sentence, field.tool
    is_prose, is_moment = field.is_prose, field.is_moment
    moments = [span for _, span in (*dates(sentence, date.today()), *times(sentence))]
    quoted = intent.quotations(sentence)
    foreign = [] if is_prose or is_moment else _meant_for_others(field, evidence, moments)
    naming = tool.name_stems | tool.verbs | content_stems(field.name) | {intent.opening_verb(evidence.command)}
    substance = [word.start for word in evidence.words if not word.is_filler and word.stem not in naming]
    reply = re.search(rf"\({re.escape(field.label)}: (.+?)\)(?= \(|$)", sentence)
    for span in {*_phrase_spans(sentence), *quoted, *([reply.span(1)] if reply else [])}:
        text = sentence[slice(*span)]
        if reply:  # The user was asked for this very value.
            if reply.start(1) <= span[0] and span[1] <= reply.end(1):
                yield Candidate(_fitted(text, field), span, 3 if span == reply.span(1) else 1, is_plain=True)
        elif span in quoted or re.fullmatch(r"\w+_\w+", text):
            yield Candidate(text, span, 3)
        elif (field.is_identifier and not (re.search(r"[\d_-]|^[A-Z]+$", text) and " " not in text)) or (
            is_moment and not (overlaps(span, moments) or _TEMPORAL.search(text))
        ):
            continue
        elif bisect_left(substance, span[0]) < bisect_left(substance, span[1]):
            runs_on = span[0] < evidence.focus[1] < span[1] and not is_prose
            is_unlikely = runs_on or overlaps(span, quoted) or overlaps(span, foreign)
            yield Candidate(
                _fitted(text, field), span, 0.1 if is_unlikely else 1, is_moment and overlaps(span, moments)
            )


def _fitted(text: str, field: Field) -> str:
    """A pattern may want "ab 12" as "AB12"."""
    if "pattern" not in field.schema:
        return text
    joined = re.sub(r"[ -]", "", text) if re.search(r"\d", text) and len(text) < 24 else text
    return next(filter(field.accepts, [text, *([joined, joined.upper()] if re.search(r"\d", text) else [])]), text)


def _meant_for_others(field: Field, evidence: Evidence, moments: list[Span]) -> list[Span]:
    others = [other for other in field.tool.fields if other.name != field.name]
    spans = [found.span for other in others for found in _mentions(other, evidence) if found.span and found.is_plain]
    addresses = [match.span() for match in _EMAIL.finditer(evidence.sentence) if "@" in match[0]]
    return spans + moments * any(f.is_moment for f in others) + addresses * any(f.is_email for f in others)


def _phrase_spans(text: str) -> Iterator[Span]:
    """Runs of whole words without the punctuation around them. Long ones reach to the end of the text."""
    starts, ends = [], []
    for chunk in _CHUNK.finditer(text):
        core = re.fullmatch(r"[\"'“‘(\[]*(.*?)[\"'”’.,;:!?)\]]*", chunk[0])
        start, end = (chunk.start() + at for at in core.span(1)) if core else chunk.span()
        starts.append([start, start + 1] if text[start : start + 1] in "#@$" else [start])
        possessive = re.search(r"['’]s$|(?<=[a-z]{3})-[a-z]+$", text[start:end])
        closing = [end + 1] if text[end : end + 1] == ")" else []
        is_dangling = text[start:end] in _DANGLING and chunk.end() < len(text)
        ends.append([] if is_dangling else [end, *closing, *([start + possessive.start()] if possessive else [])])
    for index, firsts in enumerate(starts):
        near = [end for lasts in ends[index : index + _MAX_PHRASE_WORDS] for end in lasts]
        for start in firsts:
            for end in {*near, *(ends[-1] if index < 100 else ())}:
                if start < end and text.count("(", start, end) == text.count(")", start, end):
                    yield start, end
