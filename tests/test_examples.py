import runpy
from pathlib import Path

import pytest

import brui
from brui.testing import ScriptedModel, call

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def example(monkeypatch, tmp_path):
    """Loads an example with a script in place of its model."""

    def load(name, *answers):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(brui, "Setup", lambda *given: brui.Runtime(*given, model=ScriptedModel(*answers)))
        return runpy.run_path(EXAMPLES / name)

    return load


async def test_contact_form(example):
    app = example("contact_form.py", call("fillContactForm", fullName="Alice", email="alice@example.com"))
    assert (await app["run"]("Fill it")).content == "Filled form for Alice."
    assert app["form"] == {"fullName": "Alice", "email": "alice@example.com"}


async def test_library(example):
    app = example("library.py", call("find_books", query="moby"), call("borrow_book", shelf_mark="F-214"))
    result = await app["run"]("Borrow Moby Dick")
    assert (result.content, result.actions[0].result) == ("You have borrowed Moby Dick.", [app["books"]["F-214"]])
    assert app["books"]["F-214"].on_loan


@pytest.mark.parametrize(("nights", "kept"), [(2, 1), (5, 0)])
async def test_a_failed_payment_releases_the_booking(example, nights, kept):
    app = example("booking.py", call("bookRoom", room="suite", nights=nights))
    async with app["run"] as run:
        asked = await run("Book")
        assert f"{300 * nights} euros" in asked.content
        result = await run.resume(asked.run_id, approve=True)
    assert (result.success, *rows(app)) == (kept, kept, kept)


def rows(booking):
    return tuple(len(booking["sql"](f"select * from {table}")) for table in ("bookings", "charges"))


async def test_a_booking_is_undone_after_a_restart(example):
    async with example("booking.py", call("bookRoom", room="single", nights=2))["run"] as run:
        booked = await run.resume((await run("Book")).run_id, approve=True)
    restarted = example("booking.py")
    assert rows(restarted) == (1, 1)
    async with restarted["run"] as run:
        assert ((await run.undo(booked.run_id)).success, rows(restarted)) == (True, (0, 0))


async def test_the_shop_undoes_a_quantity_but_not_what_is_ordered(example):
    shop = example("shop/shop.py")
    run, cart = shop["run"], shop["cart"]
    added = await run.call("add_to_cart", {"product": "apples", "quantity": 3})
    fewer = await run.call("set_quantity", {"product": "apples", "quantity": 1})
    assert (cart["apples"], (await run.undo(fewer.run_id)).success, cart["apples"]) == (1, True, 3)
    await run.resume((await run.call("check_out", {})).run_id, True)
    await run.call("add_to_cart", {"product": "apples", "quantity": 5})
    assert ((await run.undo(added.run_id)).success, cart["apples"]) == (False, 5)
    assert (await run.call("list_orders", {})).content == "Order 1: 3 apples, 1.80 euros."
    assert "| tea | 3.00 euros |" in (await run.call("list_prices", {})).content
