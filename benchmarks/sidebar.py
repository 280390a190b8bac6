"""The sidebar's download, and how quickly typing is painted in an empty conversation and after 500 turns.

python -m benchmarks.sidebar
"""

import asyncio
from statistics import median, quantiles

from brui.testing import call
from brui_server import create_app
from tests.server.servers import Servers
from tests.sidebar.browsers import Sidebar, chromium, site
from tests.sidebar.cafe import Cafe

TURNS = 500
# Long enough for the text box to grow, which lays the panel out again.
SENTENCE = "I would like a pot of green tea, two slices of lemon cake, and a glass of water for the table. " * 2
KEY_INTERVAL_MS = 40

TALK = """async (turns) => {
  for (let number = 0; number < turns; number++) {
    const { promise, resolve } = Promise.withResolvers();
    const listener = ({ detail }) => detail.text === `Tea number ${number}` && detail.status === "done" && resolve();
    addEventListener("brui-turn", listener);
    await sidebar.send(`Tea number ${number}`);
    await promise;
    removeEventListener("brui-turn", listener);
  }
}"""
# From the key's own time stamp until the frame that shows it has been drawn.
TIME_KEYS = """window.delays = [];
addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => {
  scheduler.postTask(() => delays.push(performance.now() - timeStamp), { priority: "user-blocking" });
}), { capture: true });"""


def downloaded(responses, url):
    sizes = {each.url: int(each.headers["content-length"]) for each in responses if each.url.startswith(url)}
    return f"{sum(sizes.values()):,} bytes in {len(sizes)} files"


async def typing(sidebar):
    await sidebar.box.fill("")
    await sidebar.page.evaluate("window.delays = []")
    await sidebar.box.press_sequentially(SENTENCE, delay=KEY_INTERVAL_MS)
    delays = await sidebar.page.evaluate("delays")
    print(
        f"{await sidebar.turns.count():3} turns, key to frame: median {median(delays):.1f} ms, "
        f"95th percentile {quantiles(delays, n=20)[-1]:.1f} ms, worst {max(delays):.1f} ms ({len(delays)} keys)"
    )


async def main():
    cafe = Cafe(*[["Coming right up, with a slice of lemon on the side. ", call("order", drink="tea")]] * TURNS)
    async with cafe.run, Servers() as servers, chromium() as browser:
        brui = await servers.serve(create_app(cafe.run, public="loopback"))
        url = str(brui.base_url).rstrip("/")
        own = await servers.serve(site(url, script=TIME_KEYS))
        sidebar, responses = Sidebar(await browser.new_page()), []
        sidebar.page.on("response", lambda response: responses.append(response))
        await sidebar.page.goto(str(own.base_url))
        await sidebar.connection_is("Connected")
        await sidebar.box.wait_for()
        print(f"gzip, file by file: the first load {downloaded(responses, url)}")
        await typing(sidebar)
        await sidebar.page.evaluate(TALK, TURNS)
        await typing(sidebar)
        print(f"with what draws the turns: {downloaded(responses, url)}")
        print(f"{len(cafe.ordered)} actions, console errors: {sidebar.errors}, Chromium {browser.version}")


if __name__ == "__main__":
    asyncio.run(main())
