import asyncio
from dataclasses import replace
from itertools import chain, repeat

import pytest

import brui
from brui.testing import ManualClock, ScriptedModel, call
from tests.runtime.shop import statuses
from tests.support import until

ORDER = call("order", item="tea", amount=3)
ASKS = {"pay": {"confirm": True}}


def answer_with(function):
    return {"on_confirm_actions": function}


@pytest.mark.parametrize("answer", [lambda _: False, lambda _: [], lambda _: None, lambda _: 1 / 0])
async def test_a_no_stops_even_actions_that_never_ask(shop, answer):
    run = shop.setup([call("add", item="jam"), ORDER], ORDER, actions={"add": {"skipConfirmation": True}})
    result = await run("Go", events=answer_with(answer))
    assert (result.status, shop.effects, len(shop.model.requests)) == ("declined", [], 1)
    assert "declined" in result.messages[2]["content"]
    assert result.content.endswith("Nothing was done.")


@pytest.mark.parametrize("answer", ["no", 1, [{"id": "other"}], [{"arguments": {}}]])
async def test_an_answer_that_makes_no_sense_runs_nothing(shop, answer):
    result = await shop.setup(ORDER)("Go", events=answer_with(lambda _: answer))
    assert (result.status, shop.effects) == ("failed", [])


async def test_only_actions_that_ask_are_shown(shop):
    shown = []

    async def approve(actions):
        shown.append([action.action for action in actions])
        return True

    run = shop.setup(ORDER, call("add", item="jam"), actions={"mail": {"confirm": False}, "add": {"confirm": False}})
    assert all([(await run("Go", events=answer_with(approve))).success for _ in range(2)])
    assert shown == [["reserve", "pay"]]


async def test_dropping_an_action_drops_its_call(shop):
    run = shop.setup([ORDER, call("add", item="jam")])
    result = await run("Go", events=answer_with(lambda actions: [each for each in actions if each.action != "pay"]))
    assert shop.ran == ["add"]
    assert "not approved: Pay by card" in result.content
    assert result.content.endswith("Added jam.")


@pytest.mark.parametrize(
    ("edit", "effects"),
    [
        (
            {"item": "gin", "amount": 9},
            [("reserve", {"item": "gin"}), ("pay", {"item": "gin", "amount": 9}), ("mail", {})],
        ),
        ({"item": "tea", "amount": "9"}, []),
        ({"item": "tea"}, []),
    ],
)
async def test_edits_are_validated_and_hold_for_the_call(shop, edit, effects):
    def approve(actions):
        return [replace(each, arguments=edit) if each.action == "pay" else each for each in actions]

    await shop.setup(ORDER)("Go", events=answer_with(approve))
    assert shop.effects == effects


async def test_a_run_suspends_and_resumes_its_stored_plan(shop, store):
    run = shop.setup([call("add", item="jam"), ORDER], actions=ASKS, store=store)
    asked = await run("Go")
    assert (asked.status, asked.success, shop.effects) == ("suspended", False, [])
    assert asked.content == "Shall I go ahead with this: Pay by card (item: tea, amount: 3)?"
    assert [message["role"] for message in asked.messages] == ["user", "assistant", "tool", "tool", "assistant"]
    asked.actions[2].arguments["amount"] = 300

    pieces = []
    result = await run.resume(asked.run_id, approve=True, events={"on_content_stream": pieces.append})
    assert (result.success, result.content, "".join(pieces)) == (True, "Added jam. Paid 3.", result.content)
    assert await run.resume(asked.run_id, approve=False) == result
    assert shop.ran == ["add", "reserve", "pay", "mail"]


async def test_a_no_is_final(shop, store):
    run = shop.setup(ORDER, actions=ASKS, store=store)
    await run("Go", {"run_id": "r"})
    results = [await run.resume("r", False), await run.resume("r", True), await run("Go", {"run_id": "r"})]
    assert ({result.status for result in results}, shop.effects) == ({"declined"}, [])


async def test_of_racing_resumes_one_acts_and_all_get_its_result(shop, store):
    run = shop.setup(ORDER, actions=ASKS, store=store)
    other = shop.setup(actions=ASKS, store=store) if store else run
    await run("Go", {"run_id": "r"})
    results = await asyncio.gather(*(each.resume("r", True) for each in [run, other] * 4))
    assert {result.content for result in results} == {"Paid 3."}
    assert shop.ran == ["reserve", "pay", "mail"]


async def test_a_racing_yes_does_not_answer_the_next_question(shop, store):
    release = shop.hold("pay")
    actions = {"pay": {"confirm": True, "followUp": True}}
    run = shop.setup(ORDER, call("order", item="gin", amount=90), actions=actions, store=store)
    await run("Go", {"run_id": "r"})
    reads, read = [], run.journal.store.read
    run.journal.store.read = lambda key: reads.append(key) or read(key)
    racing = asyncio.gather(run.resume("r", True), run.resume("r", True))
    await until(lambda: "pay" in shop.ran and len(reads) > 4)  # the loser is waiting for the winner
    release.set()
    assert [result.status for result in await racing] == ["suspended", "suspended"]
    assert shop.ran.count("pay") == 1


async def test_only_its_subject_knows_a_run(shop, store):
    run = shop.setup(ORDER, "Hello.", actions=ASKS, store=store)
    await run("Go", {"run_id": "r", "subject": "ada"})
    for metadata in (None, {"subject": "eve"}):
        assert await run.get("r", metadata) is None
        for result in (await run.resume("r", True, metadata), await run.undo("r", metadata)):
            assert (result.status, result.actions) == ("failed", [])
    assert (await run("Other", {"run_id": "r", "subject": "eve"})).content == "Hello."
    assert (await run.resume("r", True, {"subject": "ada"})).success


async def test_a_question_expires(shop, store):
    run = shop.setup(ORDER, actions=ASKS, store=store, clock=(clock := ManualClock()))
    await run("Go", {"run_id": "r"})
    clock.advance(14 * 60)
    assert (await run.get("r")).status == "suspended"
    clock.advance(61)
    result = await run.resume("r", True)
    assert (result.status, shop.effects) == ("failed", [])
    assert "expired" in result.error


async def test_a_changed_preview_is_asked_about_again(shop, store):
    prices = chain([3], repeat(4))
    actions = {"pay": {"confirm": True, "preview": "quote"}}
    run = shop.setup(ORDER, actions=actions, functions={"quote": lambda: f"It costs {next(prices)}"}, store=store)
    assert (await run("Go", {"run_id": "r"})).content.startswith("It costs 3. Shall I")
    again = await run.resume("r", True)
    assert (again.status, again.actions[1].preview, shop.effects) == ("suspended", "It costs 4", [])
    unnamed = await run.resume("r", True)
    assert (unnamed.status, shop.effects) == ("suspended", []) and "question_id" in unnamed.error
    assert (await run.resume("r", True, question_id=again.question_id)).success


async def test_the_callback_too_is_asked_again(shop):
    prices, shown = chain([3], repeat(4)), []
    run = shop.setup(ORDER, actions={"pay": {"preview": "quote"}}, functions={"quote": lambda: next(prices)})
    assert (await run("Go", events=answer_with(lambda actions: not shown.append(actions[1].preview)))).success
    assert shown == ["3", "4"]


async def test_a_failing_preview_runs_nothing(shop):
    run = shop.setup(
        ORDER,
        actions={"pay": {"confirm": True, "preview": "quote"}},
        functions={"quote": lambda: {"error": "Sold out"}},
    )
    result = await run("Go")
    assert (result.status, shop.effects) == ("failed", [])
    assert "Sold out." in result.content


async def test_a_bad_edit_leaves_the_question_open(shop, store):
    run = shop.setup(ORDER, actions=ASKS, store=store)
    pay = (await run("Go", {"run_id": "r"})).actions[1]
    refused = await run.resume("r", [{"id": pay.id, "arguments": {"item": "tea", "amount": "5"}}])
    assert (refused.status, shop.effects) == ("suspended", [])
    assert "arguments.amount" in refused.error
    assert (await run.resume("r", [{"id": pay.id, "arguments": {"item": "tea", "amount": 5}}])).content == "Paid 5."
    assert (await run.get("r")).actions[1].arguments["amount"] == 5


async def test_what_is_left_out_of_a_resume_does_not_run(shop):
    run = shop.setup([call("add", item="jam"), ORDER], actions=ASKS)
    asked = await run("Go")
    assert statuses(await run.resume(asked.run_id, asked.actions[1:]))[0] == ("add", "declined")


async def test_resume_takes_no_truthy_words(shop):
    with pytest.raises(brui.UsageError, match="True, False"):
        await shop.setup().resume("r", "no")


async def test_a_resumed_run_keeps_its_context_and_gets_new_deps(shop, shared_store):
    def mail(context: brui.Context):
        return context.deps

    settings = {
        "actions": {"pay": {"confirm": True, "followUp": True}},
        "store": shared_store,
        "functions": {"mail": mail},
    }
    await shop.setup(ORDER, **settings)("Go", {"run_id": "r", "context": {"page": "basket"}, "deps": "old"})
    result = await shop.setup("All set.", **settings).resume("r", True, {"deps": "new"})
    assert (result.content, result.actions[2].result) == ("All set.", "new")
    assert "basket" in shop.model.requests[0].messages[1]["content"]


@pytest.mark.parametrize(
    "change",
    [
        {"actions": {**ASKS, "reserve": {"args": ["item", "amount"]}}},
        {"actions": {**ASKS, "mail": {"confirm": True}}},
        {"decisions": [{"tool": name, "actions": ["find"]} for name in ("add", "find", "order")]},
        {"tools": [], "decisions": []},
    ],
)
async def test_a_plan_that_no_longer_fits_does_not_run(shop, shared_store, change):
    await shop.setup(ORDER, actions=ASKS, store=shared_store)("Go", {"run_id": "r"})
    result = await shop.setup(store=shared_store, **change).resume("r", True)
    assert (result.status, shop.effects) == ("failed", [])
    assert "no longer fits" in result.error


async def test_a_repeated_yes_does_not_answer_the_next_question(shop, store):
    run = shop.setup(
        ORDER, call("order", item="gin", amount=90), actions={"pay": {"confirm": True, "followUp": True}}, store=store
    )
    asked = await run("Go")
    first, second = [await run.resume(asked.run_id, True, question_id=asked.question_id) for _ in range(2)]
    assert (first, first.status, shop.ran.count("pay")) == (second, "suspended", 1)


async def test_a_yes_covers_the_defaults_that_were_shown(shop, shared_store):
    def bank(default):
        @brui.action(confirm=True)
        def transfer(to: str, amount: int = default):
            shop.effects.append(amount)

        shop.runtimes.append(
            brui.Setup({"store": shared_store}, [transfer], model=ScriptedModel(call("transfer", to="Bob")))
        )
        return shop.runtimes[-1]

    asked = await bank(10)("Pay Bob")
    assert "(to: Bob, amount: 10)" in asked.content
    assert ((await bank(9000).resume(asked.run_id, True)).status, shop.effects) == ("failed", [])


async def test_a_question_names_the_arguments_that_an_edit_may_add():
    @brui.action(confirm=True, message="Sent.")
    def send(to: str, note: str | None = None, copies: int = 1, weight: float | None = None):
        return note

    run = brui.Setup({}, [send], model=ScriptedModel(call("send", to="Ada")))
    asked = await run("Send it")
    [action] = (await run.get(asked.run_id)).actions
    assert action.optional == {"note": "", "copies": 1, "weight": None}
    action.arguments["note"] = "Fragile"
    assert (await run.resume(asked.run_id, [action])).actions[0].result == "Fragile"
