"""What differs from one user to the next: their tools, their questions, and their runs."""

from datetime import UTC, datetime

import pytest

import brui
from brui.events import Usage
from brui.inference import Completion
from brui.testing import ManualClock, ScriptedModel, call
from tests.runtime.shop import statuses

ADA, BOB = {"subject": "ada"}, {"subject": "bob"}


def offered(request):
    return [tool["function"]["name"] for tool in request.tools]


@pytest.fixture
def buyers():
    return {"ada"}


@pytest.fixture
def for_buyers(shop, buyers):
    def setup(*answers, pay=None, **settings):
        functions = {"may_buy": lambda context: context.subject in buyers}
        return shop.setup(
            *answers, actions={"pay": {"when": "may_buy", **(pay or {})}}, functions=functions, **settings
        )

    return setup


ORDER = call("order", item="tea", amount=3)


async def test_a_withheld_tool_is_not_offered_named_or_run(shop, for_buyers):
    examples = [{"text": "Buy tea", "calls": [{"name": "order", "arguments": ORDER.arguments}]}]
    run = for_buyers(ORDER, "No.", ORDER, examples=examples)
    refused, by_button = await run("Buy tea", BOB), await run.call("order", ORDER.arguments, BOB)
    assert (refused.success, by_button.success, shop.ran) == (False, False, [])
    assert offered(shop.model.requests[0]) == ["add", "find"]
    assert "Buy tea" not in shop.model.requests[0].messages[0]["content"]
    assert shop.model.requests[0].tools is shop.model.requests[1].tools
    assert (await run("Buy tea", ADA)).success
    assert [len(await run.tools(user)) for user in (ADA, BOB)] == [3, 2]


async def test_when_is_asked_again_at_a_resume(shop, for_buyers, buyers):
    run = for_buyers(ORDER, pay={"confirm": True})
    asked = await run("Buy tea", ADA)
    buyers.clear()
    result = await run.resume(asked.run_id, True, ADA)
    assert (result.status, shop.ran) == ("failed", [])
    assert "may no longer use order" in result.error


async def test_when_is_asked_again_after_a_callbacks_yes(shop, for_buyers, buyers):
    result = await for_buyers(ORDER)("Buy tea", ADA, {"on_confirm_actions": lambda _: buyers.clear() or True})
    assert (result.status, shop.ran) == ("failed", [])


async def test_when_is_asked_again_at_an_undo(shop, for_buyers, buyers):
    run = for_buyers(call("add", item="tea"), ORDER, pay={"undo": "refund"})
    await run("Add tea", ADA)
    bought = await run("Buy tea", ADA)
    buyers.clear()
    assert not (await run.undo(bought.run_id, ADA)).success
    assert shop.ran[4:] == []
    buyers.add("ada")
    await run.undo(bought.run_id, ADA)
    assert shop.ran[4:] == ["refund", "release"]


async def test_a_when_that_raises_refuses(shop):
    run = shop.setup(
        "Hm.", actions={"add": {"when": "broken"}}, functions={"broken": lambda context: context.deps.role}
    )
    await run("Add tea")
    assert offered(shop.model.requests[0]) == ["find", "order"]


async def test_a_prepared_request_has_the_users_tools(shop, for_buyers):
    run = for_buyers("Hello.")
    assert (await run("Hi", BOB, prepared=run.prepare("Hi", BOB))).content == "Hello."
    assert list(map(offered, shop.model.requests)) == [["add", "find"]]


@pytest.mark.parametrize(
    ("fields", "functions", "problem"),
    [
        ({"when": "absent"}, {}, "there is no function 'absent'"),
        ({"confirm": "f"}, {}, "there is no function 'f'"),
        ({"when": "f"}, {"f": lambda: True}, r"should take \(context\)"),
        ({"confirm": "big"}, {"big": lambda calls: True}, r"should take \(calls, context\)"),
        ({"undoWhile": "f"}, {"f": lambda: True}, "has no undo"),
    ],
)
def test_a_wrong_condition_is_a_mistake(shop, fields, functions, problem):
    with pytest.raises(brui.ConfigError, match=problem):
        shop.setup(actions={"find": fields}, functions=functions)


def over_five(calls, context):
    return sum(each["count"] for each in calls) > 5


async def test_a_large_change_cannot_pass_in_pieces(shop):
    pieces = [call("add", item=item, count=2) for item in ("tea", "jam", "figs")]
    fields = {"add": {"confirm": "big", "message": None}}
    run = shop.setup(pieces[:2], pieces[2], "Done.", pieces, actions=fields, functions={"big": over_five})
    asked = await run("Tea, jam and figs")
    assert (asked.status, statuses(asked)) == ("suspended", [("add", "done"), ("add", "done"), ("add", "pending")])
    assert (await run.resume(asked.run_id, True)).success
    at_once = await run("Tea, jam and figs")
    assert (at_once.status, len(shop.ran)) == ("suspended", 3)


async def test_a_confirm_function_that_raises_asks(shop):
    run = shop.setup(call("add", item="tea"), actions={"add": {"confirm": "big"}}, functions={"big": over_five})
    assert (await run("Tea")).status == "suspended"


async def test_a_callback_is_not_asked_about_a_small_change_and_does_not_drop_it(shop):
    run = shop.setup(
        [call("add", item="tea", count=1), ORDER], actions={"add": {"confirm": "big"}}, functions={"big": over_five}
    )
    shown = []
    await run("Tea, and order it", events={"on_confirm_actions": lambda actions: shown.extend(actions) or actions})
    assert ([each.action for each in shown], shop.ran) == (
        ["reserve", "pay", "mail"],
        ["add", "reserve", "pay", "mail"],
    )


async def test_an_undo_that_no_longer_applies_is_not_offered_and_is_refused(shop):
    cart = {"tea"}
    functions = {"in_cart": lambda item: item in cart}
    run = shop.setup(call("add", item="tea"), actions={"add": {"undoWhile": "in_cart"}}, functions=functions)
    added = await run("Tea")
    assert added.actions[0].undoable
    cart.clear()
    assert not (await run.get(added.run_id)).actions[0].undoable
    refused = await run.undo(added.run_id)
    assert refused.content == "Could not be undone, so it still stands: add (item: tea)."
    cart.add("tea")  # another tea, which this run did not add
    assert (await run.undo(added.run_id)).error == "The undo of add no longer applies."
    assert shop.ran == ["add"]


HIGHLIGHT = {
    "name": "highlight",
    "description": "Highlight a row.",
    "parameters": {"type": "object", "properties": {"row": {"type": "integer"}}, "required": ["row"]},
}


async def test_a_callers_tool_asks_first_and_is_stored_for_the_resume_and_the_undo(shop, tmp_path):
    rows, store = [], f"sqlite:///{tmp_path}/runs.db"
    handlers = {"client_tools": {"highlight": lambda row: rows.append(row), "clear": lambda row: rows.remove(row)}}
    tools = [HIGHLIGHT | {"undo": "clear", "message": "Row {row}."}]
    first = shop.setup(call("highlight", row="x"), call("highlight", row=2), "Hello.", store=store)
    asked = await first("Mark the second", {"tools": tools, **handlers})
    await first("Hello")
    assert [offered(request)[-1] for request in shop.model.requests] == ["highlight", "highlight", "order"]
    assert (asked.status, rows) == ("suspended", [])
    second = shop.setup(store=store)
    assert ((await second.resume(asked.run_id, True, handlers)).content, rows) == ("Row 2.", [2])
    assert ((await second.undo(asked.run_id, handlers)).success, rows) == (True, [])


async def test_a_callers_look_up_needs_no_yes(shop):
    metadata = {"tools": [{"name": "selection", "readOnly": True}], "client_tools": {"selection": lambda: "tea"}}
    result = await shop.setup(call("selection"), "It is tea.")("What is selected?", metadata)
    assert (result.content, result.actions[0].result) == ("It is tea.", "tea")


@pytest.mark.parametrize(
    ("tools", "problem"),
    [
        ([{"name": "order"}], "has declared"),
        ([{"name": "pay"}], "has declared"),
        ([HIGHLIGHT, HIGHLIGHT], "given twice"),
        ([{"name": "a b"}], "name"),
        ([HIGHLIGHT | {"confirm": False}], "unknown key"),
        ([HIGHLIGHT | {"parameters": {"type": "nothing"}}], "not a valid JSON Schema"),
        ([HIGHLIGHT | {"description": "x" * 60_000}], "limit is 50,000"),
        ([{"name": f"t{number}"} for number in range(200)], "limit is 128"),
        (HIGHLIGHT, "should be a list"),
    ],
)
async def test_a_wrong_callers_tool_is_refused(shop, tools, problem):
    with pytest.raises(brui.UsageError, match=problem):
        await shop.setup()("Hello", {"tools": tools})


async def test_runs_lists_the_latest_by_their_start(shop, store):
    clock = ManualClock()
    run = shop.setup(call("add", item="tea"), "B", "C", store=store, clock=clock)
    results = []
    for text, user in (("one", ADA), ("two", BOB), ("three", ADA)):
        results.append(await run(text, user))
        clock.advance(60)
    await run.undo(results[0].run_id, ADA)

    async def texts(**filters):
        return [(each.subject, each.text) for each in await run.runs(**filters)]

    assert await texts() == [("ada", "three"), ("bob", "two"), ("ada", "one")]
    assert await texts(subject="ada") == [("ada", "three"), ("ada", "one")]
    assert await texts(since=results[1].started_at) == await texts(limit=2) == [("ada", "three"), ("bob", "two")]
    assert results[2].started_at == datetime.fromtimestamp(clock.unix_s() - 60, UTC)


class Metered(ScriptedModel):
    name = "small-1"

    async def stream(self, request):
        async for event in super().stream(request):
            yield Completion(event.text, event.calls, Usage(10, 1)) if isinstance(event, Completion) else event


async def test_the_usage_of_all_results_adds_up_to_what_was_spent(shop):
    run = shop.setup(model=Metered(call("find", item="tea"), "Found."), actions={"find": {"confirm": True}})
    asked = await run("Tea?", {"run_id": "r"})
    results = [asked, await run.resume("r", True), await run.resume("r", True), await run("Tea?", {"run_id": "r"})]
    assert [(each.usage.total_tokens, each.usage.model) for each in results] == [(11, "small-1")] * 2 + [(0, None)] * 2
    whole = (await run.get("r")).usage
    assert (whole.total_tokens, whole.model) == (22, "small-1")


async def test_a_test_can_swap_the_model(shop):
    run = shop.setup("Its own.")
    with run.using_model(ScriptedModel("The test's.")):
        assert (await run("Hello")).content == "The test's."
    assert (await run("Hello")).content == "Its own."
