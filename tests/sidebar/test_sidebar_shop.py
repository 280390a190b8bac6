"""examples/shop, started by its command, with a scripted model behind HTTP in place of the embedded one."""

import asyncio
import json
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.chat_server import ChatServer, calls
from tests.speech.sounds import join, require_whisper, say, words, write

pytestmark = pytest.mark.asyncio(loop_scope="module")

SHOP = Path(__file__).parents[2] / "examples" / "shop"
LEMONS = calls(("add_to_cart", {"product": "lemons", "quantity": 3}))


@asynccontextmanager
async def shop(folder, *answers):
    model = ChatServer()
    model.answers += answers
    await model.start()
    copy = shutil.copytree(SHOP, folder / "shop")
    with (copy / "brui.yaml").open("a") as config:
        config.write(f"inference: {json.dumps(model.inference)}\n")
    process = await asyncio.create_subprocess_exec(sys.executable, copy, "--port", "0", stderr=asyncio.subprocess.PIPE)
    try:
        printed = await process.stderr.readuntil(b"CTRL+C")
        yield re.search(r"http://127\S+", printed.decode())[0], model
    finally:
        process.kill()
        await process.communicate()
        await model.stop()


async def test_typed_sentences_change_the_shop(stage, tmp_path):
    tea = calls(("add_to_cart", {"product": "tea"}))
    answers = LEMONS, tea, calls(("show_aisle", {"aisle": "bakery"})), calls(("check_out", {}))
    async with shop(tmp_path, *answers) as (url, _):
        sidebar = await stage.tab(url)
        cart = sidebar.page.get_by_role("region", name="Cart")
        await sidebar.say("Add three lemons")
        await expect(cart).to_contain_text("3 × lemons")
        await sidebar.say("Add tea")
        await sidebar.shows("Added 1 tea.")
        await expect(cart).to_contain_text("Total €4.50")
        await sidebar.turns.last.get_by_role("button", name="Undo").click()
        await expect(cart).to_contain_text("Total €1.50")
        await sidebar.say("Show me the bakery")
        await expect(sidebar.page.locator("#products b")).to_have_text(["bread", "bagels", "cookies"])
        await sidebar.say("Check out")
        await expect(sidebar.card).to_contain_text("3 lemons: 1.50 euros.")
        assert await sidebar.accessibility_findings() == []
        await sidebar.button("Confirm").click()
        await expect(cart).to_contain_text("Order 1 placed")
        await sidebar.page.close()


@pytest.mark.model
async def test_a_spoken_sentence_changes_the_shop(stage, tmp_path, microphone):
    require_whisper()
    write(microphone, join(1, say("Please add three lemons to my cart."), 1))
    async with shop(tmp_path, *[LEMONS] * 3) as (url, model):
        sidebar = await stage.tab(url, permissions=["microphone"])
        await sidebar.button("Microphone").click()
        await expect(sidebar.page.get_by_role("region", name="Cart")).to_contain_text("3 × lemons", timeout=80_000)
        await sidebar.agent_is("Speaking")
        assert re.search("(three|3) lemons", words(model.bodies[-1]["messages"][-1]["content"]))
        await sidebar.page.close()
