"""The files, the page at GET /, looks and accessibility."""

import pytest
from playwright.async_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

import brui
from brui.testing import ScriptedModel, call
from brui_server import create_app
from brui_server.sidebar_page import STATIC
from tests.server.servers import AUTH, KEY
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
EXAMPLE = "<i>One</i> tea"


async def test_the_first_load_fits_25_kb(stage):
    sidebar, responses = await stage.tab(), []
    sidebar.page.on("response", lambda response: responses.append(response))
    url = await stage.brui(Cafe())
    await sidebar.page.goto(await stage.serve(site(url)))
    await sidebar.connection_is("Connected")
    await expect(sidebar.box).to_be_visible()
    assert 0 < sum(int(each.headers["content-length"]) for each in responses if each.url.startswith(url)) <= 25_000


async def test_scripts_and_styles_need_no_key_and_are_revalidated(stage):
    url, requests = await stage.brui(Cafe(), api_key=KEY), (await stage.tab()).page.request
    for path in [*STATIC.rglob("*.js"), *STATIC.rglob("*.css")]:
        address = f"{url}/{path.relative_to(STATIC).as_posix()}"
        response = await requests.get(address)
        assert await response.body() == path.read_bytes()
        assert (await requests.get(address, headers={"If-None-Match": response.headers["etag"]})).status == 304
    assert (await requests.get(f"{url}/brui.js", headers={"Origin": "https://elsewhere.example"})).status == 403


async def test_the_page_under_a_prefix_shows_tools_and_waterfalls(stage):
    cafe = Cafe(call("order", drink="tea"), examples=[{"text": EXAMPLE}])
    url = await stage.serve(Starlette(routes=[Mount("/deep/assistant", create_app(cafe.run, public="loopback"))]))
    sidebar, requested = await stage.tab(), []
    page = sidebar.page
    page.on("request", lambda request: requested.append(request.url))
    await page.goto(f"{url}/deep/assistant")
    await expect(page.get_by_role("listitem").filter(has_text="Pay the bill.")).to_contain_text("asks first")
    await expect(page.locator("pre")).to_contain_text(f'src="{url}/deep/assistant/brui.js"')
    await page.get_by_role("button", name=EXAMPLE).dblclick()
    await sidebar.shows("Ordered tea.")
    waterfalls = page.locator("#waterfalls li")
    await expect(waterfalls).to_contain_text([EXAMPLE])
    await expect(waterfalls.locator(".slowest").first).to_be_visible()
    await expect(waterfalls.get_by_text("order", exact=True)).to_be_visible()
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        assert await sidebar.accessibility_findings() == []
    await page.reload()
    await expect(waterfalls).to_have_count(1)
    assert [each for each in requested if not each.startswith(f"{url}/deep/assistant")] == []
    await cafe.run.aclose()


async def test_the_page_of_a_server_with_a_key_shows_nothing_until_it_is_given(stage):
    url = await stage.brui(Cafe("Hello."), api_key=KEY)
    sidebar = await stage.tab(url)
    page = sidebar.page
    assert "Pay the bill" not in await page.content()
    await page.get_by_label("key").fill("a wrong key")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_have_text("That is not this server's key.")
    assert "401" in sidebar.errors.pop()
    await page.get_by_label("key").fill(KEY)
    await page.get_by_role("button", name="Unlock").dblclick()
    await expect(page.get_by_text("Pay the bill.")).to_be_visible()
    await sidebar.say("Hi")
    await sidebar.shows("Hello.")
    await expect(sidebar.element).to_have_count(1)
    await expect(page.locator("pre")).to_contain_text(f"POST {url}/v1/grants")
    await page.reload()
    await sidebar.shows("Hello.")
    await expect(page.get_by_text("Pay the bill.")).to_be_visible()
    assert KEY not in await sidebar.stored() + page.url

    grant = await page.request.post(f"{url}/v1/grants", headers=AUTH, data={"subject": "alice"})
    as_alice = await page.request.get(url, headers={"Authorization": f"Bearer {(await grant.json())['token']}"})
    assert "Pay the bill" not in await as_alice.text()


async def test_the_page_follows_the_applications_own_sign_in(stage):
    url = await stage.brui(Cafe("Hello."), authenticate=lambda request: request.cookies.get("user"))
    sidebar = await stage.tab(url)
    await expect(sidebar.page.get_by_text("Sign in to the application")).to_be_visible()
    await sidebar.page.context.add_cookies([{"name": "user", "value": "alice", "url": url}])
    await sidebar.page.reload()
    await sidebar.say("Hi")
    await sidebar.shows("Hello.")


async def test_the_page_without_an_application_says_how_to_start_one(stage):
    sidebar = await stage.tab(await stage.serve(create_app(public="loopback")))
    await expect(sidebar.page.get_by_text("brui serve APP")).to_be_visible()


@pytest.mark.parametrize("tab", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "phone"])
async def test_every_state_is_accessible_and_fits(stage, tab):
    cafe = Cafe(
        [call("order", drink="tea" * 60), call("spill", why="It tipped over."), call("brew")],
        [call("pay", amount=3, note="Thanks", receipt=True), call("pay", amount=4)],
    )
    sidebar = await stage.open(cafe, tab=tab)
    assert await sidebar.accessibility_findings() == []
    await sidebar.say("long" * 60)
    await sidebar.shows("Skipped")
    await sidebar.agent_is("Ready")
    assert await sidebar.accessibility_findings() == []
    await sidebar.say("Pay")
    await sidebar.button("Edit").click()
    await sidebar.button("Microphone").click()
    await expect(sidebar.notice).to_be_visible()
    assert await sidebar.accessibility_findings() == []
    assert await sidebar.log.evaluate("(log) => log.scrollWidth <= log.clientWidth")
    await expect(sidebar.button("Send")).to_be_in_viewport(ratio=1)


async def test_the_keyboard_is_enough_and_a_reply_is_announced_whole(stage):
    script = """window.keys = []; addEventListener("keydown", ({ key }) => key === "Tab" || keys.push(key));"""
    sidebar = await stage.open(Cafe(call("pay", amount=3)), script=script)
    keyboard = sidebar.page.keyboard
    await sidebar.element.locator("[aria-live=polite]").evaluate("""(region) => {
      window.announced = [];
      const note = (changes) => changes.forEach((change) => announced.push(...change.addedNodes));
      new MutationObserver(note).observe(region, { childList: true });
    }""")

    async def tab_to(control):
        for _ in range(30):
            await keyboard.press("Tab")
            if await control.evaluate("(control) => control.matches(':focus-visible')"):
                return
        pytest.fail("Tab never reached it")

    await tab_to(sidebar.box)
    await keyboard.type("Pay\n")
    await tab_to(sidebar.button("Confirm"))
    await keyboard.press("Enter")
    await sidebar.page.wait_for_function("announced.length === 2")
    question, outcome = await sidebar.page.evaluate("announced.map((node) => node.textContent)")
    assert ("Shall I go ahead" in question, outcome) == (True, "Paid 3.")
    await expect(sidebar.log).to_be_focused()

    await tab_to(sidebar.button("Hide the assistant"))
    await keyboard.press("Enter")
    await expect(sidebar.button("Open the assistant")).to_be_focused()
    assert await sidebar.page.evaluate("keys") == []
    await keyboard.press("Enter")
    await expect(sidebar.box).to_be_focused()


async def test_it_makes_room_and_takes_the_pages_theme_and_words(stage):
    head = """<style>:root { --brui-accent: rgb(1, 2, 3); --brui-width: 300px }
    * { color: red; letter-spacing: 9px }</style>"""
    url = await stage.brui(Cafe())
    script = f'import {{ words }} from "{url}/brui.js"; words.send = "Senden";'
    element = '<brui-sidebar theme="dark"></brui-sidebar>'
    sidebar = await stage.tab(await stage.serve(site(url, head=head, element=element, script=script)))
    panel, main = sidebar.element.get_by_role("complementary"), sidebar.page.get_by_role("main")
    await expect(sidebar.button("Senden")).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(panel).to_have_css("background-color", "rgb(22, 24, 29)")
    await expect(panel).to_have_css("letter-spacing", "normal")
    beside, docked = await main.bounding_box(), await panel.bounding_box()
    assert (docked["width"], beside["x"] + beside["width"] <= docked["x"]) == (300, True)

    await sidebar.button("Hide the assistant").click()
    await sidebar.page.reload()
    await expect(sidebar.button("Open the assistant")).to_be_visible()
    assert (await main.bounding_box())["width"] == beside["width"] + 300


async def test_the_log_follows_new_text_unless_the_reader_has_scrolled_up(stage):
    cafe = Cafe("line\n" * 80 + "The end.", call("brew"))
    sidebar = await stage.open(cafe)
    await sidebar.say("First")
    await sidebar.shows("The end.")
    await sidebar.say("Second")
    await expect(sidebar.steps).to_be_in_viewport()
    first = sidebar.log.get_by_text("First", exact=True)
    await first.scroll_into_view_if_needed()
    place = await first.bounding_box()
    cafe.brewed.set()
    await sidebar.shows("Brewed.")
    assert await first.bounding_box() == pytest.approx(place, abs=1)


async def test_a_tool_with_two_decisions_shows_the_traits_of_both(stage):
    config = {
        "tools": [{"type": "function", "function": {"name": "order"}}],
        "actions": [{"name": "pay", "confirm": True}, {"name": "mail"}],
        "decisions": [{"tool": "order", "actions": [name]} for name in ("pay", "mail")],
    }
    run = brui.Setup(config, {"pay": None, "mail": None}, model=ScriptedModel())
    url, requests = await stage.serve(create_app(run, public="loopback")), (await stage.tab()).page.request
    assert "asks first" in await (await requests.get(url)).text()
