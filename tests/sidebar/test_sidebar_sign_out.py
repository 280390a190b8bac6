"""Nothing of one user is left for the next."""

import pytest
import pytest_asyncio
from playwright.async_api import expect
from starlette.responses import HTMLResponse
from starlette.routing import Route

from tests.sidebar.browsers import Sidebar, chromium, site
from tests.sidebar.cafe import Cafe

pytestmark = pytest.mark.asyncio(loop_scope="module")

SECRETS = ("Alice's sentence", "Alice's reply", "Alice's draft")


@pytest_asyncio.fixture(loop_scope="module")
async def url(stage):
    brui = await stage.brui(Cafe(SECRETS[1], SECRETS[1]), authenticate=lambda request: request.cookies.get("user"))
    script = "addEventListener('pageshow', ({ persisted }) => (window.onReturn = persisted && whatShows()));"
    script += "const box = () => sidebar.shadowRoot.querySelector('textarea');"
    script += "window.whatShows = () => sidebar.shadowRoot.textContent + box().value;"
    return await stage.serve(
        site(brui, Route("/bye", HTMLResponse('<link rel="icon" href="data:,">Bye')), script=script)
    )


async def sign_in(context, url, user):
    await context.add_cookies([{"name": "user", "value": user, "url": url}])


async def alice_works(sidebar, url):
    await sign_in(sidebar.page.context, url, "alice")
    await sidebar.page.goto(url)
    await sidebar.say(SECRETS[0])
    await sidebar.shows(SECRETS[1])
    await sidebar.box.fill(SECRETS[2])


async def assert_nothing_is_left(sidebar, status):
    await expect(sidebar.turns).to_have_count(0)
    await sidebar.connection_is(status)
    assert "Alice" not in await sidebar.page.evaluate("whatShows()") + await sidebar.stored()


async def test_reset_clears_every_tab_also_one_that_is_on_another_page(stage, url):
    first = await stage.tab()
    second, away = [Sidebar(await first.page.context.new_page()) for _ in range(2)]
    for tab in (first, second):
        await alice_works(tab, url)
    await away.page.goto(url)
    await away.connection_is("Connected")
    await away.box.fill(SECRETS[2])
    await away.page.goto(f"{url}/bye")
    await first.page.evaluate("sidebar.reset()")
    await away.page.goto(url)
    for tab in (first, second, away):
        await assert_nothing_is_left(tab, "Connected")


@pytest.mark.parametrize(("user", "status"), [("bob", "Connected"), ("", "Not signed in")])
async def test_a_draft_survives_a_reload_only_for_its_user(stage, url, user, status):
    sidebar = await stage.tab()
    await alice_works(sidebar, url)
    await sidebar.page.reload()
    await expect(sidebar.box).to_have_value(SECRETS[2])
    await sign_in(sidebar.page.context, url, user)
    await sidebar.page.reload()
    await assert_nothing_is_left(sidebar, status)


async def test_back_shows_the_conversation_only_while_its_user_is_signed_in(url):
    async with chromium(ignore_default_args=["--disable-back-forward-cache"]) as browser:
        page = await browser.new_page()
        await alice_works(Sidebar(page), url)
        # Playwright's own methods lose track of a page that comes from that cache.
        devtools = await page.context.new_cdp_session(page)

        async def there_and_back(then, status):
            await devtools.send("Page.navigate", {"url": f"{url}/bye"})
            await value_once("location.pathname === '/bye' && document.readyState === 'complete'")
            await then
            await value_once("history.back(), true")
            assert "Alice" not in await value_once("window.onReturn")
            await value_once(f"sidebar.dataset.connection === '{status}'")

        async def value_once(expression):
            while True:
                answer = await devtools.send("Runtime.evaluate", {"expression": expression})
                if value := answer["result"].get("value"):
                    return value

        await there_and_back(sign_in(page.context, url, "alice"), "connected")
        await value_once("""/Alice's reply.*Alice's draft/s.test(whatShows())""")
        await there_and_back(page.context.clear_cookies(), "refused")
        assert "Alice" not in await value_once("whatShows() + JSON.stringify(sessionStorage)")


async def test_a_backend_that_gives_no_grant_is_not_called_an_outage(stage):
    script = "sidebar.getGrant = async () => new Response('Unauthorized', { status: 401 }).json();"
    sidebar = await stage.tab(await stage.serve(site(await stage.brui(Cafe()), script=script)))
    await sidebar.connection_is("Not signed in")
