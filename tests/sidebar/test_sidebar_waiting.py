"""Sentences that come while a turn runs, and turns that cannot begin."""

import asyncio

import pytest
from playwright.async_api import expect

from brui.testing import call
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")


def once_set(event, answer):
    async def think(request):
        await event.wait()
        return answer

    return think


async def test_a_second_sentence_waits_visibly_and_sees_the_page_as_the_first_left_it(stage):
    go = asyncio.Event()
    cafe = Cafe(once_set(go, call("order", drink="tea")), call("order", drink="milk"))
    sidebar = await stage.open(cafe, script="sidebar.context = () => `${actions.length} done`;")
    for sentence in ("Tea", "Coffee", "Milk"):
        await sidebar.say(sentence)
    await sidebar.shows("CoffeeWaiting its turn")
    await sidebar.button("Take back").first.click()
    await expect(sidebar.box).to_have_value("Coffee")
    assert await sidebar.accessibility_findings() == []
    go.set()
    await expect(sidebar.turns).to_contain_text(["Ordered tea.", "Ordered milk."])
    assert cafe.ordered == ["tea", "milk"] and "1 done" in str(cafe.model.requests[1].messages)


async def test_stop_and_a_reload_give_a_waiting_sentence_back(stage):
    cafe = Cafe(once_set(asyncio.Event(), "Never."), call("brew"))
    sidebar = await stage.open(cafe)
    await sidebar.say("Think")
    await sidebar.agent_is("Thinking")
    await sidebar.say("Brew")
    await sidebar.shows("Waiting its turn")
    await sidebar.button("Stop").click()
    await sidebar.shows("Stopped")
    await expect(sidebar.box).to_have_value("Brew")
    await sidebar.box.press("Enter")
    await sidebar.say("Then milk")
    await sidebar.agent_is("Working")
    await sidebar.box.fill("A draft")
    await sidebar.page.reload()
    await expect(sidebar.box).to_have_value("Then milk\nA draft")
    cafe.brewed.set()
    await sidebar.shows("Brewed.")
    assert len(cafe.model.requests) == 2


async def test_what_was_typed_before_a_question_neither_approves_nor_drops_it(stage):
    go = asyncio.Event()
    cafe = Cafe(once_set(go, call("pay", amount=3)), call("order", drink="tea"))
    sidebar = await stage.open(cafe)
    for sentence in ("Pay", "Yes", "Tea"):
        await sidebar.say(sentence)
    go.set()
    await sidebar.shows("YesGoes after your answer")
    await expect(sidebar.card).to_be_visible()
    assert cafe.paid == []
    await sidebar.say("Yes")
    await sidebar.shows("Ordered tea.")
    assert (len(cafe.paid), [request.sentence for request in cafe.model.requests]) == (1, ["Pay", "Tea"])
    await expect(sidebar.box).to_have_value("")


async def test_a_context_that_never_settles_gives_the_sentence_back(stage):
    cafe = Cafe()
    sidebar = await stage.open(cafe, script="sidebar.context = () => new Promise(() => {});")
    await sidebar.page.clock.install()
    await sidebar.say("Tea")
    await sidebar.shows("Tea")
    await sidebar.page.clock.fast_forward(5000)
    await expect(sidebar.notice).to_have_text("This page could not pass on its state.")
    await expect(sidebar.box).to_have_value("Tea")
    assert cafe.model.requests == []


async def test_a_client_action_that_is_planned_during_a_reload_runs_in_the_new_page(stage):
    go = asyncio.Event()
    cafe = Cafe(once_set(go, call("measure", colour="red")))
    sidebar = await stage.open(cafe, script='sidebar.registerClientTool("measure", () => ({ width: 3 }));')
    await sidebar.say("Measure")
    await expect(sidebar.turns).to_have_count(1)
    await sidebar.page.reload()
    await sidebar.agent_is("Thinking")
    go.set()
    await sidebar.shows("It is 3 wide.")
