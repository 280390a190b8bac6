"""Two passes through the sidebar in Firefox. The other tests use Chromium."""

import shutil

import pytest

from brui.testing import call
from brui_server import create_app
from tests.server.servers import Servers
from tests.sidebar import real_pages
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe
from tests.sidebar.firefox import firefox
from tests.sidebar.office import AGENDA, BOOK, Office
from tests.speech.sounds import sound_server
from tests.support import require
from tests.syrinx.tones import TONES


@pytest.fixture
def environment(tmp_path):
    """Firefox runs no audio without a sound card."""
    with sound_server(tmp_path) as server:
        yield server.environment


async def test_typing_results_markdown_a_reload_the_form_and_voice(tmp_path, environment, monkeypatch):
    require(shutil.which("firefox-esr"), "Firefox is not on PATH (Debian: apt-get install firefox-esr)")
    monkeypatch.delenv("BRUI_API_KEY", raising=False)
    office = Office(call("rooms"), "There are **two**.", BOOK, "No tea.", "No tea.", **TONES)
    async with office.run, Servers() as servers, firefox(tmp_path, environment) as tab:
        brui = str((await servers.serve(create_app(office.run, public="loopback"))).base_url).rstrip("/")
        script = "window.states = []; new MutationObserver(() => states.push(sidebar.dataset.agent))"
        url = str((await servers.serve(site(brui, script=script + ".observe(sidebar, { attributes: true })"))).base_url)
        await tab.goto(url)
        await tab.click("textarea")
        await tab.type("Rooms?\nBook\nA draft")
        await tab.shows("strong", "two")
        await tab.shows(".card", "Time of day")

        await tab.goto(url)
        await tab.until("$('textarea')?.value === 'A draft'")
        await tab.shows("td", "Attic")
        await tab.click(".card .buttons :nth-child(2)")
        await tab.until("$('select:focus')")
        await tab.type("e")
        await tab.click(".card .primary")
        await tab.shows(".turn:last-child", "Booked.")
        assert office.booked == [("evening", "2027-03-01", [{"name": "Ada", "age": None}], AGENDA, None)]

        await tab.click(".microphone")
        await tab.shows(".heard", "…")
        await tab.click(".mute")
        await tab.shows(".turn:last-child", "You: tea")
        await tab.until("states.includes('speaking')")
        assert tab.errors == []


async def test_a_page_is_read_filled_and_put_back(tmp_path, monkeypatch):
    require(shutil.which("firefox-esr"), "Firefox is not on PATH (Debian: apt-get install firefox-esr)")
    monkeypatch.delenv("BRUI_API_KEY", raising=False)
    cafe = Cafe(call("fill_pay", real_pages.ANSWER), pageTools=True)
    element = f'{real_pages.CHECKOUT}<brui-sidebar page="forms text tools"></brui-sidebar>'
    async with cafe.run, Servers() as servers, firefox(tmp_path, None) as tab:
        brui = str((await servers.serve(create_app(cafe.run, public="loopback"))).base_url).rstrip("/")
        await tab.goto(str((await servers.serve(site(brui, element=element))).base_url))
        await tab.click("textarea")
        await tab.type("Pay\n")
        await tab.click(".card .primary")
        await tab.shows(".turn:last-child", "Filled in")
        await tab.until("pay['user[name]'].value === 'Ada' && pay.saved.selectedIndex === 1 && pay.other[0].checked")
        await tab.click(".turn > button")
        await tab.until("!pay['user[name]'].value && !pay.saved.value && !pay.other.value")
    real_pages.assert_only_the_visible_left(cafe.model.requests[0])
