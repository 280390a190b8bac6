"""Actions that run in the page."""

import re

import pytest
from playwright.async_api import expect

from brui.testing import call
from tests.sidebar.browsers import Link, site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

HANDLERS = """
window.calls = [];
sidebar.registerClientTool("paint", ({ colour }) => { calls.push(colour); return { was: "white" } });
sidebar.registerClientTool("unpaint", (_, { result }) => { calls.push(result.was) });
"""
# It ends only when the test calls finish().
SLOW_HANDLER = """
window.calls = [];
sidebar.registerClientTool("measure", () => new Promise((resolve) => {
  calls.push("measure");
  window.finish = () => resolve({ width: 3 });
}));
"""
PAINT, MEASURE = call("paint", colour="red"), call("measure", colour="red")


async def test_a_handler_gets_valid_arguments_and_its_undo_the_result(stage):
    cafe = Cafe(call("paint", colour=7), PAINT)
    sidebar = await stage.open(cafe, script=HANDLERS)
    await sidebar.say("Paint it")
    await sidebar.shows("Painted it red.")
    await sidebar.button("Undo").click()
    await expect(sidebar.steps).to_contain_text("Undone")
    assert await sidebar.page.evaluate("calls") == ["red", "white"]
    assert await sidebar.actions() == [("paint", "done"), ("paint", "undone")]


async def test_a_page_brings_its_own_tool_which_asks_first_and_can_be_undone(stage):
    script = """window.remove = sidebar.registerTool({
      name: "set_theme",
      title: "Set the theme",
      description: "Changes the colours.",
      inputSchema: { type: "object", properties: { theme: { anyOf: [{ const: "d", title: "Dark" }] } } },
      message: "The theme is set.",
      execute: ({ theme }) => ({ was: "none", now: (window.theme = theme) }),
      undo: (_, { result }) => (window.theme = result.was),
    });"""
    cafe = Cafe(call("set_theme", theme="d"), "Gone.", pageTools=True)
    sidebar = await stage.open(cafe, script=script)
    await sidebar.say("Dark, please")
    await expect(sidebar.card).to_contain_text("Set the themethemeDark")
    await sidebar.button("Confirm").click()
    await sidebar.shows("The theme is set.")
    assert await sidebar.page.evaluate("theme") == "d"
    await sidebar.button("Undo").click()
    await expect(sidebar.steps).to_contain_text("Undone")
    assert await sidebar.page.evaluate("remove(), theme") == "none"
    await sidebar.say("And now?")
    await sidebar.shows("Gone.")
    assert ["set_theme" in str(request.tools) for request in cafe.model.requests] == [True, False]


async def test_the_registry_is_live(stage):
    cafe = Cafe([call("order", drink="tea"), MEASURE], MEASURE, MEASURE, MEASURE)
    sidebar = await stage.open(cafe)
    page = sidebar.page
    await sidebar.say("Order and measure")
    await sidebar.shows("That is not possible right now.")
    await sidebar.agent_is("Ready")
    assert (cafe.ordered, await sidebar.notice.count()) == ([], 0)

    await page.evaluate("""() => {
      window.handler = async () => ({ width: 3 });
      window.removeFirst = sidebar.registerClientTool("measure", handler);
    }""")
    await sidebar.say("Measure")
    await sidebar.shows("It is 3 wide.")
    with pytest.raises(Exception, match="already registered"):
        await page.evaluate("sidebar.registerClientTool('measure', () => {})")
    with pytest.raises(Exception, match="a function"):
        await page.evaluate("sidebar.registerClientTool('paint')")

    await page.evaluate("""() => {
      removeFirst();
      window.removeSecond = sidebar.registerClientTool("measure", () => ({ width: 4 }));
      removeFirst();
    }""")
    await sidebar.say("Measure")
    await sidebar.shows("It is 4 wide.")
    await page.evaluate("removeSecond()")
    await sidebar.say("Measure")
    await expect(sidebar.turns.nth(3)).to_contain_text("That is not possible right now.")


async def test_each_way_that_a_handler_ends(stage):
    endings = [
        ("() => { throw new Error('a secret') }", "Failed"),
        ("async () => ({ error: 'The wall is wet.' })", "Failed.*The wall is wet."),
        ("() => ({ error: new RangeError('a secret') })", "Failed"),
        ("function* () { yield 1; throw new Error('a secret') }", "Failed"),
        ("() => fetch(location.href, { signal: AbortSignal.abort() })", "Outcome unknown"),
        ("() => { throw new TypeError('Failed to fetch') }", "Outcome unknown"),
        ("() => {}", "Done"),
        ("() => window", "Done"),
        ("() => 'x'.repeat(3e6)", "Done"),
    ]
    cafe = Cafe(*[PAINT] * len(endings), call("dawdle", colour="red"))
    script = """for (const name of ["paint", "unpaint"]) sidebar.registerClientTool(name, () => handler());
    sidebar.registerClientTool("dawdle", () => new Promise(() => {}));"""
    sidebar = await stage.open(cafe, script=script)
    for number, (handler, shown) in enumerate(endings):
        await sidebar.page.evaluate(f"() => {{ window.handler = {handler} }}")
        await sidebar.say("Paint")
        await expect(sidebar.steps.nth(number)).to_contain_text(re.compile(shown))
        await sidebar.agent_is("Ready")
    await sidebar.say("Dawdle")
    await expect(sidebar.steps.last).to_contain_text("Outcome unknown")
    assert "secret" not in str(cafe.model.requests) + await sidebar.log.text_content()


async def test_a_long_number_is_shown_and_handed_on_exactly(stage):
    long = 2**60 + 1
    cafe = Cafe(call("pay", amount=long), call("measure", colour="red", wall=long))
    script = 'sidebar.registerClientTool("measure", ({ wall }) => ({ width: wall }));'
    sidebar = await stage.open(cafe, script=script)
    await sidebar.say("Pay")
    await expect(sidebar.card.get_by_role("definition").first).to_have_text(str(long))
    await sidebar.say("Measure")
    await sidebar.shows(f"It is {long} wide.")


async def test_a_confirmed_action_runs_only_in_the_tab_that_approved(stage):
    cafe = Cafe(call("demolish", colour="red"))
    script = 'window.calls = []; sidebar.registerClientTool("demolish", ({ colour }) => calls.push(colour));'
    sidebar = await stage.open(cafe, script=script)
    bystander = await stage.tab(sidebar.page.url)
    await bystander.connection_is("Connected")
    await sidebar.say("Demolish")
    await expect(sidebar.card).to_be_visible()
    assert await sidebar.page.evaluate("calls") == []
    await sidebar.page.reload()
    await sidebar.button("Edit").click()
    await sidebar.card.get_by_label("colour").fill("blue")
    await sidebar.button("Confirm").click()
    await sidebar.shows("Demolished.")
    assert [await tab.page.evaluate("calls") for tab in (sidebar, bystander)] == [["blue"], []]


async def test_a_reload_during_a_handler_leaves_it_unknown(stage):
    sidebar = await stage.open(Cafe(MEASURE), script=SLOW_HANDLER)
    await sidebar.say("Measure")
    await sidebar.page.wait_for_function("calls.length")
    await sidebar.page.reload()
    await expect(sidebar.steps).to_contain_text("Outcome unknown")
    await sidebar.agent_is("Ready")
    assert await sidebar.page.evaluate("calls") == []


async def test_a_reconnect_neither_repeats_a_call_nor_accepts_its_result(stage):
    brui = await stage.brui(Cafe(MEASURE, "Still here."))
    async with Link(brui) as link:
        sidebar = await stage.tab(await stage.serve(site(link.url, script=SLOW_HANDLER)))
        await sidebar.say("Measure")
        await sidebar.page.wait_for_function("calls.length")
        await expect(sidebar.steps).to_contain_text("Running")
        link.cut(then=brui)
        await expect(sidebar.steps).to_contain_text("Outcome unknown")
        await sidebar.page.evaluate("finish()")
        await sidebar.say("Hello")
        await sidebar.shows("Still here.")
        await expect(sidebar.steps).to_contain_text("Outcome unknown")
        assert await sidebar.page.evaluate("calls") == ["measure"]
        assert await sidebar.actions() == [("measure", "unknown")]
        await sidebar.page.close()
