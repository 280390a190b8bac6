"""Chromium on a real server. The tests find things as a screen reader does, by role and name."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

PATIENCE_MS = 20_000
OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium(microphone=None, flags=(), **options):
    """Each time that a page opens the microphone, it hears the WAV file `microphone` from its start."""
    flags = [*flags, *OFFLINE, "--use-fake-device-for-media-stream", "--deny-permission-prompts"]
    flags += ["--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns"]
    flags += [f"--use-file-for-fake-audio-capture={microphone}%noloop"] if microphone else []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags, **options)
        yield browser
        await browser.close()


def site(brui_url, *routes, script="", element="<brui-sidebar></brui-sidebar>", head="", headers=None):
    """Somebody's own page, with the two lines and a script of its own."""
    html = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>A page</title>
    <meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">{head}
    <main><h1>A page</h1></main>
    <script type="module" src="{brui_url}/brui.js"></script>{element}<script type="module" src="/own.js"></script>"""
    own = f"""window.sidebar = document.querySelector("brui-sidebar");
    window.actions = [];
    addEventListener("brui-action", (event) => actions.push(event.detail));
    {script}"""
    return Starlette(
        routes=[
            Route("/", HTMLResponse(html, headers=headers)),
            Route("/own.js", Response(own, media_type="text/javascript")),
            *routes,
        ]
    )


class Sidebar:
    def __init__(self, page):
        self.page = page
        self.element = page.locator("brui-sidebar")
        self.box = self.element.get_by_role("textbox", name="Message")
        self.log = self.element.get_by_role("log")
        self.turns = self.log.locator(".turn")
        self.steps = self.log.get_by_role("listitem")
        self.card = self.log.get_by_role("form")
        self.notice = self.element.get_by_role("alert").locator("p")
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    async def stored(self):
        return await self.page.evaluate("JSON.stringify([sessionStorage, localStorage])")

    async def say(self, text):
        await self.box.fill(text)
        await self.box.press("Enter")

    async def shows(self, text):
        await expect(self.log).to_contain_text(text)

    async def connection_is(self, text):
        await expect(self.element.get_by_role("status")).to_have_text(text)

    async def agent_is(self, text):
        await expect(self.element.locator(".agent")).to_have_text(text)

    async def actions(self):
        """The `brui-action` events that the page has heard."""
        return [tuple(each) for each in await self.page.evaluate("actions.map((a) => [a.action, a.status])")]

    async def accessibility_findings(self):
        violations = (await Axe().run(self.page)).response["violations"]
        return [(each["id"], each["impact"], [node["target"] for node in each["nodes"]]) for each in violations]

    def forgive_failed_connections(self):
        """The browser logs these itself, and no script can stop that."""
        self.errors[:] = [text for text in self.errors if not text.startswith("WebSocket connection to")]


class Link:
    """A TCP relay in front of a server, which a test can cut, freeze, or point at another server."""

    def __init__(self, target):
        self._target = target
        self.is_frozen = self.drops_answers = False
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self, then=None):
        """Drops every connection. New ones go to the URL `then`, or nowhere."""
        self._target, self.is_frozen, self.drops_answers = then, False, False
        while self._writers:
            self._writers.pop().transport.abort()

    async def _relay(self, reader, writer):
        if self._target is None:
            return writer.close()
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", urlsplit(self._target).port)
        self._writers += [writer, server_writer]
        both_ways = self._pump(reader, server_writer), self._pump(server_reader, writer, is_answer=True)
        return await asyncio.gather(*both_ways, return_exceptions=True)

    async def _pump(self, reader, writer, is_answer=False):
        """Only a socket's bytes are ever lost: the sidebar's files still come."""
        is_a_socket = False
        while data := await reader.read(2**16):
            is_a_socket = is_a_socket or b"sec-websocket-" in data[:1000].lower()
            if not (is_a_socket and (self.is_frozen or (is_answer and self.drops_answers))):
                writer.write(data)
        writer.close()
