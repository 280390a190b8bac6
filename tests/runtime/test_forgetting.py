"""`run.forget`, beside conversations that are still open in other processes."""

import asyncio

import brui
from brui.testing import call
from tests.support import until


async def everything_in(run):
    logs = [log for kind in ("run", "conversation") for log in await run.journal.store.latest(kind, 100)]
    return b"".join(entry for log in logs for entry in log.entries).decode()


async def test_an_open_conversation_neither_tells_nor_saves_what_was_forgotten(shop, store):
    operator = shop.setup(store=store)
    run = shop.setup("A.", "B.", "C.", "D.", store=store)
    eraser = operator if store else run
    ada, bob = brui.Conversation(run, "chat", "ada"), brui.Conversation(run, "chat", "bob")
    await ada.say("My secret")
    await bob.say("My hobby")
    await eraser.forget("ada")
    await brui.Conversation(run, "chat", "ada").say("Anew")  # the log is as long again as the open object knows it
    await ada.say("Hello")
    told = str(shop.model.requests[-1].messages)
    assert ("secret" in told, "Anew" in told) == (False, True)
    stored = await everything_in(run)
    assert ("secret" in stored, "hobby" in stored) == (False, True)


async def test_a_turn_under_way_starts_nothing_more_and_leaves_nothing(shop, shared_store):
    release, operator = shop.hold("add"), shop.setup(store=shared_store)
    run = shop.setup([call("add", item="secret"), call("add", item="tea")], "Hello.", store=shared_store)
    conversation = brui.Conversation(run, "chat", "ada")
    turn = asyncio.create_task(conversation.say("Add my secret, and tea"))
    await until(lambda: shop.ran)
    await operator.forget("ada")
    release.set()
    await turn
    assert (shop.ran, await everything_in(run)) == (["add"], "")
    await conversation.say("Hello")
    assert "secret" not in str(shop.model.requests[-1].messages) + await everything_in(run)
