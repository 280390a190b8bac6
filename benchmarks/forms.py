"""How many form pages of MiniWoB++ (Liu et al. 2018, MIT licence) the sidebar fills right with one model request.

    python -m benchmarks.forms FOLDER [--embedded] [--seeds 5]

FOLDER holds the `miniwob` package, as `pip install --no-deps --target FOLDER miniwob` leaves it. The page itself scores
each episode. The scripted model knows the task's answer, and finds the fields in the tool's schema alone.
"""

import argparse
import asyncio
import re
from datetime import datetime
from pathlib import Path

from playwright.async_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

import brui
from brui.testing import ScriptedModel, call
from brui_server import create_app
from tests.server.servers import Servers
from tests.sidebar.browsers import Sidebar, chromium

START = """async (seed) => {
  core.EPISODE_MAX_TIME = 600_000;
  Math.seedrandom(seed);
  core.startEpisodeReal();
  // A sidebar's user would not be shown the benchmark's own scores.
  document.querySelector("#reward-display").hidden = true;
  await import("/assistant/brui.js");
  document.body.insertAdjacentHTML("beforeend", '<brui-sidebar page="forms"></brui-sidebar>');
  window.ended = new Promise((resolve) => addEventListener("brui-turn", ({ detail }) => {
    if (detail.status !== "running") resolve();
  }));
  return document.querySelector("#query").innerText;
}"""


def only(value):
    return lambda task, fields: dict.fromkeys(fields, value(task))


def between(pattern):
    return lambda task: re.search(pattern, task)[1]


def cased(task):
    word = between('"(.*)"')(task)
    return word.upper() if "upper case" in task else word.lower()


def moment(pattern, written, wanted):
    return lambda task: datetime.strptime(" ".join(between(pattern)(task).split()), written).strftime(wanted)


def boxes(task, fields):
    wanted = between("Select (.*) and click")(task).split(", ")
    return {name: field["title"] in wanted for name, field in fields.items()}


def film(task, fields):
    genre, director, year = re.search(r"for (.*) movies directed by (.*) from year (\d+)", task).groups()
    values = {"Genre": genre, "Director": director, "Year": year, "Date": year}
    return {name: next(values[key] for key in values if key in field["title"]) for name, field in fields.items()}


ANSWERS = {
    "enter-text": only(between('"(.*)"')),
    "enter-text-2": only(cased),
    "enter-text-dynamic": only(between('"(.*)"')),
    "enter-date": only(moment(r"Enter (\S+)", "%m/%d/%Y", "%Y-%m-%d")),
    "enter-time": only(moment("Enter (.*) as", "%I:%M %p", "%H:%M")),
    "choose-list": only(between("Select (.*) from the list")),
    "click-option": only(between("Select (.*) and click")),
    "click-checkboxes": boxes,
    "click-checkboxes-large": boxes,
    "multi-layouts": film,
    "multi-orderings": film,
}


async def episode(browser, url, seed):
    sidebar = Sidebar(await browser.new_page())
    page = sidebar.page
    await page.goto(url)
    await sidebar.say(await page.evaluate(START, seed))
    await asyncio.wait_for(page.evaluate("ended"), 120)
    if await sidebar.card.count():
        await sidebar.button("Confirm").click()
        await expect(sidebar.log).to_contain_text(re.compile("Filled in|Failed"))
    is_unsubmitted = not await page.evaluate("WOB_DONE_GLOBAL")
    await page.locator("#area").get_by_text(re.compile(r"^(Submit|Search|Go!)$")).last.dispatch_event("click")
    reward = await page.evaluate("WOB_RAW_REWARD_GLOBAL")
    await page.close()
    return is_unsubmitted and reward == 1


async def main(options):
    def answer(request):
        [tool] = (each["function"] for each in request.tools)
        return call(tool["name"], ANSWERS[name](request.sentence, tool["parameters"]["properties"]))

    model = None if options.embedded else ScriptedModel(answer, repeat=True)
    async with brui.Setup({"pageTools": True}, [], model=model) as run, Servers() as servers, chromium() as browser:
        pages = StaticFiles(directory=options.folder / "miniwob" / "html")
        app = Starlette(routes=[Mount("/assistant", create_app(run, public="loopback")), Mount("/", pages)])
        base_url, total = (await servers.serve(app)).base_url, 0
        for name in ANSWERS:
            url = str(base_url.join(f"miniwob/{name}.html"))
            right = sum([await episode(browser, url, seed) for seed in range(options.seeds)])
            print(f"{name}: {right} of {options.seeds}")
            total += right
        requests = f", with {len(model.requests)} model requests" if model else ""
        print(f"{total} of {len(ANSWERS) * options.seeds} right{requests}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--embedded", action="store_true", help="ask the embedded model")
    parser.add_argument("--seeds", type=int, default=5)
    asyncio.run(main(parser.parse_args()))
