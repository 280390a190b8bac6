"""Firefox over WebDriver BiDi. Playwright drives only its own build of it, or a newer one than the ESR."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from itertools import count

from websockets.asyncio.client import connect

from tests.sidebar.browsers import PATIENCE_MS

PREFERENCES = {
    "media.navigator.streams.fake": True,  # a microphone that gives a steady 1,000 Hz
    "media.navigator.permission.disabled": True,
    # It has no business outside this machine.
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "nimbus.rollouts.enabled": False,
    "toolkit.telemetry.enabled": False,
}


@asynccontextmanager
async def firefox(profile, environment):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"
    process = await asyncio.create_subprocess_exec(*command, env=environment, stderr=asyncio.subprocess.PIPE)
    try:
        await process.stderr.readuntil(b"WebDriver BiDi listening on ")
        address = re.match(r"\S+", (await process.stderr.readline()).decode())[0]
        async with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            tab = Tab(socket)
            await tab.send("session.new", capabilities={})
            await tab.send("session.subscribe", events=["log.entryAdded"])
            tab.id = (await tab.send("browsingContext.create", type="tab"))["context"]
            yield tab
    finally:
        process.terminate()
        await process.wait()


class Tab:
    """Selectors are those of the sidebar's shadow root."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.id, self.errors = None, []

    async def send(self, method, **params):
        await self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] in ("error", "warn"):
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def goto(self, url):
        await self.send("browsingContext.navigate", context=self.id, url=url, wait="complete")

    async def until(self, expression):
        """Gives the expression's remote value, once that is truthy."""
        script = f"""new Promise((resolve, reject) => {{
          const $ = (selector) => document.querySelector("brui-sidebar").shadowRoot?.querySelector(selector);
          const look = () => {{ const value = {expression}; value ? resolve(value) : setTimeout(look, 30) }};
          setTimeout(() => reject($(".frame")?.textContent), {PATIENCE_MS});
          look();
        }})"""
        answer = await self.send("script.evaluate", expression=script, target={"context": self.id}, awaitPromise=True)
        assert answer["type"] == "success", (expression, answer["exceptionDetails"]["text"], self.errors)
        return answer["result"]

    async def shows(self, selector, text):
        await self.until(f"$({json.dumps(selector)})?.textContent.includes({json.dumps(text)})")

    async def click(self, selector):
        await self.until(f"$({json.dumps(selector)})?.checkVisibility()")
        element = await self.until(f"($({json.dumps(selector)}).scrollIntoView(), $({json.dumps(selector)}))")
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        await self._perform("pointer", [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))])

    async def type(self, text):
        keys = text.replace("\n", "\ue007")
        await self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    async def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        await self.send("input.performActions", context=self.id, actions=sources)
