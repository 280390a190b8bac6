"""Finds the dates and times of day that a sentence states."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time, timedelta

from brui.inference.local.quantities import BELOW_100, ORDINALS, SMALL, Span, quantities
from brui.inference.local.words import NUMBER_WORDS, without_lookalikes

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\b"
)
_TEENTHS = [f"{word}th" for word, value in NUMBER_WORDS.items() if 12 < value < 20]
_DAYS = [*ORDINALS, *_TEENTHS, "twentieth", *(f"twenty {day}" for day in ORDINALS[:9]), "thirtieth", "thirty first"]
_DAY = rf"(?P<day>\d\d?(?!\d)|{'|'.join(_DAYS).replace(' ', '[ -]')})(?:st|nd|rd|th)?"
_YEAR = r"(?:(?:, ?| )(?:(?P<year>\d{4})|(?P<which>last|this|next) year))?"
_WHICH = {"last": -1, "this": 0, "next": 1}
_DAYS_AHEAD = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tonight": 0,
    "day after tomorrow": 2,
    "tomorrow": 1,
}
_STRETCH = rf"(?P<count>an?|\d{{1,3}}|{SMALL}) (?P<step>day|week)s?"
_NAMED_DAY = re.compile(
    rf"\b(?:{_STRETCH} (?:from|after) )?(?:(?P<which>last|this|next) (?P<week>week,? (?:on )?)?)?"
    rf"(?P<name>{'|'.join([*_DAYS_AHEAD, *_WEEKDAYS])})\b(?:(?: of)? (?P<which_week>last|this|next) week\b)?",
    re.I,
)
_COUNTED_DAY = re.compile(rf"\b(?P<in>in )?{_STRETCH}(?(in)\b| (?:(?P<ago>ago)|from now)\b)", re.I)


def dates(text: str, today: date) -> Iterator[tuple[date, Span]]:
    """A day without a year, and a weekday, mean the next such day."""
    text = without_lookalikes(text)
    written = r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?P<which>)"
    leading = re.search(rf"\b(20\d\d) {_MONTH}", text, re.I)  # "2030 April 4 to April 8"
    for pattern in (written, rf"\b{_MONTH}[ .]+(?:the )?{_DAY}{_YEAR}", rf"\b{_DAY} (?:of )?{_MONTH}{_YEAR}"):
        for match in re.finditer(pattern, text, re.I):
            month, day = match["month"].lower(), match["day"].lower().replace("-", " ")
            in_year = (
                int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1,
                int(day) if day.isdigit() else _DAYS.index(day) + 1,
            )
            ahead = _WHICH[match["which"].lower()] if match["which"] else in_year < (today.month, today.day)
            with suppress(ValueError):
                yield date(int(match["year"] or (leading and leading[1]) or today.year + ahead), *in_year), match.span()
    for match in _NAMED_DAY.finditer(text):
        yield today + timedelta(_days_until(match, today) + _stretch(match)), match.span()
    for match in _COUNTED_DAY.finditer(text):
        yield today + timedelta(-_stretch(match) if match["ago"] else _stretch(match)), match.span()


def _days_until(match: re.Match[str], today: date) -> int:
    name, which = match["name"].lower(), (match["which_week"] or match["which"] or "").lower()
    if name in _DAYS_AHEAD:
        return _DAYS_AHEAD[name]
    in_this_week = _WEEKDAYS.index(name) - today.weekday()
    if match["week"] or match["which_week"]:
        return in_this_week + 7 * _WHICH[which]
    return in_this_week % 7 - 7 if which == "last" else (in_this_week - 1) % 7 + 1


def _stretch(match: re.Match[str]) -> int:
    if not match["count"]:
        return 0
    count = int(match["count"]) if match["count"].isdigit() else NUMBER_WORDS.get(match["count"].lower(), 1)
    return count * (7 if match["step"].lower() == "week" else 1)


def ends_of_stays(text: str, today: date) -> Iterator[tuple[date, Span]]:
    """The day that "3 nights from June 1" ends on."""
    starts = [day for day, _ in dates(text, today)]
    for quantity in quantities(text) if len(starts) == 1 else ():
        start, end = quantity.span
        if nights := re.compile(r" nights?\b", re.I).match(text, end):
            with suppress(OverflowError):
                yield starts[0] + timedelta(int(quantity.value)), (start, nights.end())


def date_format(description: str) -> str | None:
    """For `strftime`: the order that a description such as "DD/MM/YYYY" or "month-day-year" asks for."""
    part = r"(yyyy|year|mm|month|dd|day)"
    if not (found := re.search(rf"\b{part}([-/.]){part}\2{part}\b", description.lower())):
        return None
    return found[2].join(f"%{name[0].replace('y', 'Y')}" for name in found.group(1, 3, 4))


_CLOCK = re.compile(
    rf"(?<![\w:])(?P<at>at )?(?:(?P<noon>noon|midday|midnight)|"
    rf"(?:(?P<part>half|(?:a )?quarter|(?:\d\d?|{BELOW_100})(?= minutes| past)|(?<=at )(?:five|ten|twenty(?:.five)?))"
    r"(?: minutes)? (?P<way>past|to) )?"
    rf"(?P<hour>\d\d?(?!\d)|(?:{SMALL})\b)(?:[:.](?P<minute>\d\d)(?::\d\d)?| (?P<said>{BELOW_100}))?"
    r"(?P<clock> o'clock)?(?: ?(?P<half>[ap]\.m\.?|[ap]m\b|in the (?:morning|afternoon|evening)|at night|tonight))?)",
    re.I,
)


def times(text: str) -> Iterator[tuple[time, Span]]:
    """Yields both readings of an hour that may be before or after noon."""
    for match in _CLOCK.finditer(without_lookalikes(text)):
        if match["noon"]:
            yield time(0 if match["noon"].lower() == "midnight" else 12), match.span()
        elif any(match.group("at", "part", "clock", "half")) or ":" in match[0]:
            hour = int(NUMBER_WORDS.get(match["hour"].lower(), match["hour"]))
            minute = int(match["minute"] or sum(q.value for q in quantities(match["said"] or "")))
            part = (match["part"] or "").lower().removeprefix("a ")
            shift = {"half": 30, "quarter": 15}.get(part) or int(sum(q.value for q in quantities(part)))
            shift *= -1 if (match["way"] or "").lower() == "to" else 1
            if match["half"]:
                hours = [hour % 12 + (0 if re.match(r"a\.?m|in the m", match["half"], re.I) else 12)]
            else:
                hours = [hour, hour + 12] if 0 < hour < 12 and match["hour"][0] != "0" else [hour]
            for reading in hours:
                if reading < 24 and minute < 60:
                    yield time(*divmod((reading * 60 + minute + shift) % 1440, 60)), match.span()
