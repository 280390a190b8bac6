"""Finds prices, times, dates, measures and arithmetic in a text, and puts them in words.

A plain number stays as it is, since every voice reads those. So does whatever could be a code or a phone number.
"""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from functools import lru_cache

from babel.numbers import get_territory_currencies

from brui.speech.spoken.language import SYMBOLS, English, Language

type Found = re.Match[str]

_START, _END = r"(?<![\w.,:/])", r"(?![\w/]|[.,:]\d)"
_NUMBER = r"(?:\d{1,3}(?:[.,'’]\d{3}){1,4}|\d{1,3}(?:[.,]\d\d){1,3},\d{3}|\d{1,12})(?:[.,]\d{1,8})?"
_SPACED_NUMBER = rf"(?:\d{{1,3}}(?: \d{{3}}){{1,4}}(?:,\d{{1,8}})?|{_NUMBER})"
_HALF = r" ?(?P<half>[ap])(?:\.m\b(?:\.(?!$| (?-i:[A-Z])))?|m\b)"
_TERRITORIES = "US DE GB JP CH NO SE DK CA AU NZ IN CN BR MX PL CZ KR ZA SG HK AE".split()  # noqa: SIM905
_UNITS = {
    "°C": "celsius", "°F": "fahrenheit", "°": "angle-degree", "km/h": "kilometer-per-hour", "mph": "mile-per-hour",
    "km": "kilometer", "cm": "centimeter", "mm": "millimeter", "kg": "kilogram", "mg": "milligram",
    "ml": "milliliter", "lb": "pound", "lbs": "pound", "oz": "ounce", "kWh": "kilowatt-hour", "min": "duration-minute",
    "kB": "kilobyte", "KB": "kilobyte", "MB": "megabyte", "GB": "gigabyte", "TB": "terabyte", "ms": "millisecond",
}  # fmt: skip
_SIGNS = {"−": "-", "–": "-", "*": "×", "x": "×", "·": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_SIGN = r"<=|>=|!=|==|[-−–+*x×·/÷=^<>≤≥≈≠]"


def in_words(text: str, language: Language) -> str:
    for pattern, say in _rules(language) if re.search(r"\d", text) else ():
        text = pattern.sub(say, text)
    return text


@lru_cache(maxsize=64)
def _rules(language: Language) -> list[tuple[re.Pattern[str], Callable[[Found], str]]]:
    """In the order in which they apply: a date goes before what would take it for a subtraction."""
    say, words = _Sayings(language), language.words
    codes = [code for territory in _TERRITORIES for code in get_territory_currencies(territory)]
    currency = _any_of([*SYMBOLS, *codes])
    number = _NUMBER if language.code == "en" else _SPACED_NUMBER
    scale = rf"(?: (?P<scale>{_any_of(words['scale_words'])})|(?P<short>(?i:k|m|bn)|B))"
    price = rf"(?P<amount>{number})(?:[,.]-|{scale})?(?: ?[-–] ?(?P<upto>{number}))?"
    per = r"(?: ?/ ?(?P<per>[^\W\d]{2,20}))?"
    month, clock = rf"(?P<month>{_any_of(say.months)})\b(?:\.(?= \d))?", r"\d?\d(?::\d\d| ?(?i:[ap]\.?m\b\.?))"
    day = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.(?= ))?"
    year = rf"(?:,? (?:de )?(?P<year>[12]\d\d\d){_END})?"
    # Every repetition has a bound, since a search holds the interpreter's lock and with it the event loop.
    term = rf"\({{0,8}}[-−]?(?:{currency})?{_NUMBER}(?: ?%| ?{currency})?\){{0,8}}"
    days = r"(?P<first>\d\d?(?:st|nd|rd|th|er|º|\.)?)[-–](?P<last>\d\d?(?:st|nd|rd|th|er|º|\.(?= ))?)"
    iso_time = r"(?:[T ](?P<time>\d\d:\d\d)(?::\d\d(?:\.\d{1,9})?)?(?P<zone>Z|[-+]\d\d:\d\d)?)?"
    hour_word = {"de": "(?: Uhr)?", "fr": "(?: heures)?", "pt": "(?: horas)?"}.get(language.code, "")
    hour_mark = {"fr": "(?::| ?h ?)", "pt": "[:h]"}.get(language.code, ":")
    time = rf"(?P<hour>[01]?\d|2[0-4]){hour_mark}(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    rules: list[tuple[str, Callable[[Found], str]]] = [
        (rf"{_START}(?<!-)(?P<year>[12]\d\d\d)([-/])(?P<month>\d\d)\2(?P<day>\d\d){iso_time}{_END}", say.iso_date),
        (rf"{_START}(?<!-)(\d\d?)([-./])(\d\d?)\2([12]\d\d\d|(?<=/)\d\d){_END}", say.numeric_date),
        (rf"\b({_any_of(say.weekdays)})\.?(?=, (?:\d|{_any_of(say.months)}))", lambda it: say.weekdays[it[1]]),
        (rf"{_START}(?<!-){days} (?P<of>(?:of |de )?){month}", say.days_before_month),
        (rf"(?<![\w.,:/]){day} (?:of |de )?{month}(?! \d\d?\b(?!:)){year}", say.named_date),
        (rf"({clock}|\b\d\d?(?= ?[-–] ?{clock})) ?[-–] ?(?={clock})", lambda it: f"{it[1]} {words['to']} "),
        (rf"(?i){_START}{time}(?:{_HALF}|{hour_word}{_END})", say.time),
        (rf"(?i){_START}(?P<hour>1[0-2]|0?[1-9])(?:\.(?P<minute>[0-5]\d))?{_HALF}", say.time),
        (rf"({currency}{number}(?:(?i:k|m|bn)|B)) ?[-–] ?(?={currency}\d)", lambda it: f"{it[1]} {words['to']} "),
        (rf"(?<![\w.,/+-]){term}(?: ?(?:{_SIGN}) ?{term}){{1,40}}(?![\w/-]|[.,]\d)", say.arithmetic),
        (rf"(?<=[\w)] )([+×÷=≤≥≈≠])(?= [\w({''.join(SYMBOLS)}-])", lambda it: words["signs"][it[1]]),
        (rf"(?<![^\s(])[-−](?=(?:{currency})?\d)|(?:(?<=[$€£]))[-−](?=\d)", say.minus),
        (rf"(?<!\w)(?P<sign>{currency})(?P<minus>{words['minus']} )? ?{price}(?: (?P<code>{_any_of(codes)}))?"
         rf"(?!\w|[.,]\d){per}", say.price),
        (rf"{_START}{price} ?(?P<sign>{currency})(?!\w){per}", say.price),
        (rf"{_START}({number}) ?({_any_of(_UNITS)})(?!\w)", say.measure),
        (r"(?<=\d) ?%", lambda _: f" {words['percent']}"),
    ]  # fmt: skip
    if language.code == "en":
        rules[5:5] = [
            (rf"\b{month} {days}{_END}(?!-| ?(?i:[ap]\.?m\b))", say.days_after_month),
            (rf"\b{month} {day}{_END}{year}", say.named_date),
        ]
    return [(re.compile(pattern), saying) for pattern, saying in rules]


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"


class _Sayings:
    """Each takes a match of its rule. One that makes no sense, such as the 31st of February, stays as it is."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._words = language.words
        months, days = language.locale.months["format"], language.locale.days["format"]
        self.months = {name.rstrip("."): at for width in ("abbreviated", "wide") for at, name in months[width].items()}
        self.months |= {"Sep": 9, "Sept": 9}
        self.weekdays = {name.rstrip("."): str(days["wide"][at]) for at, name in days["abbreviated"].items()}

    def iso_date(self, found: Found) -> str:
        said = self._date(found, int(found["day"]), int(found["month"]), int(found["year"]))
        if said == found[0] or not found["time"]:
            return said
        zone = found["zone"] or ""
        offset = "" if zone in ("", "Z", "+00:00") else f" {self._words['signs'][zone[0]]} {int(zone[1:3])}"
        offset += f" {zone[4:]}" if zone[4:] not in ("", "00") else ""
        return f"{said} {self._words['at']} {found['time']}{zone and ' UTC'}{offset}"

    def numeric_date(self, found: Found) -> str:
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if month > 12 or (self._language.is_month_first and day <= 12 and found[2] != "."):
            day, month = month, day
        return self._date(found, day, month, year if year > 99 else 2000 + year)

    def named_date(self, found: Found) -> str:
        return self._date(found, int(found["day"]), self.months[found["month"]], int(found["year"] or 0) or None)

    def days_before_month(self, found: Found) -> str:
        """Makes two dates of a range, for the rule that follows."""
        month = f"{found['of']}{found['month']}"
        return f"{found['first']} {month} {self._words['to']} {found['last']} {month}"

    def days_after_month(self, found: Found) -> str:
        return f"{found['month']} {found['first']} {self._words['to']} {found['month']} {found['last']}"

    def time(self, found: Found) -> str:
        half = (found["half"] or "").lower()
        said = self._language.time(int(found["hour"]), int(found["minute"] or 0), half)
        if second := int(found.groupdict().get("second") or 0):
            said += f" {self._words['and']} {self._language.measure(Decimal(second), 'duration-second')}"
        return said

    def arithmetic(self, found: Found) -> str:
        parts = re.split(rf"(?<=[^\s(=<>!×÷*/^+-])( ?(?:{_SIGN}) ?)", found[0])
        terms, signs = parts[::2], parts[1::2]
        nothing_says_sum = all(sign in ("-", "–", " – ", "/") for sign in signs)
        if nothing_says_sum or (signs == [" - "] and self._rises(terms)):
            return self._range_or_fraction(found[0], terms, signs)
        if found[0].startswith("0x") or any(re.fullmatch(r"0\d+", term) for term in terms):
            return found[0]
        parts[1::2] = [f" {self._words['signs'][_SIGNS.get(sign, sign)]} " for sign in map(str.strip, signs)]
        return "".join(parts)

    def minus(self, _: Found) -> str:
        return f"{self._words['minus']} "

    def price(self, found: Found) -> str:
        language, parts = self._language, found.groupdict()
        short = (found["short"] or "").lower()
        scale = found["scale"] or self._words["scales"].get("bn" if short == "b" else short, "")
        amounts = [language.read_number(each) for each in (found["amount"], found["upto"]) if each]
        sign = parts.get("code") or found["sign"]
        said = f" {self._words['to']} ".join(language.money(amount, sign, scale) for amount in amounts)
        per = f" {self._words['per']} {found['per']}" if found["per"] else ""
        return f"{parts.get('minus') or ''}{said}{per}"

    def measure(self, found: Found) -> str:
        return self._language.measure(self._language.read_number(found[1]), _UNITS[found[2]])

    def _rises(self, terms: list[str]) -> bool:
        """As a range does. People seldom subtract the greater number."""
        first, last = (self._language.read_number(re.findall(_NUMBER, term)[0]) for term in terms)
        return first < last

    def _range_or_fraction(self, written: str, terms: list[str], signs: list[str]) -> str:
        if len(terms) != 2:
            return written
        if signs == ["/"]:
            is_fraction = all(map(str.isdigit, terms)) and 0 < int(terms[0]) < int(terms[1]) <= 10
            if not (is_fraction and isinstance(self._language, English)):
                return written
            top, bottom = map(int, terms)
            name = {2: "half", 4: "quarter"}.get(bottom) or self._language.ordinal(bottom)
            return self._language.counted(top, [name, f"{name}s"])
        is_a_code = signs == ["-"] and (
            re.fullmatch(r"\d{3,5}-\d{4,}", written) or re.search(r"(?<![\d.,])0\d", written)
        )
        are_years = re.fullmatch(r"(?:19|20)\d\d-(?:19|20)\d\d", written)
        # In "$5-10", the price's own rule gives both their currency.
        is_one_price = terms[0][0] in SYMBOLS and terms[1][0].isdigit()
        return written if (is_a_code and not are_years) or is_one_price else f" {self._words['to']} ".join(terms)

    def _date(self, found: Found, day: int, month: int, year: int | None) -> str:
        try:
            date(year or 2000, month, day)
        except ValueError:
            return found[0]
        before = found.string[max(0, found.start() - 12) : found.start()].lower().split()[-1:]
        return self._language.date(day, month, year, *before)
