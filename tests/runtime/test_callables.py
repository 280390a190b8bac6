import datetime
import functools
import json
import math
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial, update_wrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, NotRequired, Protocol, TypedDict, Unpack

import fastapi
import pytest
from pydantic import BaseModel, ConfigDict, Field, RootModel
from pydantic.alias_generators import to_camel
from typing_extensions import Doc

import brui
from brui.config import Action
from brui.runtime.setup.decorator import ActionFields
from brui.testing import ScriptedModel

if TYPE_CHECKING:
    import decimal
    from collections.abc import Sequence

    from no_such_module import Receipt

    from brui import Context as RunContext


def offered(function):
    [tool] = brui.Setup({}, [function], model=ScriptedModel()).config.tools
    return tool.function


async def result_of(function, /, **arguments):
    run = brui.Setup({}, [function], model=ScriptedModel())
    result = await run.call(run.config.tools[0].function.name, arguments, {"subject": "robin"})
    assert result.success, result.error
    return result.actions[0].result


def send(account: str, to: str, dry_run: bool = False):
    """Send a letter."""
    return account, to, dry_run


class Post:
    def send(self, to: str):
        """Send a letter."""
        return send("shop", to, True)

    @brui.action(read_only=True)
    @classmethod
    async def send_for_all(cls, to: str):
        """Send a letter."""
        return send("shop", to, True)


class SendLetter:
    """Send a letter."""

    def __call__(self, to: str, /):
        return send("shop", to, True)


def passing(wrapper):
    return lambda function: functools.wraps(function)(wrapper(function))


by_keyword = passing(lambda function: lambda *args, **kwargs: function(*args, to=kwargs["to"]))
by_position = passing(lambda function: lambda *args: function(*args))
renaming = passing(lambda function: lambda first, *args, **kwargs: function(first, *args, **kwargs))
PRESET = partial(send, "shop", dry_run=True)


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (PRESET, "send"),
        (update_wrapper(partial(PRESET), send), "send"),
        (partial(update_wrapper(partial(send, "shop"), send), dry_run=True), "send"),
        (brui.action(name="post")(partial(PRESET)), "post"),
        (by_keyword(update_wrapper(partial(PRESET), send)), "send"),
        (Post().send, "send"),
        (brui.action(name="post")(Post().send), "post"),
        (by_keyword(Post().send), "send"),
        (by_position(Post().send), "send"),
        (renaming(Post().send), "send"),
        (functools.cache(Post().send), "send"),
        (Post.send_for_all, "send_for_all"),
        (SendLetter(), "send_letter"),
    ],
    ids=range(13),
)
async def test_any_callable_is_a_tool(function, name):
    tool = offered(function)
    assert (tool.name, tool.description, list(tool.parameters["properties"])) == (name, "Send a letter.", ["to"])
    assert await result_of(function, to="Robin") == ("shop", "Robin", True)


async def test_a_partial_keeps_its_functions_fields_and_one_function_can_be_two_actions():
    @brui.action(confirm=True)
    def move(folder: str, name: str):
        pass

    archive = brui.action(name="archive", label="Archive")(move)
    run = brui.Setup({}, [partial(move, "bin"), archive], model=ScriptedModel())
    assert [(each.name, each.label, each.confirm) for each in run.config.actions] == [
        ("move", None, True),
        ("archive", "Archive", True),
    ]


class Database:
    def __init__(self):
        self.lock = threading.Lock()


class Store(Protocol):
    def get(self): ...


class Missing:
    pass


DATABASE, MISSING, SEEN = Database(), Missing(), []


async def test_defaults_of_every_kind(recwarn):
    def find(
        city: Annotated[str, Field(default="Oslo")],
        tags: Annotated[list[str], Field(default_factory=list)],
        note: str | Missing = MISSING,
        most: float = math.inf,
        folder: Path = Path("in"),
        seen: list[str] = SEEN,
        page: int = fastapi.Query(1, ge=1),
        limit=10,
        database: Database = DATABASE,
        store: Store = DATABASE,
        sleep: Callable[[float], None] = time.sleep,
        clock=time.time,
    ):
        assert (database, store, sleep, clock) == (DATABASE, DATABASE, time.sleep, time.time)
        return city, tags, note, most, folder, seen is SEEN, page, limit

    schema = offered(find).parameters
    assert list(schema["properties"]) == ["city", "tags", "note", "most", "folder", "seen", "page", "limit"]
    assert ("required" in schema, schema["properties"]["limit"]["type"]) == (False, "integer")
    json.dumps(schema, allow_nan=False)
    assert await result_of(find) == ("Oslo", [], MISSING, math.inf, Path("in"), True, 1, 10)
    assert (await result_of(find, note="x", folder="out"))[2:5] == ("x", math.inf, Path("out"))
    assert not recwarn


class Task(BaseModel):
    title: Annotated[str, "At most five words"]
    steps: list[Task] = []


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str


async def test_optional_recursive_and_open_models():
    def plan(task: Task | None = None):
        return task

    def tag(thing: Open):
        return thing.model_dump()

    def order(names: RootModel[list[str]]):
        return names.root

    assert offered(plan).parameters["type"] == "object"
    assert await result_of(plan) is None
    assert (await result_of(plan, title="a", steps=[{"title": "b"}])).steps == [Task(title="b")]
    assert not (await brui.Setup({}, [plan], model=ScriptedModel()).call("plan", {"steps": []})).success
    assert await result_of(tag, name="a", colour="red") == {"name": "a", "colour": "red"}
    assert await result_of(order, names=["a"]) == ["a"]


class Stay(TypedDict):
    first: Annotated[datetime.date, "The day of arrival"]
    nights: NotRequired[int]


async def test_typed_dicts_and_keywords():
    def book(stay: Stay):
        return stay

    def book_flat(**stay: Unpack[Stay]):
        return stay

    def remind(who: str, **days: datetime.date):
        return who, days

    def create(name: str, **passed_on):
        pass

    day = datetime.date(2027, 3, 4)
    assert await result_of(book, stay={"first": "2027-03-04"}) == {"first": day}
    assert await result_of(book_flat, first="2027-03-04") == {"first": day}
    assert offered(book_flat).parameters["required"] == ["first"]
    assert await result_of(partial(remind, late=None), who="a", rent="2027-03-04", late="2027-03-04") == (
        "a",
        {"late": None, "rent": day},
    )
    assert offered(create).parameters["additionalProperties"] is False


async def test_names_that_only_a_type_checker_imports():
    def lazy(prices: Sequence[decimal.Decimal], context: RunContext) -> Receipt:
        return str(sum(prices)), context.subject

    def quoted(prices: "Sequence[decimal.Decimal]", context: "RunContext | None" = None) -> "Receipt":  # noqa: UP037
        return lazy(prices, context)

    for function in (lazy, quoted):
        assert await result_of(function, prices=["0.1", "0.2"]) == ("0.3", "robin")


@dataclass
class Box:
    depth: Annotated[int, "In millimetres"]


def google(order: str, amount: Annotated[int, "In cents"] | None, context: brui.Context):
    """Refund an order.

    Args:
        order (str): Its number,
            as on the receipt.
        context: Not for the model.
        amount: How much.

    Ask first.

    Note:
        order: never a gift card.
    """


def numpy(order: str, amount: Annotated[int, Doc("In cents")]):
    """Refund an order.

    Parameters
    ----------
    order : str
        Its number, as on the receipt.
    amount : int
        How much.

    Ask first.

    Note:
        order: never a gift card.
    """


def sphinx(order: str, amount: int = Field(description="In cents")):
    """Refund an order.

    :param str order: Its number,
        as on the receipt.
    :param amount: How much.
    :type amount: int

    Ask first.

    Note:
        order: never a gift card.
    """


@pytest.mark.parametrize("function", [google, numpy, sphinx])
def test_all_of_a_docstring_reaches_the_model(function):
    tool = offered(function)
    order, amount = (each["description"] for each in tool.parameters["properties"].values())
    assert tool.description == "Refund an order.\n\nAsk first.\n\nNote:\n    order: never a gift card."
    assert order == "Its number, as on the receipt."
    assert amount in ("How much. In cents", "In cents How much.")


def test_notes_inside_types_reach_the_model():
    def pack(task: Task, stay: Stay, boxes: list[Annotated[Box, "Largest first"]]):
        pass

    def plan(task: Annotated[Task, "For today"]):
        """Args:
        steps: In order.
        """

    for function, notes in ((pack, "five words|of arrival|millimetres|Largest"), (plan, "five words|today|In order")):
        assert [note for note in notes.split("|") if note not in offered(function).model_dump_json()] == []


def starred(*names: str): ...
def injected(user: Annotated[str, fastapi.Depends(print)]): ...
def unknown(receipt: Receipt): ...
def looking_ahead(name: Annotated[str, Field(pattern="^(?!admin)")]): ...
def añadir(): ...


@pytest.mark.parametrize(
    ("function", "fix"),
    [
        (starred, "Take a list"),
        (injected, "brui.openapi"),
        (unknown, "under TYPE_CHECKING fails"),
        (looking_ahead, "write the tool's schema"),
        (añadir, r"name=\.\.\."),
        (Post.send, "method of an object"),
        (Post(), "List its methods"),
        (partial(send, colour="red"), "function lacks"),
        (brui.action(name="hidden")(lambda *args, **kwargs: None), "functools.wraps"),
    ],
    ids=range(9),
)
def test_what_cannot_work_names_its_fix(function, fix):
    with pytest.raises(brui.ConfigError, match=fix):
        offered(function)


def test_the_decorator_names_every_field():
    assert ActionFields.__optional_keys__ == {each for name in Action.model_fields for each in (name, to_camel(name))}


TYPED = """
import brui

def is_large(calls: list[dict[str, object]], context: brui.Context) -> bool: return True

@brui.action(message="Done.", confirm=is_large, when=lambda context: bool(context.subject), readOnly=False)
def add(count: int) -> str: return ""

@brui.action
def bare(count: int) -> str: return ""

add("two")  # wrong
bare("two")  # wrong
brui.action(mesage="Done.")  # wrong
brui.action(timeout_ms="5")  # wrong
"""


def test_a_type_checker_sees_through_the_decorator(tmp_path):
    (file := tmp_path / "typed.py").write_text(TYPED)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(file)]
    said = subprocess.run(command, capture_output=True, text=True, cwd=Path(brui.__file__).parents[1]).stdout
    lines = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    assert lines == {number for number, line in enumerate(TYPED.splitlines(), 1) if "# wrong" in line}, said


async def test_a_date_or_a_member_as_default_tells_the_type():
    size = Enum("Size", {"SMALL": "small", "LARGE": "large"})

    def order(cup=size.SMALL, day=datetime.date(2027, 1, 1)):
        return cup, day

    assert await result_of(order, cup="large", day="2027-03-04") == (size.LARGE, datetime.date(2027, 3, 4))


def test_the_model_reads_the_names_in_a_named_tuple():
    class Point(NamedTuple):
        longitude: float
        latitude: float

    def move(to: Point):
        return to

    assert "[longitude, latitude]" in json.dumps(offered(move).parameters)
