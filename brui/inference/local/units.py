"""Exact conversion of units. The model names the two units, in whatever language they were said."""

from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True, slots=True)
class Measure:
    amount: float
    unit: str
    wanted_unit: str

    def converted(self) -> float | None:
        """None if there is no such conversion."""
        if self.unit == self.wanted_unit:
            return self.amount
        if "cent" in (self.unit, self.wanted_unit):  # pint knows no money
            return round(self.amount * (0.01 if self.unit == "cent" else 100), 6)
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
