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
    assert (result.success, len(app["bookings"]), len(app["charges"])) == (kept, kept, kept)
