"""One pass through the sidebar in Firefox. The other tests use Chromium."""

import shutil

import pytest
import pytest_asyncio
from playwright.async_api import expect

from brui.testing import call
from tests.sidebar.browsers import firefox
from tests.sidebar.office import AGENDA, BOOK, Office
from tests.support import require

pytestmark = pytest.mark.asyncio(loop_scope="module")


NO_EMULATION = dict.fromkeys(["color_scheme", "reduced_motion", "forced_colors", "contrast"], "null")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    require(shutil.which("firefox-esr"), "Firefox is not on PATH (Debian: apt-get install firefox-esr)")
    async with firefox() as started:
        yield started


async def test_typing_results_markdown_the_form_and_a_reload(stage):
    office = Office(call("rooms"), "There are **two**.", BOOK)
    sidebar = await stage.open(office, tab=NO_EMULATION)
    await sidebar.say("Rooms?")
    await sidebar.say("Book")
    await expect(sidebar.log.locator("strong")).to_have_text("two")
    await expect(sidebar.card).to_be_visible()
    await sidebar.box.fill("A draft")
    await sidebar.page.reload()
    await expect(sidebar.box).to_have_value("A draft")
    await expect(sidebar.log.get_by_role("cell").first).to_have_text("Attic")
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_role("combobox").select_option("evening")
    await sidebar.button("Confirm").click()
    await sidebar.shows("Booked.")
    assert office.booked == [("evening", "2027-03-01", [{"name": "Ada", "age": None}], AGENDA, None)]
    await expect(sidebar.button("Send")).to_have_css("background-color", "rgb(74, 70, 216)")
