"""Exact arithmetic for dates. The model names the day in a small notation, in whatever language it was said."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta, weekday

from brui.inference.framing import WEEKDAYS

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WEEKDAY, _MONTH = f"({'|'.join(WEEKDAYS)})", f"({'|'.join(_MONTHS)})"
_SPAN = "[0-9]{1,3} (minute|hour|day|week|month|year)s?"
DAY_PATTERN = (
    f"{'|'.join(_NEAR_DAYS)}|end of month|(next |last )?{_WEEKDAY}|{_WEEKDAY} next week"
    f"|((last )?{_MONTH}|day) [1-9][0-9]?|in {_SPAN}|{_SPAN} ago"
)
_WRITTEN_FORM = re.compile(r"(DD|MM|YYYY)([-/.])(DD|MM)\2(DD|YYYY|YY)", re.IGNORECASE)
_LONGEST_WAIT_DAYS = 8 * 366
"""From one 29 February to the next."""


@dataclass(frozen=True, slots=True)
class Moment:
    day: str
    """Matches DAY_PATTERN."""
    clock: str | None = None

    def written(self, now: datetime, form: str, description: str) -> str | None:
        """In the schema's `format`, or in the form that the description shows. None if there is no such moment."""
        moment = self._resolved(now)
        has_time = bool(self.clock) or "minute" in self.day or "hour" in self.day
        if moment is None or (form in ("time", "date-time") and not has_time):
            return None
        shows_day, shows_time = "yy" in description.lower(), "hh" in description.lower()
        if form == "time" or (not form and has_time and shows_time and not shows_day):
            return f"{moment:%H:%M}"
        day, separator = moment.date().isoformat(), "T"
        if not form and (shown := _WRITTEN_FORM.search(description)):
            day = shown[0].upper()
            for letters, code in (("YYYY", "%Y"), ("YY", "%y"), ("MM", "%m"), ("DD", "%d")):
                day = day.replace(letters, moment.strftime(code))
            separator = "T" if description[shown.end() :].startswith("T") else " "
        takes_time = form == "date-time" or (not form and (shows_time or not shows_day))
        return f"{day}{separator}{moment:%H:%M}" if has_time and takes_time else day

    def _resolved(self, now: datetime) -> datetime | None:
        match self.day.split():
            case ["in", count, unit]:
                moment = now + _span(count, unit)
            case [count, unit, "ago"]:
                moment = now - _span(count, unit)
            case words:
                if not (day := _day(words, now.date())):
                    return None
                moment = datetime.combine(day, now.time())
        return datetime.combine(moment.date(), time.fromisoformat(self.clock)) if self.clock else moment


def _span(count: str, unit: str) -> relativedelta:
    return relativedelta(**{f"{unit.removesuffix('s')}s": int(count)})  # type: ignore[arg-type]


def _day(words: list[str], today: date) -> date | None:
    match words:
        case [near] if near in _NEAR_DAYS:
            return today + timedelta(_NEAR_DAYS[near])
        case ["end", "of", "month"]:
            return today + relativedelta(day=31)
        case [name] | ["next", name]:
            return today + relativedelta(days=1, weekday=WEEKDAYS.index(name))
        case ["last", name]:
            return today + relativedelta(days=-1, weekday=weekday(WEEKDAYS.index(name), -1))
        case [name, "next", "week"]:
            return today + timedelta(7 - today.weekday() + WEEKDAYS.index(name))
    *direction, month, number = words
    days = (today + timedelta(-count if direction else count) for count in range(_LONGEST_WAIT_DAYS))
    return next((day for day in days if day.day == int(number) and month in ("day", _MONTHS[day.month - 1])), None)
