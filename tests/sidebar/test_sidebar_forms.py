"""The `page` attribute: forms, WebMCP's tools and the page's text."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from brui.testing import call
from tests.sidebar import real_pages
from tests.sidebar.browsers import Sidebar, chromium, site
from tests.sidebar.cafe import Cafe
from tests.support import require

pytestmark = pytest.mark.asyncio(loop_scope="module")

FORM = """<form id="ship" onsubmit="event.preventDefault(); submitted.push(event.agentInvoked)" {attributes}>
  <input type="hidden" name="csrf" value="SECRET-token">
  <label>Name <span hidden>SECRET-span</span><input name="name" value="Old" required></label>
  <label>Boxes <input name="boxes" type="number" min="1" max="9"></label>
  <label>Postcode <input name="zip" pattern="[0-9]{{4}}"></label>
  <label>Country <select name="country" onchange="this.form.submit()">
    <option value="">-<option value="47">Norway<option value="0" hidden>SECRET-option</select></label>
  <fieldset><legend>Speed</legend>
    <label><input type="radio" name="speed" value="s">Slow</label>
    <label><input type="radio" name="speed" value="f">Fast</label>
  </fieldset>
  <label><input type="checkbox" name="gift">Gift</label>
  <label>Word <input name="word" type="password" value="SECRET-password"></label>
  <label>Number <input name="number" autocomplete="cc-number" value="4111111111111111"></label>
  <label>CVC <input name="code"></label>
  <label data-private>SECRET-label <input name="salary"></label>
  <input name="trap" style="position: absolute; left: -9999px">
</form>"""
TEXT = """<p>Delivery takes two days.</p><table><tr><th>Tea<td>3 euros</table><p>Paid with 4111 1111 1111 1111 12/29</p>
<p style="display: none">SECRET-1</p><p style="opacity: 0">SECRET-2</p><p style="visibility: hidden">SECRET-3</p>
<p style="position: absolute; left: -9999px">SECRET-4</p><p style="font-size: 0">SECRET-5</p>
<p style="height: 0; overflow: hidden">SECRET-6</p><details><summary>More</summary>SECRET-7<p>SECRET-8</details>
<p style="color: white; background: white">SECRET-9</p><textarea aria-label="Note">SECRET-10</textarea>"""
REACT = """import { useState } from "react";
import { createRoot } from "react-dom/client";
function Form() {
  const [state, setState] = useState({ name: "", size: "s", gift: false });
  const own = (name, key = "value") =>
    ({ name, [key]: state[name], onChange: ({ target }) => setState({ ...state, [name]: target[key] }) });
  return <form id="order"><input {...own("name")} /><input type="checkbox" {...own("gift", "checked")} />
    <select {...own("size")}><option>s</option><option>l</option></select>
    <output>{JSON.stringify(state)}</output></form>;
}
createRoot(document.querySelector("#root")).render(<Form />);"""
VALUES = {"name": "Ada", "boxes": 2, "country": "47", "speed": "f", "gift": True}
SHOWN = f"Object.fromEntries([...new FormData(ship)].filter(([name]) => name in {json.dumps(VALUES)}))"


async def open_page(stage, *answers, html=None, words="forms"):
    cafe = Cafe(*answers, pageTools=True)
    element = f'<main>{html or FORM.format(attributes="")}</main><brui-sidebar page="{words}"></brui-sidebar>'
    return cafe, await stage.open(cafe, element=element, script="window.submitted = [];")


def offered(cafe):
    return {tool["function"]["name"]: tool["function"].get("parameters") for tool in cafe.model.requests[0].tools}


async def confirm(sidebar, sentence="Fill it in"):
    await sidebar.say(sentence)
    await sidebar.button("Confirm").click()


async def test_one_request_fills_a_form_and_undo_puts_it_back(stage):
    cafe, sidebar = await open_page(stage, call("fill_ship", VALUES))
    before = await sidebar.page.evaluate(SHOWN)
    await confirm(sidebar)
    await sidebar.shows("Filled in: Name, Boxes, Country, Speed, Gift.")
    await expect(sidebar.steps).to_contain_text("Country: Norway · Speed: Fast")
    assert await sidebar.page.evaluate(SHOWN) == VALUES | {"boxes": "2", "gift": "on"}
    assert (len(cafe.model.requests), await sidebar.page.evaluate("submitted")) == (1, [])
    await sidebar.button("Undo").click()
    await sidebar.shows("Undone")
    assert await sidebar.page.evaluate(SHOWN) == before


async def test_the_model_sees_labels_and_no_secret(stage):
    cafe, sidebar = await open_page(stage, "Hello.", html=FORM.format(attributes="") + TEXT, words="forms text")
    await sidebar.say("Hi")
    await sidebar.shows("Hello.")
    fields, sent = offered(cafe)["fill_ship"]["properties"], repr(cafe.model.requests[0])
    assert list(fields) == ["name", "boxes", "zip", "country", "speed", "gift"]
    assert (fields["country"]["enum"], '"47": Norway' in fields["country"]["description"]) == (["", "47"], True)
    assert ("SECRET" in sent, "4111" in sent) == (False, False)
    assert "Delivery takes two days." in sent and "Tea | 3 euros" in sent


async def test_a_value_that_the_page_refuses_changes_nothing(stage):
    _, sidebar = await open_page(stage, call("fill_ship", name="Ada", zip="12"))
    await confirm(sidebar)
    await sidebar.shows("Postcode: Please match")
    await expect(sidebar.page.locator("[name=name]")).to_have_value("Old")


async def test_undo_spares_what_the_user_typed_since(stage):
    _, sidebar = await open_page(stage, call("fill_ship", name="Ada"))
    await confirm(sidebar)
    await sidebar.shows("Filled in")
    await sidebar.page.locator("[name=name]").fill("Ada Byron")
    await sidebar.button("Undo").click()
    await sidebar.shows("Name: This has been changed since.")
    await expect(sidebar.page.locator("[name=name]")).to_have_value("Ada Byron")


async def test_only_toolautosubmit_submits(stage):
    html = FORM.format(attributes='toolname="ship_it" toolautosubmit')
    _, sidebar = await open_page(stage, call("ship_it", name="Ada"), "Sent.", html=html, words="tools")
    await confirm(sidebar)
    await sidebar.shows("Sent.")
    assert await sidebar.page.evaluate("submitted") == [True]


async def test_loose_controls_are_named_by_the_text_beside_them(stage):
    html = """<table><tr><th>Genre<td><input><tr><th>Year<td><input type="number"></table>
    <div><input id="x"><div>Director</div></div> <p>Seen: <input type="date"> <input type="checkbox"> Liked</p>"""
    cafe, sidebar = await open_page(stage, call("fill_page", Director="Varda"), html=html)
    await confirm(sidebar)
    await expect(sidebar.page.locator("#x")).to_have_value("Varda")
    assert list(offered(cafe)["fill_page"]["properties"]) == ["Genre", "Year", "Director", "Seen", "Liked"]


async def test_the_browsers_own_tools_are_read_at_each_turn(stage):
    cafe = Cafe("None yet.", call("count", to=3), "Counted.", pageTools=True)
    page = site(await stage.brui(cafe), element='<brui-sidebar page="tools"></brui-sidebar>')
    async with chromium(flags=["--enable-features=WebMCP"]) as browser:
        sidebar = Sidebar(await browser.new_page())
        await sidebar.page.goto(await stage.serve(page))
        await sidebar.say("Any tools?")
        await sidebar.shows("None yet.")
        await sidebar.page.evaluate("""document.modelContext.registerTool({
          name: "count", description: "Count.", annotations: { readOnlyHint: true },
          inputSchema: { type: "object", properties: { to: { type: "integer" } } },
          execute: ({ to }) => ({ next: to + 1 }) })""")
        await sidebar.say("Count to three")
        await sidebar.shows("Counted.")
    assert json.loads(cafe.model.requests[2].messages[-1]["content"]) == {"next": 4}


async def test_react_notices_a_filling_and_its_undo(stage):
    example = Path(__file__).parents[2] / "examples" / "react"
    require((example / "node_modules").exists(), "run: npm install --prefix examples/react")
    command = [example / "node_modules/.bin/esbuild", "--bundle", "--minify", "--loader=jsx", "--jsx=automatic"]
    bundle = subprocess.run(command, input=REACT, cwd=example, text=True, capture_output=True, check=True).stdout
    _, sidebar = await open_page(
        stage, call("fill_order", name="Ada", size="l", gift=True), html='<div id="root"></div>'
    )
    await sidebar.page.add_script_tag(content=bundle)
    await confirm(sidebar)
    await expect(sidebar.page.locator("output")).to_have_text('{"name":"Ada","size":"l","gift":true}')
    await sidebar.button("Undo").click()
    await expect(sidebar.page.locator("output")).to_have_text('{"name":"","size":"s","gift":false}')


async def test_a_checkout_keeps_its_cards_and_what_is_out_of_sight(stage):
    answer = call("fill_pay", real_pages.ANSWER)
    cafe, sidebar = await open_page(stage, answer, html=real_pages.CHECKOUT, words="forms text")
    await confirm(sidebar)
    await sidebar.shows("Filled in: Full name, Saved")
    real_pages.assert_only_the_visible_left(cafe.model.requests[0])
    fields = offered(cafe)["fill_pay"]["properties"]
    assert list(fields) == ["user[name]", "helper", "born", "saved", "other", "note"]
    assert fields["born"]["description"] == "Born. DD/MM/YYYY"
    await expect(sidebar.page.locator("[name=saved]")).to_have_value("4111111111111111")
    await expect(sidebar.page.get_by_label("Mastercard")).to_be_checked()


@pytest.mark.parametrize(
    "handler",
    [
        "setTimeout(() => this.form.requestSubmit(), 300)",
        "HTMLFormElement.prototype.submit.call(this.form)",
        "other.requestSubmit()",
    ],
)
async def test_a_page_that_submits_on_a_change_is_held_back_but_its_user_is_not(stage, handler):
    html = f"""<form id="find"><input name="q" oninput="{handler}"><button name="submit">Go</button></form>
    <form id="other"></form><script>
    document.addEventListener("submit", (event) => (event.preventDefault(), submitted.push(1)), true)</script>"""
    _, sidebar = await open_page(stage, call("fill_find", q="tea"), html=html)
    await confirm(sidebar)
    await sidebar.shows("Nothing was submitted.")
    assert (await sidebar.page.evaluate("submitted"), "?" in sidebar.page.url) == ([], False)
    await sidebar.page.get_by_role("button", name="Go").click()
    assert await sidebar.page.evaluate("[submitted, /native/.test(other.submit)]") == [[1], True]


async def test_fields_that_depend_on_another_are_followed_or_reported(stage):
    html = """<form id="trip">
    <select name="land" onchange="town.remove(2); zip.outerHTML = zip.outerHTML"><option>NO<option>SE</select>
    <select name="town" aria-label="Town"><option>-<option selected>Any<option>Oslo</select>
    <input name="zip" onblur="window.left = this.value"></form>"""
    answers = call("fill_trip", land="SE", town="Oslo"), call("fill_trip", land="SE", zip="111")
    cafe, sidebar = await open_page(stage, answers[0], html=html)
    await confirm(sidebar)
    await sidebar.shows("Town: The page does not take that value.")
    await expect(sidebar.page.locator("[name=land]")).to_have_value("NO")
    await sidebar.agent_is("Ready")
    cafe.model.answers.append(answers[1])
    await confirm(sidebar)
    await sidebar.shows("Filled in")
    assert await sidebar.page.evaluate("[trip.zip.value, left]") == ["111", "111"]


async def test_the_user_can_switch_the_pages_text_off_for_the_tab(stage):
    cafe, sidebar = await open_page(stage, "One.", "Two.", html="<p>Open on Sundays</p>", words="text")
    await sidebar.say("Hi")
    await sidebar.shows("One.")
    await sidebar.element.get_by_role("switch", name="Read this page").uncheck()
    await sidebar.page.reload()
    await sidebar.say("Hi")
    await sidebar.shows("Two.")
    assert ["Sundays" in repr(request) for request in cafe.model.requests] == [True, False]
