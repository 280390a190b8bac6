from __future__ import annotations

import datetime
import enum
import functools
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, Field

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import tool


class Contact(BaseModel):
    full_name: str
    born: datetime.date | None = None


class Size(enum.Enum):
    SMALL = "small"


@dataclass
class Line:
    item: str
    size: Size


def setup(function, *answers):
    config = {
        "tools": [tool("fill", ["fullName"], fullName="string", born="string")],
        "actions": [{"name": "fill", "message": "Filled."}],
        "decisions": [{"tool": "fill", "actions": ["fill"]}],
    }
    answers = answers or [call("fill", fullName="Ada", born="1815-12-10", admin=True)]
    return brui.Setup(config, {"fill": function}, model=ScriptedModel(*answers))


def whole(args):
    return args["fullName"], args["born"]


def mapping(values: dict[str, Any], context: brui.Context):
    return values["fullName"], values["born"]


def model(contact: Contact):
    return contact.full_name, contact.born.isoformat()


async def keywords(full_name: str, /, *, born: datetime.date | None = None, admin: bool = False):
    assert not admin
    return full_name, born.isoformat()


def others(fullName, **rest):
    return fullName, rest["born"]


def preset(prefix, full_name, born=None, suffix=None):
    return prefix + full_name + suffix, born


class Callable:
    async def __call__(self, args):
        return whole(args)


@pytest.mark.parametrize(
    "function",
    [
        *(whole, mapping, model, keywords, others, Callable()),
        functools.partial(preset, "", suffix=""),
        lambda *given: whole(*given),
        lambda args: Callable()(args),
    ],
)
async def test_each_kind_of_signature_gets_its_arguments(function):
    result = await setup(function)("Fill")
    assert result.actions[0].result == ("Ada", "1815-12-10")


async def test_a_value_that_does_not_convert_goes_back_to_the_model():
    answers = [call("fill", fullName="Ada", born=born) for born in ("long ago", "1815-12-10")]
    result = await setup(keywords, *answers)("Fill")
    assert [action.status for action in result.actions] == ["done"]


def generator(args):
    yield args


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda full_name: None, "no parameter for the argument 'born'"),
        (lambda ful_name, born=None: None, "Did you mean 'fullName'"),
        (lambda full_name, born: None, "may leave out"),
        (generator, "generator"),
        ("fill", "should be a function"),
    ],
)
def test_a_mismatch_is_found_at_setup(function, said):
    with pytest.raises(brui.ConfigError, match=said):
        setup(function)


async def test_context(shop):
    def pay(_, context: brui.Context):
        return context

    shop.behaviour["reserve"] = "seat 4"
    run = shop.setup(call("order", item="tea", amount=1), functions={"pay": pay})
    result = await run("Order", brui.Metadata(subject="ada", deps=shop, run_id="r"))
    action = result.actions[1]
    assert action.result == brui.Context(
        run_id="r", action_id=action.id, subject="ada", deps=shop, results={"reserve": "seat 4"}
    )


async def test_the_registry_is_live(shop):
    unhandled = []
    both = [call("add", item="tea"), call("order", item="tea", amount=1)]
    run = shop.setup(both, both, functions={"mail": None})
    result = await run("Go", events={"on_unhandled_call": unhandled.append})
    assert (result.status, shop.effects, [each.action for each in unhandled]) == ("failed", [], ["mail"])

    remove_first = run.register("mail", lambda: "first")
    with pytest.raises(brui.UsageError, match="already registered"):
        run.register("mail", print)
    remove_first()
    run.register("mail", lambda: "second")
    remove_first()
    assert (await run("Go")).actions[-1].result == "second"


async def test_a_client_action_runs_its_callers_handler(shop):
    run = shop.setup(
        call("add", item="tea"), call("add", item="tea"), functions={"add": None}, actions={"add": {"type": "client"}}
    )
    assert (await run("Add")).status == "failed"
    assert (await run("Add", {"client_tools": {"add": dict}})).actions[0].result == {"item": "tea"}


def cancel_order(context: brui.Context):
    assert isinstance(context.result[0], Line)


@brui.action(message="Ordered {count} for {result.0.item}.", undo=cancel_order)
def order(
    lines: list[Line],
    count: Annotated[int, Field(ge=1)] = 1,
    speed: Literal["slow", "fast"] = "slow",
    json: list[str] = Field(default_factory=list),
) -> list[Line]:
    """Order some things.

    Args:
        lines: What to order.
    """
    assert (lines[0].size, json) == (Size.SMALL, [])
    return lines


async def test_tools_come_from_typed_functions():
    run = brui.Setup({}, [order, model], model=ScriptedModel(call("order", lines=[{"item": "tea", "size": "small"}])))
    first, second = (each.function for each in run.config.tools)
    assert (first.name, first.description, first.parameters["required"]) == ("order", "Order some things.", ["lines"])
    assert first.parameters["properties"]["lines"]["description"] == "What to order."
    assert first.parameters["properties"]["count"] == {"type": "integer", "minimum": 1, "default": 1}
    assert list(second.parameters["properties"]) == ["full_name", "born"]
    result = await run("Order")
    assert result.content == "Ordered 1 for tea."
    assert (await run.undo(result.run_id)).success

    functions = {"order": order, "model": model, "cancel_order": cancel_order}
    assert brui.Setup(run.config.model_dump(), functions, model=ScriptedModel()).config == run.config


async def test_methods_can_be_actions_and_undos():
    class Lamp:
        is_on = False

        def off(self):
            self.is_on = False

        @brui.action(message="On.", undo=off)
        def on(self):
            self.is_on = True

    lamp = Lamp()
    run = brui.Setup({}, [lamp.on], model=ScriptedModel(call("on")))
    result = await run("Light")
    assert lamp.is_on
    await run.undo(result.run_id)
    assert not lamp.is_on


async def test_the_decorator_counts_beside_a_written_configuration():
    result = await setup(brui.action(confirm=True)(lambda args: None))("Fill")
    assert result.status == "suspended"


def untyped(thing):
    pass


def opaque(thing: Callable):
    pass


@pytest.mark.parametrize(
    ("functions", "said"),
    [([untyped], "no type"), ([opaque], "deps"), ([lambda: None], "no name"), (untyped, "list of functions")],
)
def test_functions_that_cannot_be_tools(functions, said):
    with pytest.raises(brui.ConfigError, match=said):
        brui.Setup({}, functions, model=ScriptedModel())
