"""Units, so that "two hours" fills a field of minutes and none of kilometres."""

import re
from dataclasses import dataclass
from fractions import Fraction

from brui.inference.local.words import without_lookalikes


@dataclass(frozen=True, slots=True)
class Unit:
    measures: str
    size: Fraction
    """Against the other units that measure the same."""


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
    "speed": {
        "km/h kmh kph kilometers_per_hour kilometres_per_hour": "1",
        "mph miles_per_hour miles_an_hour": "1.609344",
    },
    "frequency": {"hertz hz": "1", "kilohertz khz": "1e3", "megahertz mhz": "1e6", "gigahertz ghz": "1e9"},
    "power": {"watt": "1", "kilowatt kw": "1e3"},
    "capacitance": {
        "farad": "1",
        "microfarad uf \u00b5f \u03bcf": "1e-6",
        "nanofarad nf": "1e-9",
        "picofarad pf": "1e-12",
    },
    "inductance": {"henry henries": "1", "millihenry millihenries mh": "1e-3"},
    "share": {"percent percentage %": "1"},
    # These are no fixed multiple of another unit, or differ between countries, so they only fill fields of their own.
    **{names: {names: "1"} for names in ("celsius centigrade", "fahrenheit", "cup", "pint", "gallon")},
    "spoons": {"teaspoon tsp": "1", "tablespoon tbsp": "3"},
}
UNITS = {
    name.replace("_", " "): Unit(measures, Fraction(size))
    for measures, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
PERCENT = UNITS["percent"]
TIME_NAMES = "|".join(names.split()[0] for names in _SIZES["time"])

# "Metres per second", "kg/m" and "square feet" measure something else.
UNIT_NAME = rf"(?:%|(?:{'|'.join(sorted(UNITS.keys() - {'%'}, key=len, reverse=True))})(?=s?\b))"
_PLAIN = rf"(?P<name>{UNIT_NAME})s?(?![\w/^²³]| per (?:second|hour|meter)| an hour| squared| cubed)"
_AFTER_NUMBER = re.compile(
    rf"(?: ?°| degrees?)?[ -]?{_PLAIN}|(?<=\d)(?: ?°| degrees )?(?P<short>in|(?-i:[CF]))\b", re.I
)
_SHORT = {"in": "inch", "c": "celsius", "f": "fahrenheit"}
_IN_TEXT = re.compile(rf"(?<![\w/.])(?<!per )(?<!square )(?<!cubic )(?<!sq ){_PLAIN}", re.I)


def unit_at(text: str, position: int) -> tuple[Unit | None, int]:
    """The unit that follows a number, and where it ends."""
    if not (match := _AFTER_NUMBER.match(text, position)):
        return None, position
    return UNITS[match["name"].lower() if match["name"] else _SHORT[match["short"].lower()]], match.end()


def unit_of_field(label: str, description: str) -> Unit | None:
    """The one unit that the name gives, or else the description. "Min" may be a minimum, and "second" an ordinal."""
    for text in (re.sub(r"^(?:min|second) ", "", label), re.sub(r"(?i)\b(?:min|(?<!per )second)\b", "", description)):
        if units := {UNITS[match["name"].lower()] for match in _IN_TEXT.finditer(without_lookalikes(text))}:
            return units.pop() if len(units) == 1 else None
    return None
