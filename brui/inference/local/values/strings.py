"""The phrases, addresses and dates of the sentence that could fill a string field."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, datetime

from brui.inference.local import intent
from brui.inference.local.evidence import Candidate, Evidence, overlaps
from brui.inference.local.moments import date_format, dates, ends_of_stays, times
from brui.inference.local.quantities import Span, quantities
from brui.inference.local.tools import Field
from brui.inference.local.values.enums import enum_candidates
from brui.inference.local.words import VERBS, content_stems, stems

_MAX_PHRASE_WORDS = 12
_CHUNK = re.compile(r"\w{2,9}://\S+|[^\s=]+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:(?:\.| dot )[^\W\d][\w-]*)+")
_SPOKEN_EMAIL = re.compile(_EMAIL.pattern.replace("@", " at "))
_DANGLING = {"a", "an", "the", "and", "or", "of", "to", "for", "with", "my", "at", "from"}
_TEMPORAL = re.compile(
    r"\d|\b(?:next|last|this|now|week|weekend|month|year|morning|afternoon|evening|night|hour|minute)s?\b", re.I
)


def string_candidates(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    sentence = evidence.sentence
    if field.is_email:
        for text in (sentence, *evidence.told):
            for match in (_EMAIL if "@" in text else _SPOKEN_EMAIL).finditer(text):
                address = match[0].replace(" at ", "@").replace(" dot ", ".")
                yield Candidate(address, match.span() if text is sentence else None, is_plain=True)
    elif moments := list(_moments(field, sentence)):
        yield from moments
    else:
        yield from _phrases(field, evidence)
        yield from _examples(field, evidence)
        for text in evidence.told:
            yield from (Candidate(text[a:b], weight=0.2) for a, b in _phrase_spans(text) if content_stems(text[a:b]))


def _examples(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    """ "A heart" as "hearts", where the description lists that form."""
    for example in field.examples:
        own = content_stems(example) or frozenset(stems(example))
        said = [word for word in evidence.words if word.stem in own - field.tool.name_stems]
        if said and len({word.stem for word in said}) == len(own) and said[-1].end - said[0].start <= len(example) + 4:
            yield Candidate(example, (said[0].start, said[-1].end), 10)


def _moments(field: Field, sentence: str) -> Iterator[Candidate]:
    """Dates and times, for fields that ask for them in a fixed form."""
    today = date.today()
    is_iso = field.says(r"; date[;-]|\b\d{4}-\d\d-\d\d|\biso\b")
    day_form = date_format(field.description) or "%Y-%m-%d" * is_iso
    has_day = bool(day_form)
    has_time = field.says(r"; (?:date-)?time;|hh:mm|24.?h|^[^;]*(?:time|start|end|when)[^;]*;.*\biso\b")
    has_time = has_time or (not has_day and field.accepts("19:30") and not field.accepts("7 pm"))
    if has_day and has_time:
        for at, span in times(sentence):
            for day, _ in list(dates(sentence, today)) or [(today, span)]:
                moment = datetime.combine(day, at)
                yield Candidate((moment.astimezone() if "format" in field.schema else moment).isoformat(), span)
    elif has_day:
        yield from (Candidate(f"{day:{day_form}}", span, is_plain=True) for day, span in dates(sentence, today))
        if field.says(r"^[^;]*\b(?:end|check ?out|return|until|to)\b"):
            yield from (Candidate(f"{day:{day_form}}", span, 0.5, True) for day, span in ends_of_stays(sentence, today))
    elif has_time:
        for at, span in times(sentence):
            # RFC 3339 wants an offset, and jsonschema's own check of this format refuses one.
            forms = [f"{at:%H:%M}", f"{at:%H:%M:%S}", datetime.combine(today, at).astimezone().timetz().isoformat()]
            fitting = filter(field.accepts, forms[field.says("hh:mm:ss") :])
            yield Candidate(next(fitting, ""), span, is_plain=True)


def _phrases(field: Field, evidence: Evidence) -> Iterator[Candidate]:
    sentence, tool = evidence.sentence, field.tool
    is_prose, is_moment = field.is_prose, field.is_moment
    days = [span for _, span in dates(sentence, date.today())]
    moments = days + [span for _, span in times(sentence)]
    quoted = intent.quotations(sentence)
    choices = [] if is_prose else _choices_of_others(field, evidence)
    foreign = [] if is_prose or is_moment else choices + _meant_for_others(field, evidence, moments)
    naming = tool.name_stems | tool.verbs | content_stems(field.name)
    verb = intent.opening_verb(evidence.command)
    if verb in VERBS or not evidence.last_calls:  # A follow-up may start with its value, as "Hugo too" does.
        naming |= {verb}
    substance = [word.start for word in evidence.words if not word.is_filler and word.stem not in naming]
    reply = re.search(rf"\({re.escape(field.label)}: (.+?)\)(?= \(|$)", sentence)
    for span in {*_phrase_spans(sentence), *quoted, *([reply.span(1)] if reply else [])}:
        text = sentence[slice(*span)]
        cuts_a_date = any(start < span[0] < end or start < span[1] < end for start, end in days)
        if reply:  # The user was asked for this very value.
            if reply.start(1) <= span[0] and span[1] <= reply.end(1):
                yield Candidate(_fitted(text, field), span, 3 if span == reply.span(1) else 1, is_plain=True)
        elif span in quoted or re.fullmatch(r"\w+_\w+", text):
            yield Candidate(text, span, 3)
        elif (field.is_identifier and not (re.search(r"[\d_-]|^[A-Z]+$", text) and " " not in text)) or (
            is_moment and (cuts_a_date or not (overlaps(span, moments) or _TEMPORAL.search(text)))
        ):
            continue
        elif any(a <= span[0] < b and (not a or not sentence[a].isupper()) for a, b in choices):
            continue  # The model would take "large mocha", or even "large", for the drink.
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


def _choices_of_others(field: Field, evidence: Evidence) -> list[Span]:
    found = (
        each for other in field.tool.fields if other.name != field.name for each in enum_candidates(other, evidence)
    )
    return [each.span for each in found if each.span and each.is_plain]


def _meant_for_others(field: Field, evidence: Evidence, moments: list[Span]) -> list[Span]:
    others = [other for other in field.tool.fields if other.name != field.name]
    addresses = [match.span() for match in _EMAIL.finditer(evidence.sentence)]
    numbers = [quantity.span for quantity in quantities(evidence.sentence) if not overlaps(quantity.span, moments)]
    spans = numbers * (len(numbers) <= sum(other.is_number and other.required for other in others))
    return spans + moments * any(f.is_moment for f in others) + addresses * any(f.is_email for f in others)


def _phrase_spans(text: str) -> Iterator[Span]:
    """Runs of whole words without the punctuation around them. Long ones reach to the end of the text."""
    starts, ends = [], []
    for chunk in _CHUNK.finditer(text):
        core = re.fullmatch(r"[\"'`“‘(\[]*(.*?)[\"'`”’.,;:!?)\]]*", chunk[0])
        start, end = (chunk.start() + at for at in core.span(1)) if core else chunk.span()
        starts.append([start, start + 1] if text[start : start + 1] in "#@$" else [start])
        possessive = re.search(r"['’]s$|(?<=[a-z]{3})-[a-z]+$", text[start:end])
        is_short_form = re.fullmatch(r"(?:[A-Z]\.)+[A-Z]\.|(?:Inc|Ltd|Co|Corp|Jr)\.", text[start : end + 1])
        closing = [end + 1] if text[end : end + 1] == ")" or is_short_form else []
        is_dangling = text[start:end] in _DANGLING and chunk.end() < len(text)
        ends.append([] if is_dangling else [end, *closing, *([start + possessive.start()] if possessive else [])])
    for index, firsts in enumerate(starts):
        near = [end for lasts in ends[index : index + _MAX_PHRASE_WORDS] for end in lasts]
        for start in firsts:
            for end in {*near, *(ends[-1] if index < 100 else ())}:
                if start < end and text.count("(", start, end) == text.count(")", start, end):
                    yield start, end
