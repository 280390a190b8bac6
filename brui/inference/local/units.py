"""Exact conversion of units. The model names the two units, in whatever language they were said."""

from dataclasses import dataclass
from functools import cache
from typing import Any

_MAX_ROUNDING = 0.05


@dataclass(frozen=True, slots=True)
class Measure:
    amount: float
    unit: str
    wanted_unit: str

    def converted(self, *, whole: bool = False) -> float | None:
        """None if there is no such conversion, or if a whole number would be far from it."""
        exact = self._exact()
        if exact is None or (whole and abs(round(exact) - exact) > _MAX_ROUNDING * abs(exact)):
            return None
        return round(exact) if whole or exact.is_integer() else exact

    def _exact(self) -> float | None:
        unit, wanted = (name.lower().removesuffix("s") for name in (self.unit, self.wanted_unit))
        if self.unit == self.wanted_unit:
            return self.amount
        if "cent" in (unit, wanted):  # pint knows no money
            return round(self.amount * (100 if wanted == "cent" else 1) / (100 if unit == "cent" else 1), 6)
        try:
            return round(float(_registry().Quantity(self.amount, _unit(self.unit)).m_as(_unit(self.wanted_unit))), 6)
        except Exception:  # pint's parser raises many kinds
            return None


def _unit(name: str) -> Any:
    # Only names and quotients: pint would also work out a tower of powers.
    if not name.replace("/", "").replace(" ", "").replace("_", "").isalpha():
        raise ValueError(name)
    spellings = (name, name.lower(), name.lower().replace(" ", "_"))
    return next((each for each in spellings if " " not in each and each in _registry()), name)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
