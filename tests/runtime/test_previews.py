"""The price that the user approves is the price that is charged."""

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import statuses

TEA, ORDER = call("add", item="tea"), call("order", item="tea", amount=3)
QUOTED = {"pay": {"confirm": True, "preview": "quote"}}


def with_quote(shop, quote, *answers, **settings):
    return shop.setup(*answers, actions=QUOTED, functions={"quote": quote}, **settings)


async def test_a_preview_waits_for_the_changes_before_it(shop, store):
    run = with_quote(
        shop, lambda: f"{shop.ran.count('add')} teas", [TEA, TEA, ORDER, call("add", item="jam")], store=store
    )
    asked = await run("Two teas, check out, then jam")
    assert asked.content.startswith("Added tea. Added tea. 2 teas. Shall I")
    paid = await run.resume(asked.run_id, True)
    assert (paid.content, shop.ran) == ("Paid 3. Added jam.", ["add", "add", "reserve", "pay", "mail", "add"])


async def test_a_look_up_before_it_is_not_waited_for(shop):
    asked = await with_quote(shop, lambda: "3 euros", [call("find", item="tea"), ORDER])("Go")
    assert (asked.status, shop.ran) == ("suspended", [])


@pytest.mark.parametrize("approve", [True, False])
async def test_a_yes_does_not_cover_a_call_whose_preview_is_yet_to_come(shop, store, approve):
    run = with_quote(shop, lambda: f"Order {shop.ran.count('pay') + 1}", [ORDER, ORDER], store=store)
    first = await run("Order twice")
    assert len(first.actions) == 3
    second = await run.resume(first.run_id, approve)
    if approve:
        assert second.content.startswith("Paid 3. Order 2. Shall I") and shop.ran.count("pay") == 1
        assert (await run.resume(first.run_id, True, question_id=second.question_id)).content == "Paid 3."
    else:
        assert ([status for _, status in statuses(second)], shop.ran) == (["declined"] * 6, [])


async def test_a_failure_before_it_skips_the_deferred_call(shop):
    shop.behaviour["add"] = brui.ActionError("Sold out")
    result = await with_quote(shop, lambda: "3 euros", [TEA, ORDER])("Go")
    assert [status for _, status in statuses(result)] == ["failed", "skipped", "skipped", "skipped"]


@pytest.mark.parametrize(("approve", "ran"), [(True, ["reserve", "pay", "mail"]), (False, ["reserve", "release"])])
async def test_a_preview_that_its_own_call_changes_is_asked_about_again(shop, store, approve, ran):
    run = with_quote(shop, lambda: f"{3 + shop.ran.count('reserve')} euros", ORDER, store=store)
    await run("Go", {"run_id": "r"})
    again = await run.resume("r", True)
    assert (again.content[:8], shop.ran) == ("4 euros.", ["reserve"])
    edit = [{"id": again.actions[1].id, "arguments": {"item": "gin", "amount": 3}}]
    assert "has run already" in (await run.resume("r", edit, question_id=again.question_id)).error
    assert (await run.resume("r", approve, question_id=again.question_id)).success is approve
    assert shop.ran == ran


async def test_a_price_that_changes_while_the_start_is_recorded_is_not_charged():
    prices, charged = [3], []

    @brui.action(confirm=True, preview=lambda: f"{prices[-1]} euros", message="Paid.")
    def pay():
        charged.append(prices[-1])

    run = brui.Setup({}, [pay], model=ScriptedModel(call("pay")))
    asked, append = await run("Pay"), run.journal.store.append

    async def append_and_raise_the_price(key, position, entry, hold):
        prices.extend([9] * (b'"started":true' in entry))
        return await append(key, position, entry, hold)

    run.journal.store.append = append_and_raise_the_price
    assert ((await run.resume(asked.run_id, True)).content[:8], charged) == ("9 euros.", [])


async def test_a_preview_that_never_settles_ends_the_asking(shop):
    prices = iter(range(100))
    run = with_quote(shop, lambda: next(prices), ORDER)
    result = await run("Go", events={"on_confirm_actions": lambda _: True})
    assert (result.error, shop.ran) == ("The preview changed after every confirmation.", [])
