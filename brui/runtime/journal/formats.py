"""Values as a user reads them: dates, numbers and truth values in the form of their locale."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from pydantic_core import to_json

from brui.config.phrases import Phrases
from brui.values import in_words

if TYPE_CHECKING:
    from babel import Locale

_PUNCTUATION = re.compile(r'[,;:] |[]["()]')
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_DATE_AND_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?", re.ASCII)


def for_user(value: Any, phrases: Phrases) -> str:
    """Nothing is rounded or left out, since a yes covers what was shown."""
    if isinstance(value, bool):
        return phrases.true if value else phrases.false
    if value in ("", [], {}):
        return to_json(value).decode()
    if isinstance(value, dict):
        return f"({', '.join(f'{name}: {_within_another(each, phrases)}' for name, each in value.items())})"
    if isinstance(value, list):
        items = [_within_another(each, phrases) for each in value]
        has_decimal_commas = any(isinstance(each, float) for each in value) and any("," in item for item in items)
        return ("; " if has_decimal_commas else ", ").join(items)
    if phrases.locale and isinstance(value, float | str) and (locale := _known_locale(phrases.locale)):
        with suppress(ValueError, OverflowError):  # such as a 30th of February
            return _number(value, locale) if isinstance(value, float) else _text(value, locale, phrases.time_zone)
    # A whole number is not grouped: it may be an id, a year or a postcode.
    return in_words(value)


def _within_another(value: Any, phrases: Phrases) -> str:
    """It has to be clear where it ends."""
    if isinstance(value, str) and _PUNCTUATION.search(value):
        return to_json(value).decode()
    return f"[{for_user(value, phrases)}]" if value and isinstance(value, list) else for_user(value, phrases)


@lru_cache(maxsize=256)
def _known_locale(tag: str) -> Locale | None:
    from babel import Locale, UnknownLocaleError

    for each in (tag, tag.partition("-")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(each, sep="-")
    return None


def _number(value: float, locale: Locale) -> str:
    from babel.numbers import format_decimal

    if not 1e-9 < abs(value) < 1e15:
        return in_words(value)
    return format_decimal(Decimal(repr(value)), locale=locale, decimal_quantization=False)


def _text(text: str, locale: Locale, time_zone: str | None) -> str:
    from babel.dates import format_date, format_time

    if _DATE.fullmatch(text):
        return format_date(date.fromisoformat(text), "long", locale)
    if not _DATE_AND_TIME.fullmatch(text):
        return text
    moment, zone = datetime.fromisoformat(text), ""
    if moment.tzinfo and time_zone:
        moment = moment.astimezone(ZoneInfo(time_zone))
    elif moment.tzinfo:
        zone = f" {moment.tzname()}"
    clock = time(moment.hour, moment.minute, moment.second)
    shown = format_time(clock, "medium" if moment.second else "short", locale=locale)
    return f"{format_date(moment.date(), 'long', locale)} {shown}{zone}"
