"""The application that benchmarks/voice.py serves. VOICE_CONFIG holds the rest of its configuration, as JSON."""

import json
import os
from typing import Literal

import brui

CONFIRMATION = "Your order is on file."


@brui.action(message=CONFIRMATION)
def file_order(fullName: str, email: str) -> None:
    """File the order. These are the arguments that the mock gives."""


@brui.action(message=CONFIRMATION)
def order_coffee(
    drink: str,
    size: Literal["small", "medium", "large", "8 ounce", "12 ounce", "16 ounce", "20 ounce"] = "medium",
    roast: Literal["light roast", "medium roast", "dark roast"] | None = None,
    shots: Literal["single shot", "double shot", "triple shot"] | None = None,
    milk: str | None = None,
    sugar: str | None = None,
) -> None:
    """Order a coffee."""


config = json.loads(os.environ["VOICE_CONFIG"])
run = brui.Setup(config, [file_order if "inference" in config else order_coffee])
