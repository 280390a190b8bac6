"""Units of time, mass, length and volume, so that "two hours" fills a field of minutes and none of kilometres."""

import re
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Unit:
    measures: str
    size: Fraction
    """In seconds, grams, metres or litres."""


_SIZES = {
    "time": {
        "millisecond ms": "0.001",
        "second sec": "1",
        "minute min": "60",
        "hour hr": "3600",
        "day": "86400",
        "week": "604800",
        "month": "2628000",
        "year": "31536000",
    },
    "mass": {
        "milligram mg": "0.001",
        "gram g": "1",
        "kilogram kilo kg": "1000",
        "tonne": "1000000",
        "ounce oz": "28.349523125",
        "pound lb": "453.59237",
    },
    "length": {
        "millimeter millimetre mm": "0.001",
        "centimeter centimetre cm": "0.01",
        "meter metre": "1",
        "kilometer kilometre km": "1000",
        "inch inches": "0.0254",
        "foot feet ft": "0.3048",
        "yard": "0.9144",
        "mile": "1609.344",
    },
    "volume": {"milliliter millilitre ml": "0.001", "liter litre": "1"},
    "share": {"percent percentage %": "1"},
}
UNITS = {
    name: Unit(measures, Fraction(size))
    for measures, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
PERCENT = UNITS["percent"]
TIME_NAMES = "|".join(names.split()[0] for names in _SIZES["time"])

# "Miles per hour", "km/h" and "square feet" measure something else.
_NAME = rf"(?P<name>%|(?:{'|'.join(sorted(UNITS.keys() - {'%'}, key=len, reverse=True))})(?=s?\b))s?"
_PLAIN = rf"{_NAME}(?![\w/^²³]| per (?:second|hour|meter)| an hour| squared| cubed)"
AFTER_NUMBER = re.compile(rf"[ -]?{_PLAIN}|(?<=\d)in\b", re.I)
_IN_TEXT = re.compile(rf"(?<![\w/.])(?<!per )(?<!square )(?<!cubic )(?<!sq ){_PLAIN}", re.I)


def unit_of_field(label: str, description: str) -> Unit | None:
    """The one unit that the name gives, or else the description. A leading "min" is a minimum."""
    for text in (label.removeprefix("min "), re.sub(r"(?i)\bmin\b", "", description)):
        if units := {UNITS[match["name"].lower()] for match in _IN_TEXT.finditer(text)}:
            return units.pop() if len(units) == 1 else None
    return None
