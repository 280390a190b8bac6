"""Finds the numbers that a sentence states, with their units."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from brui.inference.local.units import TIME_NAMES, UNIT_NAME, Unit, unit_at
from brui.inference.local.words import NUMBER_WORDS, without_lookalikes

Span = tuple[int, int]

_SCALES = {"dozen": 12, "hundred": 100, "k": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ")  # noqa: SIM905
_IDIOMS = {
    r"half (?:a )?dozen": Fraction(6),
    r"(?:a )?half(?: an?\b)?": Fraction(1, 2),
    r"(?:a )?quarter(?: of)?(?: an)?(?= hour)": Fraction(1, 4),
    r"three.quarters of an?": Fraction(3, 4),
    r"(?:a )?(?:couple|pair)(?: of)?|twice": Fraction(2),
    rf"an?(?= (?:{TIME_NAMES}|kilo|lit(?:er|re)|mile)\b)|once": Fraction(1),
    **{ordinal: Fraction(value) for value, ordinal in enumerate(ORDINALS, 1)},
}
SMALL = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_SCALE = "|".join(scale for scale in _SCALES if scale != "k")
BELOW_100 = rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -](?:{'|'.join(list(NUMBER_WORDS)[1:10])})|{SMALL})\b"
_NUMBER = re.compile(
    rf"(?:(?<![\w.@])|(?<=\dx))(?P<sign>-|minus |negative )?(?:(?P<idiom>{'|'.join(_IDIOMS)})\b"
    r"|(?:(?P<whole>\d{1,4}) )?(?P<fraction>(?<![\d/])(?:1/2|[12]/3|[13]/4|[1357]/8)(?![\d/]))"
    r"|(?P<comma>(?<!,)\d{1,4},\d\d?)"
    rf"(?= ?{UNIT_NAME})"
    r"|(?P<digits>(?:(?<![\[(,])\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,30}|(?=\.\d))(?:\.\d{1,30})?(?:e[-+]?\d{1,2})?)(?!\d)"
    rf"(?: ?(?P<scale>{_SCALE}|(?-i:k)|(?<!\d{{3}})k)\b)?"
    rf"|(?P<words>(?:{BELOW_100}|(?:a )?(?:{_SCALE})\b)"
    rf"(?: (?:{_SCALE})\b|(?:(?<=red)|(?<=and)|(?<=ion)) (?:and )?{BELOW_100}){{0,8}})"
    rf"(?: point (?P<tenths>{SMALL})\b)?)",
    re.I,
)
# "One ninety" is 190.
_HUNDREDS = rf"(?:{'|'.join(list(NUMBER_WORDS)[1:10])}) (?:ten|eleven|twelve|\w+teen|\w+ty(?:[ -]\w+)?)"
_MONEY = re.compile(r" (?:dollars?|bucks|quid)\b", re.I)
_CENTS = re.compile(r" (?:cents?|pence)\b", re.I)
_BELOW_ZERO = re.compile(r"(?: ?°| degrees?)? below (?:zero|freezing)\b", re.I)
_AND_A_HALF = re.compile(" and a half| ?½", re.I)


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Fraction
    unit: Unit | None
    span: Span
    number_end: int


def quantities(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    text, position = without_lookalikes(text), 0
    while match := _NUMBER.search(text, position):
        value, position = _with_half(_value(match), text, match.end())
        unit, position = unit_at(text, position)
        if unit:
            value, position = _with_half(value, text, position)
        elif money := _MONEY.match(text, position):
            position = money.end()
        elif cents := _CENTS.match(text, position):
            start, value, position = match.start(), value / 100, cents.end()
            if found and re.fullmatch(r"(?: euros?| pounds?)?(?: and)? ", text[found[-1].span[1] : start]):
                start, value = found[-1].span[0], value + found.pop().value
            found.append(Quantity(value, None, (start, position), position))
            continue
        if below := _BELOW_ZERO.match(text, position):
            value, position = -value, below.end()
        if found and not unit and re.fullmatch(_HUNDREDS, text[found[-1].span[0] : position], re.I):
            last = found.pop()
            found.append(Quantity(100 * last.value + value, None, (last.span[0], position), position))
            continue
        is_pronoun = match[0].lower() == "one" and re.search(r"\b(?:th\w+|which) (?:\w+ )?$", text[: match.start()])
        if unit or not is_pronoun:
            found.append(Quantity(-value if match["sign"] else value, unit, (match.start(), position), match.end()))
    return found


def _with_half(value: Fraction, text: str, position: int) -> tuple[Fraction, int]:
    half = _AND_A_HALF.match(text, position)
    return (value + Fraction(1, 2), half.end()) if half else (value, position)


def _value(match: re.Match[str]) -> Fraction:
    if match["fraction"]:
        return int(match["whole"] or 0) + Fraction(match["fraction"])
    if match["comma"]:
        return Fraction(match["comma"].replace(",", "."))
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


def join_parts(found: list[Quantity], text: str) -> list[Quantity]:
    """ "1 hour and 30 minutes" as one quantity."""
    joined: list[Quantity] = []
    for quantity in found:
        last = joined[-1] if joined else quantity
        large, small = last.unit, quantity.unit
        is_next = text[last.span[1] : quantity.span[0]].strip() in ("", "and")
        if large and small and large.measures == small.measures and large.size > small.size and is_next:
            value = quantity.value + last.value * large.size / small.size
            joined[-1] = replace(quantity, value=value, span=(last.span[0], quantity.span[1]))
        else:
            joined.append(quantity)
    return joined
