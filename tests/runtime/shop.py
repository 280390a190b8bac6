"""A small application whose effects the tests can count."""

import asyncio

from brui import Setup
from brui.clock import SYSTEM_CLOCK
from brui.testing import ScriptedModel


def tool(name, required=(), **types):
    properties = {key: kind if isinstance(kind, dict) else {"type": kind} for key, kind in types.items()}
    parameters = {"type": "object", "properties": properties, "required": list(required)}
    return {"type": "function", "function": {"name": name, "parameters": parameters}}


def statuses(result):
    return [(action.action, action.status) for action in result.actions]


class Shop:
    """`add` and `find` are one action each; `order` reserves, pays and mails."""

    def __init__(self):
        self.effects = []
        self.runtimes = []
        self.behaviour = {}
        """By function: what it returns or raises, or an async function of its arguments."""

    def setup(self, *answers, model=None, functions=None, actions=None, clock=SYSTEM_CLOCK, **settings):
        fields = {
            "add": {"message": "Added {item}.", "undo": "remove"},
            "find": {"readOnly": True},
            "reserve": {"args": ["item"], "undo": "release"},
            "pay": {"label": "Pay by card", "undo": "refund", "message": "Paid {amount}."},
            "mail": {"args": []},
        }
        config = {
            "tools": [
                tool("add", ["item"], item="string", count={"type": "integer", "minimum": 1}),
                tool("find", ["item"], item="string"),
                tool("order", ["item", "amount"], item="string", amount="number"),
            ],
            "actions": [{"name": name, **each, **(actions or {}).get(name, {})} for name, each in fields.items()],
            "decisions": [
                {"tool": "add", "actions": ["add"]},
                {"tool": "find", "actions": ["find"]},
                {"tool": "order", "actions": ["reserve", "pay", "mail"]},
            ],
            **settings,
        }
        own = {name: self._function(name) for name in [*fields, "remove", "release", "refund"]}
        self.model = model or (None if "inference" in settings else ScriptedModel(*answers))
        self.runtimes.append(Setup(config, own | (functions or {}), model=self.model, clock=clock))
        return self.runtimes[-1]

    def _function(self, name):
        async def function(arguments):
            self.effects.append((name, arguments))
            behaviour = self.behaviour.get(name)
            if isinstance(behaviour, BaseException):
                raise behaviour
            return await behaviour(arguments) if callable(behaviour) else behaviour

        return function

    @property
    def ran(self):
        return [name for name, _ in self.effects]

    def hold(self, name, result=None):
        """Makes a function wait for the event that this returns."""
        release = asyncio.Event()

        async def wait(_):
            await release.wait()
            return result

        self.behaviour[name] = wait
        return release
