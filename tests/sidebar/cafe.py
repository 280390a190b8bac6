"""The application that the sidebar's tests operate."""

import asyncio
from typing import Any

import brui
from brui.testing import ScriptedModel


def client_action(name, **fields):
    parameters = {"type": "object", "properties": {"colour": {"type": "string"}}, "required": ["colour"]}
    tool = {"function": {"name": name, "description": f"The page's {name}.", "parameters": parameters}}
    return tool, {"name": name, "type": "client", **fields}, {"tool": name, "actions": [name]}


class Cafe:
    def __init__(self, *answers, **config):
        self.ordered, self.paid, self.subjects = [], [], []
        self.brewing, self.brewed = asyncio.Event(), asyncio.Event()
        self.model = ScriptedModel(*answers)
        tools, actions, decisions = zip(
            client_action("paint", message="Painted it {colour}.", undo="unpaint"),
            client_action("measure", message="It is {result.width} wide."),
            client_action("demolish", message="Demolished.", confirm=True),
            client_action("dawdle", message="At last.", timeoutMs=300),
            strict=True,
        )
        config = {"tools": tools, "actions": actions, "decisions": decisions, **config}
        self.run = brui.Setup(config, [self.order, self.pay, self.brew, self.spill], model=self.model)

    def return_drink(self, drink: str):
        self.ordered.remove(drink)

    @brui.action(message="Ordered {drink}.", undo=return_drink)
    def order(self, drink: str, context: brui.Context):
        """Order a drink."""
        self.ordered.append(drink)
        self.subjects.append(context.subject)

    def quote(self):
        return "No fee is added."

    @brui.action(message="Paid {amount}.", confirm=True, preview=quote)
    def pay(self, amount: int, note: str = "", receipt: bool = False, extras: list[Any] | None = None):
        """Pay the bill."""
        self.paid.append((amount, note, receipt, extras))

    @brui.action(message="Brewed.")
    async def brew(self):
        """Brew, for as long as the test likes."""
        self.brewing.set()
        await self.brewed.wait()

    def spill(self, why: str):
        """Always fails."""
        raise brui.ActionError(why)
