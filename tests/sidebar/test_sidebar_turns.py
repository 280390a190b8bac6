"""Typed turns: replies, steps, questions and undo."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from brui.errors import ModelError
from brui.events import Text
from brui.inference import Completion
from brui.testing import call
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

MARKUP = '<img src=x onerror="window.injected=1"><b>bold</b> &amp;'


async def test_a_sentence_runs_an_action_which_can_be_undone(stage):
    cafe = Cafe(call("order", drink="tea"))
    sidebar = await stage.open(cafe)
    await sidebar.box.press("Enter")
    await sidebar.box.press_sequentially("One tea,")
    await sidebar.box.press("Shift+Enter")
    await sidebar.box.press_sequentially("please")
    await sidebar.box.press("Enter")
    await sidebar.shows("Ordered tea.")
    await expect(sidebar.steps).to_have_text("orderDonedrink: tea")
    await expect(sidebar.box).to_have_value("")
    await sidebar.agent_is("Ready")
    assert [request.sentence for request in cafe.model.requests] == ["One tea,\nplease"]

    await sidebar.button("Undo").dblclick()
    await expect(sidebar.steps).to_contain_text("Undone")
    await expect(sidebar.button("Undo")).to_be_hidden()
    await expect(sidebar.turns).to_have_count(2)
    assert (cafe.ordered, await sidebar.actions()) == ([], [("order", "done"), ("order", "undone")])


async def test_a_reply_streams_and_can_be_stopped(stage):
    async def slowly(request):
        yield Text("The first half")
        await asyncio.Event().wait()
        yield Completion("", [])

    cafe = Cafe()
    cafe.model.stream = slowly
    sidebar = await stage.open(cafe)
    for stop in (sidebar.button("Stop").click, lambda: sidebar.box.press("Escape")):
        await sidebar.say("Tell me")
        await sidebar.agent_is("Thinking")
        await expect(sidebar.turns.last).to_contain_text("The first half")
        await sidebar.connection_is("Connected")
        await stop()
        await expect(sidebar.turns.last.get_by_text("Stopped", exact=True)).to_be_visible()
        await sidebar.agent_is("Ready")


async def test_steps_show_their_state(stage):
    cafe = Cafe([call("brew"), call("spill", why="The cup tipped over."), call("order", drink="tea")])
    sidebar = await stage.open(cafe)
    await sidebar.say("Brew, spill and order")
    await expect(sidebar.steps).to_contain_text(["Running", "Waiting", "Waiting"])
    await sidebar.agent_is("Working")
    cafe.brewed.set()
    await expect(sidebar.steps).to_contain_text(["Done", "Failed", "Skipped"])
    await expect(sidebar.steps.nth(1)).to_contain_text("The cup tipped over.")
    assert await sidebar.actions() == [("brew", "done"), ("spill", "failed")]


async def test_info_changes_nothing_and_stays_chosen(stage):
    cafe = Cafe(call("order", drink="tea"), "We have tea.")
    sidebar = await stage.open(cafe)
    await expect(sidebar.page.get_by_role("radio", name="Act")).to_be_checked()
    await sidebar.page.get_by_role("radio", name="Info").check()
    await sidebar.say("Tea")
    await sidebar.shows("I can only answer questions")
    await sidebar.page.reload()
    await sidebar.say("What is there?")
    await sidebar.shows("We have tea.")
    assert (cafe.ordered, [list(request.tools) for request in cafe.model.requests]) == ([], [[], []])


async def test_a_question_is_confirmed_once_or_cancelled(stage):
    cafe = Cafe(call("pay", amount=3), call("pay", amount=4), call("pay", amount=5))
    sidebar = await stage.open(cafe)
    await sidebar.say("Pay")
    await expect(sidebar.card).to_contain_text("No fee is added.")
    await sidebar.agent_is("Waiting for your answer")
    assert cafe.paid == []
    await sidebar.button("Confirm").dblclick()
    await sidebar.shows("Paid 3.")

    await sidebar.say("Pay again")
    await sidebar.button("Cancel").click()
    await expect(sidebar.steps).to_contain_text(["Done", "Cancelled"])

    await sidebar.say("And again")
    await expect(sidebar.card).to_be_visible()
    await sidebar.say("yes")
    await sidebar.shows("Paid 5.")
    await expect(sidebar.card).to_have_count(0)
    await expect(sidebar.notice).to_have_count(0)
    assert [amount for amount, *_ in cafe.paid] == [3, 5]


async def test_arguments_are_edited_by_their_type_and_checked_again(stage):
    cafe = Cafe(call("pay", amount=3, note="two\r\nlines", receipt=False, extras=["sugar"]))
    sidebar = await stage.open(cafe)
    await sidebar.say("Pay")
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_label("amount").fill("2.5")
    await sidebar.button("Confirm").click()
    await expect(sidebar.card.get_by_label("amount")).to_have_accessible_description("Enter a whole number.")
    assert cafe.paid == []
    await sidebar.card.get_by_label("amount").fill("7")
    await sidebar.card.get_by_label("receipt").check()
    await sidebar.card.get_by_label("extras").fill("[milk")
    await sidebar.button("Confirm").click()
    await expect(sidebar.card.get_by_label("extras")).to_be_focused()
    await sidebar.card.get_by_label("extras").fill('["milk"]')
    await sidebar.button("Confirm").click()
    await sidebar.shows("Paid 7.")
    assert cafe.paid == [(7, "two\r\nlines", True, ["milk"])]


async def test_an_optional_argument_is_added_and_the_untouched_ones_stay_out(stage):
    cafe = Cafe(call("pay", amount=3), call("pay", amount=4))
    sidebar = await stage.open(cafe)
    await sidebar.say("Pay")
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_label("note").fill("42")
    await sidebar.card.get_by_label("extras").fill('["milk"]')
    await sidebar.button("Confirm").click()
    await sidebar.shows("amount: 3 · note: 42 · extras: milk")
    await sidebar.shows("Paid 3.")

    await sidebar.say("Pay")
    await sidebar.button("Edit").click()
    for text in ("[]", ""):
        await sidebar.card.get_by_label("extras").fill(text)
    await sidebar.card.get_by_label("receipt").check()
    await sidebar.button("Confirm").click()
    await sidebar.shows("amount: 4 · receipt: yes")
    await sidebar.shows("Paid 4.")
    assert cafe.paid == [(3, "42", False, ["milk"]), (4, "", True, None)]


async def test_one_of_two_steps_is_dropped_and_a_long_id_stays_exact(stage):
    cafe = Cafe([call("pay", amount=2**60 + 1), call("demolish", colour="red")])
    sidebar = await stage.open(cafe, script='sidebar.registerClientTool("demolish", () => {});')
    await sidebar.say("Pay and demolish")
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_role("checkbox", name="demolish").uncheck()
    await sidebar.button("Confirm").click()
    await expect(sidebar.steps).to_contain_text(["Done", "Cancelled"])
    assert [amount for amount, *_ in cafe.paid] == [2**60 + 1]


async def test_the_context_is_read_anew_for_each_turn(stage):
    cafe = Cafe("One.", "Two.", "Three.")
    sidebar = await stage.open(cafe, script="let count = 0; sidebar.context = async () => ({ seen: ++count });")
    for reply in ("One.", "Two."):
        assert await sidebar.page.evaluate("sidebar.send('Look')")
        await sidebar.shows(reply)
    await sidebar.page.evaluate("() => { sidebar.context = {}; sidebar.context.itself = sidebar.context }")
    await sidebar.say("Look")
    await expect(sidebar.notice).to_have_text("This page could not pass on its state.")
    await sidebar.page.evaluate("sidebar.context = undefined")
    await sidebar.box.press("Enter")
    await sidebar.shows("Three.")
    shown = [json.dumps(request.messages).replace("\\", "") for request in cafe.model.requests]
    assert [('"seen":1' in text, '"seen":2' in text) for text in shown] == [(1, 0), (0, 1), (0, 0)]


async def test_a_context_with_half_an_emoji_still_arrives(stage):
    cafe = Cafe("Seen.")
    sidebar = await stage.open(cafe, script="sidebar.context = { selected: 'teapot 🫖'.slice(0, -1) };")
    await sidebar.say("Look")
    await sidebar.shows("Seen.")
    assert "teapot" in str(cafe.model.requests[0].messages)
    await expect(sidebar.box).to_have_value("")


async def test_failures_are_said_and_the_conversation_goes_on(stage):
    sidebar = await stage.open(Cafe(ModelError("a secret cause"), "Better now."))
    await sidebar.say("Hello")
    await sidebar.shows("I could not get an answer from the model.")
    await sidebar.shows("Not completed")
    await expect(sidebar.element.get_by_text("secret")).to_have_count(0)
    assert not await sidebar.page.evaluate("sidebar.send('x'.repeat(3e6))")
    await expect(sidebar.notice).to_have_text("Not sent, because it is too long.")
    await expect(sidebar.box).to_have_value("")
    await sidebar.say("Hello")
    await sidebar.shows("Better now.")
    await expect(sidebar.notice).to_have_count(0)


async def test_no_text_is_markup_and_a_strict_policy_is_met(stage):
    cafe = Cafe([MARKUP, call("order", drink=MARKUP), call("spill", why=MARKUP)], call("pay", amount=1, note=MARKUP))
    brui = await stage.brui(cafe)
    policy = (
        f"default-src 'none'; script-src 'self' {brui}; style-src {brui}; connect-src {brui.replace('http', 'ws')}; "
        "img-src data:; require-trusted-types-for 'script'"
    )
    sidebar = await stage.tab(await stage.serve(site(brui, headers={"Content-Security-Policy": policy})))
    await sidebar.say(MARKUP)
    await expect(sidebar.steps).to_contain_text([MARKUP, MARKUP])
    await sidebar.agent_is("Ready")
    await sidebar.say("Pay")
    await expect(sidebar.card).to_contain_text(MARKUP)
    await sidebar.page.reload()
    await sidebar.button("Edit").click()
    await expect(sidebar.card.get_by_label("note")).to_have_value(MARKUP)
    await sidebar.shows(f"You: {MARKUP}")
    await expect(sidebar.element.locator("img")).to_have_count(0)
