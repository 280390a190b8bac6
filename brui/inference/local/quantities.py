"""Finds the numbers, durations, dates and times of day that a sentence states."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from fractions import Fraction

from brui.inference.local.words import NUMBER_WORDS

Span = tuple[int, int]

SECONDS = {
    "millisecond": Fraction(1, 1000),
    "second": Fraction(1),
    "minute": Fraction(60),
    "hour": Fraction(3600),
    "day": Fraction(86_400),
    "week": Fraction(604_800),
    "month": Fraction(2_628_000),
    "year": Fraction(31_536_000),
}
_SHORT_UNITS = {"ms": "millisecond", "sec": "second", "min": "minute", "hr": "hour", "%": "percent"}
_UNIT = re.compile(rf"[ -]?(%|(?:{'|'.join([*SECONDS, 'percent', 'ms', 'sec', 'min', 'hr'])})(?=s?\b))s?", re.I)
_SCALES = {"dozen": 12, "hundred": 100, "k": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
]
_IDIOMS = {
    r"half (?:a )?dozen": Fraction(6),
    r"(?:a )?half(?: an?\b)?": Fraction(1, 2),
    r"(?:a )?quarter(?: of)?(?: an)?(?= hour)": Fraction(1, 4),
    r"(?:a )?(?:couple|pair)(?: of)?|twice": Fraction(2),
    rf"an?(?= (?:{'|'.join(SECONDS)})\b)|once": Fraction(1),
    **{ordinal: Fraction(value) for value, ordinal in enumerate(_ORDINALS, 1)},
}
_SMALL = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_SCALE = "|".join(scale for scale in _SCALES if scale != "k")
_BELOW_100 = rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -](?:{'|'.join(list(NUMBER_WORDS)[1:10])})|{_SMALL})\b"
_NUMBER = re.compile(
    rf"(?<![\w.@])(?P<sign>-|minus |negative )?(?:(?P<idiom>{'|'.join(_IDIOMS)})\b"
    r"|(?P<digits>(?:(?<![\[(,])\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,30}|(?=\.\d))(?:\.\d{1,30})?(?:e[-+]?\d{1,2})?)(?!\d)"
    rf"(?: ?(?P<scale>{_SCALE}|k)\b)?"
    rf"|(?P<words>(?:{_BELOW_100}|(?:a )?(?:{_SCALE})\b)(?: (?:{_SCALE})\b|(?<=[dn]) (?:and )?{_BELOW_100}){{0,8}})"
    rf"(?: point (?P<tenths>{_SMALL})\b)?)",
    re.I,
)
_MONEY = re.compile(r" (?:dollars?|bucks|quid)\b", re.I)
_AND_A_HALF = re.compile(" and a half", re.I)


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Fraction
    unit: str
    """A key of SECONDS, "percent", or empty."""
    span: Span


def quantities(text: str) -> list[Quantity]:
    found, position = [], 0
    while match := _NUMBER.search(text, position):
        value, unit, position = _value(match), "", match.end()
        if half := _AND_A_HALF.match(text, position):
            value, position = value + Fraction(1, 2), half.end()
        if named := _UNIT.match(text, position):
            unit, position = _SHORT_UNITS.get(named[1].lower(), named[1].lower()), named.end()
            if half := _AND_A_HALF.match(text, position):
                value, position = value + Fraction(1, 2), half.end()
        elif money := _MONEY.match(text, position):
            position = money.end()
        is_pronoun = match[0].lower() == "one" and re.search(r"\b(?:th\w+|which) (?:\w+ )?$", text[: match.start()])
        if unit or not is_pronoun:
            found.append(Quantity(-value if match["sign"] else value, unit, (match.start(), position)))
    return found


def _value(match: re.Match[str]) -> Fraction:
    if match["digits"]:
        return Fraction(match["digits"].replace(",", "")) * _SCALES.get((match["scale"] or "").lower(), 1)
    if match["idiom"]:
        return next(v for idiom, v in _IDIOMS.items() if re.match(idiom, match.string[match.start("idiom") :], re.I))
    total = group = 0
    for word in re.split("[ -]", match["words"].lower()):
        group = (group or 1) * _SCALES[word] if word in _SCALES else group + NUMBER_WORDS.get(word, 0)
        if _SCALES.get(word, 0) >= 1000:
            total, group = total + group, 0
    return total + group + Fraction(NUMBER_WORDS.get((match["tenths"] or "").lower(), 0), 10)


def join_durations(found: list[Quantity], text: str) -> list[Quantity]:
    """ "1 hour and 30 minutes" as one quantity."""
    joined: list[Quantity] = []
    for quantity in found:
        last = joined[-1] if joined else quantity
        is_smaller = SECONDS.get(last.unit, 0) > SECONDS.get(quantity.unit, 0) > 0
        if is_smaller and text[last.span[1] : quantity.span[0]].strip() in ("", "and"):
            value = quantity.value + last.value * SECONDS[last.unit] / SECONDS[quantity.unit]
            joined[-1] = replace(quantity, value=value, span=(last.span[0], quantity.span[1]))
        else:
            joined.append(quantity)
    return joined


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\b"
)
_DAY = rf"(?P<day>\d\d?(?!\d)|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4}))?"
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "day after tomorrow": 2, "tomorrow": 1}


def dates(text: str, today: date) -> Iterator[tuple[date, Span]]:
    """A day without a year, and a weekday, mean the next such day."""
    written = r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)"
    leading = re.search(rf"\b(20\d\d) {_MONTH}", text, re.I)  # "2030 April 4 to April 8"
    for pattern in (written, rf"\b{_MONTH}[ .]+(?:the )?{_DAY}{_YEAR}", rf"\b{_DAY} (?:of )?{_MONTH}{_YEAR}"):
        for match in re.finditer(pattern, text, re.I):
            month, day = match["month"].lower(), match["day"].lower()
            in_year = (
                int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1,
                int(day) if day.isdigit() else _ORDINALS.index(day) + 1,
            )
            year = int(match["year"] or (leading and leading[1]) or today.year + (in_year < (today.month, today.day)))
            with suppress(ValueError):
                yield date(year, *in_year), match.span()
    for match in re.finditer(rf"\b(?:(?:next|this) )?({'|'.join([*_DAYS_AHEAD, *_WEEKDAYS])})\b", text, re.I):
        name = match[1].lower()
        ahead = _DAYS_AHEAD[name] if name in _DAYS_AHEAD else (_WEEKDAYS.index(name) - today.weekday() - 1) % 7 + 1
        yield today + timedelta(ahead), match.span()


_CLOCK = re.compile(
    rf"(?<![\w:])(?P<at>at )?(?:(?P<noon>noon|midday|midnight)|(?:(?P<part>half|quarter) (?P<way>past|to) )?"
    rf"(?P<hour>\d\d?(?!\d)|(?:{_SMALL})\b)(?:[:.](?P<minute>\d\d)(?::\d\d)?| (?P<said>{_BELOW_100}))?"
    r"(?P<clock> o'clock)?(?: ?(?P<half>[ap]\.m\.?|[ap]m\b|in the (?:morning|afternoon|evening)|at night|tonight))?)",
    re.I,
)


def times(text: str) -> Iterator[tuple[time, Span]]:
    """Yields both readings of an hour that may be before or after noon."""
    for match in _CLOCK.finditer(text):
        if match["noon"]:
            yield time(0 if match["noon"].lower() == "midnight" else 12), match.span()
        elif any(match.group("at", "part", "clock", "half")) or ":" in match[0]:
            hour = int(NUMBER_WORDS.get(match["hour"].lower(), match["hour"]))
            minute = int(match["minute"] or sum(q.value for q in quantities(match["said"] or "")))
            shift = {"half": 30, "quarter": 15, "": 0}[(match["part"] or "").lower()]
            shift *= -1 if (match["way"] or "").lower() == "to" else 1
            if match["half"]:
                hours = [hour % 12 + (0 if re.match(r"a\.?m|in the m", match["half"], re.I) else 12)]
            else:
                hours = [hour, hour + 12] if 0 < hour < 12 and match["hour"][0] != "0" else [hour]
            for reading in hours:
                if reading < 24 and minute < 60:
                    yield time(*divmod((reading * 60 + minute + shift) % 1440, 60)), match.span()
