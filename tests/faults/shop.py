"""The application of the fault run. Its functions write down what they do, and that is what the verdict counts."""

import asyncio
import json
import mmap
import os
import random

import brui
from brui.clock import SYSTEM_CLOCK
from brui.testing import ScriptedModel, call

UNDOS = {"release": "reserve", "refund": "pay", "erase": "write", "lower": "add"}
PLANS = {"note": ["note"], "book": ["book"], "extend": ["add", "book"]}
"""By a sentence's first word. Its second is the number of the order."""

_PARAMETERS = {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]}
_ACTIONS = [
    {"name": "add", "undo": "lower", "message": "Added."},
    {"name": "reserve", "undo": "release"},
    {"name": "pay", "undo": "refund", "confirm": True, "preview": "quote", "message": "Paid {result.price}."},
    {"name": "write", "undo": "erase", "message": "Noted."},
]
_DECISIONS = {"add": ["add"], "book": ["reserve", "pay", "write"], "note": ["write"]}
CONFIG = {
    "tools": [{"function": {"name": name, "parameters": _PARAMETERS}} for name in _DECISIONS],
    "actions": [action | {"timeoutMs": 1000} for action in _ACTIONS],
    "decisions": [{"tool": tool, "actions": actions} for tool, actions in _DECISIONS.items()],
    "storeTimeoutMs": 1000,
}


class World:
    """What all processes see: each order's price, whether its user has signed out, and what has happened."""

    def __init__(self, folder, orders):
        self.prices, self.signed_out = (_shared_bytes(folder / name, orders) for name in ("prices", "signed out"))
        self._path = folder / "happenings"
        self._file = os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(self, **happening):
        os.write(self._file, json.dumps(happening).encode() + b"\n")

    def happenings(self):
        return [json.loads(line) for line in self._path.read_text().splitlines()]


def _shared_bytes(path, size):
    with path.open("a+b") as file:
        file.truncate(size)
        return mmap.mmap(file.fileno(), size)


def build(store, world, maybe_die=lambda: None, clock=SYSTEM_CLOCK):
    def take_effect(name, order, context):
        maybe_die()
        price, signed_out = world.prices[order], world.signed_out[order]
        world.note(effect=name, order=order, action_id=context.action_id, price=price, signed_out=signed_out)
        maybe_die()
        return {"price": price}

    def plain(name):
        def function(order: int, context: brui.Context):
            take_effect(name, order, context)

        return function

    async def add(order: int, context: brui.Context):
        take_effect("add", order, context)
        world.prices[order] += 7

    async def reserve(order: int, context: brui.Context):
        take_effect("reserve", order, context)
        world.prices[order] += random.random() < 0.1
        await asyncio.sleep(random.random() / 100)

    async def quote(order: int):
        return world.prices[order]

    async def pay(order: int, context: brui.Context):
        if (luck := random.random()) < 0.1:
            return {"success": False}
        receipt = take_effect("pay", order, context)
        if luck < 0.15:
            raise TimeoutError("The bank took the money, and its answer was lost.")
        return receipt

    def plan(request):
        kind, order = request.sentence.split()
        model.requests.clear()
        return [call(tool, order=int(order)) for tool in PLANS[kind]]

    model = ScriptedModel(plan, repeat=True)
    functions = {name: plain(name) for name in ("write", *UNDOS)}
    functions |= {function.__name__: function for function in (add, reserve, quote, pay)}
    return brui.Setup({**CONFIG, "store": store}, functions, model=model, clock=clock)
