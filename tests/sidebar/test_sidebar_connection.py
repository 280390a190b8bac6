"""Reloads, lost servers and grants."""

import httpx2
import pytest
from playwright.async_api import expect
from starlette.responses import JSONResponse
from starlette.routing import Route

from brui.testing import call
from tests.server.servers import AUTH, KEY
from tests.sidebar.browsers import Link, Sidebar, site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

ASK_FOR_GRANTS = 'sidebar.getGrant = async () => (await fetch("/grant")).json();'


class Grants:
    """The route of a page's own server that hands out grants for its signed-in user."""

    def __init__(self, brui, **changes):
        self.brui, self.changes, self.count = brui, changes, 0
        self.route = Route("/grant", self._grant)

    async def _grant(self, request):
        self.count += 1
        async with httpx2.AsyncClient(trust_env=False) as client:
            response = await client.post(f"{self.brui}/v1/grants", headers=AUTH, json={"subject": "alice"})
        return JSONResponse(response.json() | self.changes)


async def test_the_conversation_and_its_question_survive_a_reload(stage):
    cafe = Cafe(call("order", drink="tea"), call("pay", amount=3), "Hello.")
    sidebar = await stage.open(cafe)
    await sidebar.say("Some tea")
    await sidebar.shows("Ordered tea.")
    await sidebar.say("Pay")
    await expect(sidebar.card).to_be_visible()
    await sidebar.page.reload()
    await sidebar.button("Confirm").click()
    await sidebar.shows("Paid 3.")
    await expect(sidebar.turns.first).to_contain_text("Some tea")
    assert (cafe.ordered, await sidebar.actions()) == (["tea"], [("pay", "done")])

    await sidebar.button("New conversation").click()
    await sidebar.say("Hi")
    await expect(sidebar.turns).to_contain_text(["Hello."])
    await expect(sidebar.turns).to_have_count(1)
    assert "Some tea" not in str(cafe.model.requests[-1].messages)


async def test_a_lost_server_is_said_and_the_page_hears_what_it_missed(stage):
    cafe = Cafe(call("brew"), "Welcome back.")
    brui = await stage.brui(cafe)
    async with Link(brui) as link:
        sidebar = await stage.tab(await stage.serve(site(link.url)))
        await sidebar.say("Brew")
        await sidebar.agent_is("Working")
        await expect(sidebar.steps).to_contain_text("Running")  # the code that draws turns has loaded
        link.cut()
        await expect(sidebar.notice).to_have_text("The server cannot be reached. Trying again…")
        await sidebar.connection_is("Reconnecting")
        cafe.brewed.set()
        await sidebar.say("Anyone?")
        await expect(sidebar.notice.last).to_have_text("Not sent, because there is no connection.")
        await expect(sidebar.box).to_have_value("Anyone?")

        link.cut(then=brui)
        await expect(sidebar.steps).to_contain_text("Done")
        await expect(sidebar.notice).to_have_count(0)
        assert (len(cafe.model.requests), await sidebar.actions()) == (1, [("brew", "done")])
        await sidebar.box.press("Enter")
        await sidebar.shows("Welcome back.")

        link.cut(then=await stage.brui(Cafe()))
        await expect(sidebar.notice).to_have_text("The earlier conversation has ended. This is a new one.")
        await expect(sidebar.turns).to_contain_text(["Brewed.", "Welcome back."])
        await sidebar.page.close()
    sidebar.forgive_failed_connections()


async def test_a_silent_server_is_noticed_and_an_idle_one_is_not_dropped(stage):
    brui = await stage.brui(Cafe())
    async with Link(brui) as link:
        sidebar = await stage.tab()
        page, sockets = sidebar.page, []
        page.on("websocket", lambda socket: sockets.append(socket))
        await page.clock.install()
        await page.goto(await stage.serve(site(link.url)))
        await sidebar.connection_is("Connected")
        for _ in range(3):
            async with sockets[0].expect_event("framereceived", lambda frame: "pong" in frame):
                await page.clock.fast_forward(15_000)
            await sidebar.box.fill("Let the page take the answer in")
        assert len(sockets) == 1

        link.is_frozen = True
        await sidebar.say("Into the void")
        await sidebar.shows("Into the voidSending…")
        for _ in range(5):
            await page.clock.fast_forward(15_000)
        await sidebar.connection_is("Reconnecting")
        await sidebar.shows("Into the void")
        link.cut(then=brui)
        await sidebar.button("Try again").click()
        await expect(sidebar.box).to_have_value("Into the void")
        await expect(sidebar.notice).to_have_text("Not sent, because there is no connection.")
        await page.close()
    sidebar.forgive_failed_connections()


async def test_a_sentence_that_ran_unheard_is_shown_and_not_given_back(stage):
    cafe = Cafe(call("brew"))
    brui = await stage.brui(cafe)
    async with Link(brui) as link:
        sidebar = await stage.tab(await stage.serve(site(link.url)))
        await sidebar.connection_is("Connected")
        link.drops_answers = True
        await sidebar.say("Brew")
        await cafe.brewing.wait()
        await sidebar.shows("Sending…")
        cafe.brewed.set()
        link.cut(then=brui)
        await expect(sidebar.turns).to_contain_text(["Brewed."])
        await expect(sidebar.box).to_have_value("")
        await expect(sidebar.log).not_to_contain_text("Sending…")
        assert await sidebar.actions() == [("brew", "done")]
        await sidebar.page.close()


async def test_a_restart_keeps_the_transcript_and_says_what_is_not_known(stage):
    cafe = Cafe(call("order", drink="tea"), call("brew"))
    async with Link(await stage.brui(cafe)) as link:
        sidebar = await stage.tab(await stage.serve(site(link.url)))
        await sidebar.say("Tea")
        await sidebar.say("Brew")
        await expect(sidebar.steps).to_contain_text(["Done", "Running"])
        link.cut(then=await stage.brui(Cafe("Hello.")))
        await expect(sidebar.steps).to_contain_text(["Done", "Outcome unknown"])
        await expect(sidebar.turns.last).to_contain_text("It is not known whether it finished.")
        await expect(sidebar.button("Undo")).to_have_count(0)
        await sidebar.say("Hi")
        await expect(sidebar.turns).to_contain_text(["Ordered tea.", "Brew", "Hello."])
        cafe.brewed.set()
        await sidebar.page.close()


async def test_a_socket_that_is_closed_for_its_age_is_renewed_without_a_word(stage):
    config = {"conversations": {"maxSocketAgeMs": 1500}}
    sidebar = await stage.tab(await stage.brui(Cafe(), public="loopback", config=config))
    await sidebar.connection_is("Connected")
    await sidebar.page.wait_for_event("websocket")
    await sidebar.connection_is("Connected")
    await expect(sidebar.notice).to_have_count(0)
    await sidebar.page.close()


async def test_a_duplicated_tab_takes_the_conversation_and_the_first_can_take_it_back(stage):
    first = await stage.open(Cafe("Hello.", call("order", drink="tea"), "Hello again."))
    await first.say("Hi")
    await first.shows("Hello.")
    async with first.page.expect_popup() as opened:
        await first.page.evaluate("void open(location)")
    second = Sidebar(await opened.value)
    await second.shows("Hello.")
    await expect(first.notice).to_have_text("This conversation went on in another tab.")
    await expect(first.turns).to_contain_text(["Hello."])
    await second.say("Tea")
    await second.shows("Ordered tea.")
    await first.say("Hi")
    await expect(first.turns).to_contain_text(["Hello.", "Ordered tea.", "Hello again."])
    assert await first.actions() == [("order", "done")]
    await second.button("Continue here").click()
    await second.shows("Hello again.")


async def test_a_grant_is_asked_for_and_again_only_once_it_has_expired(stage):
    cafe = Cafe(call("order", drink="tea"), call("order", drink="milk"))
    brui = await stage.brui(cafe, api_key=KEY)
    async with Link(brui) as link:
        grants, sidebar = Grants(link.url), await stage.tab()
        await sidebar.page.clock.install()
        await sidebar.page.goto(await stage.serve(site(brui, grants.route, script=ASK_FOR_GRANTS)))
        await sidebar.say("Tea")
        await sidebar.shows("Ordered tea.")
        for now, expected in [(None, 1), ("2100-01-01", 2)]:
            if now:
                await sidebar.page.clock.set_system_time(now)
            async with sidebar.page.expect_websocket():
                link.cut(then=brui)
            await sidebar.connection_is("Connected")
            assert grants.count == expected
        await sidebar.page.reload()
        await sidebar.say("Milk")
        await expect(sidebar.turns).to_contain_text(["Ordered tea.", "Ordered milk."])
        assert cafe.subjects == ["alice", "alice"]
        await sidebar.page.close()


async def test_a_grant_that_the_server_no_longer_takes_is_replaced(stage):
    first, second = [await stage.brui(Cafe("Hello."), api_key=key) for key in (f"old-{KEY}", KEY)]
    async with httpx2.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer old-{KEY}"}) as client:
        old = (await client.post(f"{first}/v1/grants", json={"subject": "alice"})).json()
    async with Link(first) as link:
        grants = Grants(second, url=None, **{key: old[key] for key in ("token", "expires_at")})
        sidebar = await stage.tab(await stage.serve(site(link.url, grants.route, script=ASK_FOR_GRANTS)))
        await sidebar.connection_is("Connected")
        grants.changes = {"url": None}
        async with sidebar.page.expect_response("**/grant"):
            link.cut(then=second)
        await sidebar.connection_is("Connected")
        await sidebar.say("Hi")
        await sidebar.shows("Hello.")
        assert grants.count == 2
        await sidebar.page.close()


async def test_a_refusal_is_said_and_a_late_grant_mends_it(stage):
    brui = await stage.brui(Cafe(), api_key=KEY)
    sidebar = await stage.tab(await stage.serve(site(brui, Grants(brui).route)))
    await sidebar.connection_is("Not signed in")
    await expect(sidebar.notice).to_have_text("The server did not let you in. Sign in, then try again.")
    await sidebar.page.evaluate(f"() => {{ {ASK_FOR_GRANTS} }}")
    await sidebar.connection_is("Connected")
    await expect(sidebar.notice).to_have_count(0)


async def test_properties_may_be_set_before_the_script_loads_and_the_element_may_move(stage):
    cafe = Cafe("Hello.", "Hello again.")
    brui = await stage.brui(cafe, api_key=KEY)
    early = f"""<brui-sidebar></brui-sidebar><script>
    {{ const sidebar = document.querySelector("brui-sidebar"); {ASK_FOR_GRANTS} sidebar.context = "set early" }}
    </script>"""
    sidebar = await stage.tab(await stage.serve(site(brui, Grants(brui).route, element=early)))
    await sidebar.say("Hi")
    await sidebar.shows("Hello.")
    assert "set early" in str(cafe.model.requests[0].messages)
    await sidebar.page.evaluate("sidebar.remove()")
    await sidebar.page.wait_for_function("sidebar.dataset.connection === 'closed'")
    await sidebar.page.evaluate("document.body.prepend(sidebar)")
    await sidebar.say("Hi")
    await expect(sidebar.turns).to_contain_text(["Hello.", "Hello again."])
