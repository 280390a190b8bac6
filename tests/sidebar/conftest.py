import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from brui_server import create_app
from tests.server.servers import Servers
from tests.sidebar.browsers import Sidebar, chromium, site
from tests.support import require


@pytest.fixture(scope="session")
def microphone(tmp_path_factory):
    return tmp_path_factory.mktemp("sidebar") / "microphone.wav"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(microphone):
    require(shutil.which("chromium"), "Chromium is not on PATH (Debian: apt-get install chromium)")
    async with chromium(microphone) as started:
        yield started


class Stage:
    def __init__(self, browser, servers, tabs):
        self._browser, self._servers, self._tabs = browser, servers, tabs
        self.sidebars = []

    async def serve(self, app):
        return str((await self._servers.serve(app)).base_url).rstrip("/")

    async def brui(self, cafe, **options):
        self._servers.push_async_callback(cafe.run.aclose)
        app = create_app(cafe.run, **(options or {"public": "loopback"}))
        self._servers.push_async_callback(app.aclose)
        return await self.serve(app)

    async def tab(self, url=None, **options):
        context = await self._browser.new_context(**options)
        self._tabs.push_async_callback(context.close)
        self.sidebars.append(sidebar := Sidebar(await context.new_page()))
        if url:
            await sidebar.page.goto(url)
        return sidebar

    async def open(self, cafe, *, tab=None, **page):
        """The sidebar of `cafe`, connected, in a page of another origin."""
        sidebar = await self.tab(await self.serve(site(await self.brui(cafe), **page)), **(tab or {}))
        await sidebar.connection_is("Connected")
        return sidebar


@pytest_asyncio.fixture(loop_scope="module")
async def stage(browser, monkeypatch):
    """Every test also fails on an error in the browser's console."""
    monkeypatch.delenv("BRUI_API_KEY", raising=False)
    async with Servers() as servers, AsyncExitStack() as tabs:
        stage = Stage(browser, servers, tabs)
        yield stage
        assert [error for sidebar in stage.sidebars for error in sidebar.errors] == []
