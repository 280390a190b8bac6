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
Quantity = Annotated[int, Field(ge=1, le=99)]

cart = Counter()
orders = []


def total():
    return sum(PRICES[product] * quantity for product, quantity in cart.items())


def listed(items):
    return ", ".join(f"{quantity} {product}" for product, quantity in items.items())


def put_in_cart(product, quantity):
    """Returns what an undo needs to know."""
    change = {"added": quantity - cart[product], "orders": len(orders)}
    cart[product] = quantity
    return change


async def take_back(product: str, context: brui.Context):
    if cart[product] < context.result["added"]:
        raise brui.ActionError("That is no longer in the cart.")
    cart[product] -= context.result["added"]


def is_not_ordered(context: brui.Context):
    return context.result["orders"] == len(orders)


UNDO = {"undo": take_back, "undo_while": is_not_ordered}


@brui.action(label="add to cart", message="Added {quantity} {product}.", **UNDO)
async def add_to_cart(product: Product, quantity: Quantity = 1):
    """Add more of a product to the shopping cart."""
    return put_in_cart(product, cart[product] + quantity)


@brui.action(label="set the quantity", message="The cart now has {quantity} {product}.", **UNDO)
async def set_quantity(product: Product, quantity: Annotated[int, Field(ge=0, le=999)]):
    """Change how many of a product the cart holds in all, as when the customer wants fewer."""
    return put_in_cart(product, quantity)


@brui.action(label="remove from cart", message="Removed the {product}.", **UNDO)
async def remove_from_cart(product: Product):
    """Remove a product from the shopping cart."""
    if not cart[product]:
        raise brui.ActionError(f"The cart has no {product}.")
    return put_in_cart(product, 0)


@brui.action(label="look at the catalogue", read_only=True, message="{result}")
async def list_prices(product: Product | None = None) -> str:
    """Tell what a product costs, or list all that the shop sells with its prices."""
    if product:
        return f"The price of {product} is {PRICES[product]:.2f} euros."
    rows = (f"| {name} | {price:.2f} euros |" for name, price in PRICES.items())
    return "\n".join(["| Product | Price |", "|---|--:|", *rows])


@brui.action(label="look at the cart", read_only=True, message="{result}")
async def list_cart() -> str:
    """Tell what is in the shopping cart, and what it costs."""
    return f"{listed(+cart) or 'An empty cart'}: {total():.2f} euros."


@brui.action(label="look at the orders", read_only=True, message="{result}")
async def list_orders() -> str:
    """Tell what has been ordered so far."""
    told = (f"Order {order['number']}: {listed(order['items'])}, {order['total']:.2f} euros." for order in orders)
    return " ".join(told) or "There are no orders yet."


async def quote():
    if not +cart:
        raise brui.ActionError("The cart is empty.")
    return await list_cart()


@brui.action(label="place the order", confirm=True, preview=quote, message="Order {result} is on its way.")
async def check_out() -> int:
    """Check out: pay for the cart and place the order."""
    orders.append({"number": len(orders) + 1, "items": +cart, "total": total()})
    cart.clear()
    return len(orders)


actions = [add_to_cart, set_quantity, remove_from_cart, list_prices, list_cart, list_orders, check_out]
run = brui.Setup(Path(__file__).with_name("brui.yaml"), actions)
