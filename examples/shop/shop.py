"""A grocery shop with one customer: its state, and the actions that change it."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

import brui

AISLES = {
    "fruit": {"apples": 0.6, "lemons": 0.5, "pears": 0.8},
    "bakery": {"bread": 3.2, "bagels": 1.1, "cookies": 0.9},
    "drinks": {"milk": 1.4, "coffee": 6.5, "tea": 3.0},
}
PRICES = {name: price for aisle in AISLES.values() for name, price in aisle.items()}
Product = Literal[*PRICES]

cart = Counter()
orders = []


def total():
    return sum(PRICES[product] * quantity for product, quantity in cart.items())


def take_back(product: str, quantity: int = 1):
    if cart[product] < quantity:
        raise brui.ActionError("That is no longer in the cart.")
    cart[product] -= quantity


@brui.action(label="add to cart", message="Added {quantity} {product}.", undo=take_back)
def add_to_cart(product: Product, quantity: Annotated[int, Field(ge=1, le=99)] = 1):
    """Add a product to the shopping cart."""
    cart[product] += quantity


def put_back(product: str, context: brui.Context):
    cart[product] += context.result


@brui.action(label="remove from cart", message="Removed the {product}.", undo=put_back)
def remove_from_cart(product: Product) -> int:
    """Remove a product from the shopping cart."""
    if not cart[product]:
        raise brui.ActionError(f"The cart has no {product}.")
    return cart.pop(product)


@brui.action(label="look at the cart", read_only=True, message="{result}")
def list_cart() -> str:
    """Tell what is in the shopping cart, and what it costs."""
    items = ", ".join(f"{quantity} {product}" for product, quantity in (+cart).items())
    return f"{items or 'An empty cart'}: {total():.2f} euros."


@brui.action(label="place the order", confirm=True, preview=list_cart, message="Order {result} is on its way.")
def check_out() -> int:
    """Check out: pay for the cart and place the order."""
    if not +cart:
        raise brui.ActionError("The cart is empty.")
    orders.append({"number": len(orders) + 1, "total": total()})
    cart.clear()
    return len(orders)


run = brui.Setup(Path(__file__).with_name("brui.yaml"), [add_to_cart, remove_from_cart, list_cart, check_out])
