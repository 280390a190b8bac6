"""How one locale says a number, an amount of money, a time or a date."""

import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError, numbers, units
from num2words import num2words

from brui.config.speech import language_of

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
SYMBOLS = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "R$": "BRL"}
SYMBOLS |= {"CA$": "CAD", "C$": "CAD", "A$": "AUD", "NZ$": "NZD", "MX$": "MXN", "kr": "NOK", "zł": "PLN"}
_GERMAN_DATIVE = ("am", "vom", "zum", "dem", "den", "ab", "seit", "bis")


@lru_cache(maxsize=64)
def language_for(tag: str) -> Language | None:
    """None for a language whose words are not known here. Its voice then reads the signs as best it can."""
    if not (words := _WORDS.get(code := language_of(tag))):
        return None
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except UnknownLocaleError, ValueError:
        locale = Locale.parse(code)
    return (English if code == "en" else Language)(code, locale, words)


class Language:
    def __init__(self, code: str, locale: Locale, words: dict[str, Any]) -> None:
        self.code = code
        self.locale = locale
        self.words = words
        self.is_month_first = locale.date_formats["short"].pattern.startswith("M")

    def read_number(self, written: str) -> Decimal:
        """Models write 4.99 and 1,200 in any language, so the locale decides only what could be either."""
        digits = re.sub(r"[\s'’]", "", written)
        marks = re.findall("[.,]", digits)
        whole, mark, rest = digits.rpartition(marks[-1]) if marks else ("", "", digits)
        could_be_a_group = len(rest) == 3 and len(set(marks)) == 1 and whole != "0" and len(whole) <= 3
        is_group = marks.count(mark) > 1 or (could_be_a_group and mark != numbers.get_decimal_symbol(self.locale))
        return Decimal(re.sub("[.,]", "", whole) + ("." if mark and not is_group else "") + rest)

    def cardinal(self, number: int) -> str:
        return str(num2words(number, lang=self.code)).replace(",", "")

    def number(self, value: Decimal) -> str:
        whole, _, fraction = f"{value:f}".partition(".")
        decimals = [self.words["point"], *(self.cardinal(int(digit)) for digit in fraction)] if fraction else []
        return " ".join([self.cardinal(int(whole)), *decimals])

    def counted(self, value: Decimal | int, names: list[str]) -> str:
        return f"{self.words['one']} {names[0]}" if value == 1 else f"{self.number(Decimal(value))} {names[1]}"

    def measure(self, value: Decimal, unit: str) -> str:
        count = 1 if value == 1 else 2
        name = str(units.format_unit(count, unit, "long", locale=self.locale)).replace(str(count), "").strip()
        return self.counted(value, [name, name])

    def money(self, value: Decimal, sign: str, scale: str = "") -> str:
        """`sign` is a symbol or an ISO code, and `scale` a word such as "million"."""
        currency, names = self._currency(sign)
        if scale:
            return f"{self.number(value)} {scale} {names[1]}"
        whole, cents = int(value), value % 1 * 100
        if cents % 1 or (cents and numbers.get_currency_precision(currency) != 2):
            return self.counted(value, names)
        parts = [self.counted(whole, names)] if whole or not cents else []
        if cents:
            parts.append(self.counted(int(cents), self.words["cents"].get(currency, self.words["cents"]["default"])))
        return f" {self.words['and']} ".join(parts)

    def time(self, hour: int, minute: int, half: str = "") -> str:
        """`half` is "a" or "p" on a clock of 12 hours."""
        hour, clock = hour % 12 + 12 * (half == "p") if half else hour, self.words["clock"]
        said = clock.get({1: "one", 2: "two"}.get(hour), clock["hour"]).format(hour=self.cardinal(hour))
        return str(clock["minutes"].format(hour=said, minute=self.cardinal(minute)) if minute else said)

    def date(self, day: int, month: int, year: int | None, before: str = "") -> str:
        """`before` is the word that it follows, in lower case."""
        if self.code == "de":
            ending = "n" if before in _GERMAN_DATIVE else "" if before == "der" else "r"
            said = num2words(day, lang="de", to="ordinal") + ending
        elif self.code == "no":
            said = f"{day}."  # num2words has these ordinals wrong, and Norwegian voices read them so
        else:
            said = (day == 1 and self.words.get("first_day")) or self.cardinal(day)
        form: str = self.words["date"] if year else re.sub(r"(?<=\{month\}).*", "", self.words["date"])
        return form.format(day=said, month=self.locale.months["format"]["wide"][month], year=year and self.year(year))

    def year(self, year: int) -> str:
        return self.cardinal(year) if self.code != "de" else str(num2words(year, lang="de", to="year"))

    def _currency(self, sign: str) -> tuple[str, list[str]]:
        currency = SYMBOLS.get(sign, sign)
        for own in numbers.get_territory_currencies(self.locale.territory or ""):
            # At home, $ may be a peso. Any dollar is just a dollar there.
            if numbers.get_currency_symbol(own, self.locale) == sign and own in self.words["money"]:
                currency = own
        names = self.words["money"].get(currency)
        return currency, names or [numbers.get_currency_name(currency, count, self.locale) for count in (1, 2)]


class English(Language):
    def cardinal(self, number: int) -> str:
        said = super().cardinal(number)
        return said.replace(" and ", " ") if self.is_month_first else said

    def ordinal(self, number: int) -> str:
        return str(num2words(number, to="ordinal"))

    def time(self, hour: int, minute: int, half: str = "") -> str:
        half = half or ("p" if 12 < hour < 24 else "a" if hour in (0, 24) else "")
        minutes = f"oh {self.cardinal(minute)}" if minute < 10 else self.cardinal(minute)
        parts = self.cardinal(hour % 12 or 12), minutes if minute else "" if half else "o'clock"
        return " ".join(filter(None, (*parts, half and f"{half.upper()}M")))

    def date(self, day: int, month: int, year: int | None, before: str = "") -> str:
        name = self.locale.months["format"]["wide"][month]
        article = "" if before == "the" else "the "
        said = f"{name} {self.ordinal(day)}" if self.is_month_first else f"{article}{self.ordinal(day)} of {name}"
        return f"{said}, {self.year(year)}" if year else said

    def year(self, year: int) -> str:
        return str(num2words(year, to="year"))
