"""The numbers in a text, in digits or in the words of any language that the model speaks."""

import re
from functools import lru_cache

from text_to_num import alpha2digit

_LANGUAGES = ("en", "de", "fr", "es", "it", "pt")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_GROUPS = re.compile(r"(?<=\d)[ \u00a0\u202f'](?=\d{3}\b)")


@lru_cache(maxsize=256)
def in_digits(text: str) -> tuple[str, ...]:
    """The text as each language would read it, with its number words as digits."""
    return tuple(dict.fromkeys(alpha2digit(text, language, threshold=0) for language in _LANGUAGES))


def spelled_out(text: str) -> list[str]:
    """The numbers that the text gives in words, as digits."""
    written = set(_DIGITS.findall(text))
    found = (number for reading in in_digits(text) for number in _DIGITS.findall(reading))
    return list(dict.fromkeys(number for number in found if number not in written))


def written_numbers(text: str) -> set[float]:
    """Each reading of each number: "1,500" is 1500 or 1.5, and "3,4" may be a list."""
    numbers = set()
    for digits in _DIGITS.findall(f"{text} {_GROUPS.sub('', text)}"):
        readings = (digits.replace(",", ""), digits.replace(".", "").replace(",", "."), *digits.split(","))
        numbers |= {float(reading) for reading in readings if reading.count(".") < 2}
    return numbers
