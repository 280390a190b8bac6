"""`release_0_2_0.sql` is the dump of a SQLite store that version 0.2.0 wrote. It is never regenerated."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

import brui
from tests.server.conftest import servers
from tests.syrinx.harness import CONFIG, Shop, said

__all__ = ["servers"]

ADA = {"subject": "ada"}
SESSION = "session-b50f87ba-5c2b-474e-af7f-4aef814328aa"
FOLLOWING_UP = [action | {"followUp": action["name"] == "pay"} for action in CONFIG["actions"]]


@pytest.fixture
def old_store(tmp_path):
    """As if it had been written just now."""
    with closing(sqlite3.connect(tmp_path / "runs.db")) as database:
        database.executescript(Path(__file__).with_name("release_0_2_0.sql").read_text())
        database.execute(
            "UPDATE brui_logs SET held_until = held_until - written_at + ?1, written_at = ?1", [time.time()]
        )
        database.commit()
    return f"sqlite:///{tmp_path}/runs.db"


async def test_its_runs_are_read_undone_and_resumed(old_store):
    shop = Shop("Seven it is.", store=old_store, actions=FOLLOWING_UP)
    shop.done.append("jam")
    async with shop.run as run:
        assert len(await run.journal.latest(20)) == 8
        assert (await run("Hi", ADA | {"run_id": "greeting"})).content == "Hello."
        assert (await run.undo("jam", ADA)).content == "Undone: add (item: jam)."
        asked = await run.get("seven", ADA)
        assert asked.content == "Shall I go ahead with this: Pay (amount: 7)?"
        assert (await run.resume("seven", True, ADA, question_id=asked.question_id)).content == "Seven it is."
    assert shop.done == [7]
    assert shop.history[:3] == [("user", "Hi"), ("assistant", "Hello."), ("user", "Add jam")]
    assert '{"page":"cart"}' in shop.history[-3][1]


async def test_its_conversation_shows_every_turn_and_goes_on(servers, old_store):
    shop = await Shop("Bye.", store=old_store).serve(servers)
    shop.done.append("tea")
    socket = await shop.connect(brui=1, sessionId=SESSION)
    tea, gin, undo, booked, _, asked = (await socket.next("brui_conversation"))["turns"]
    assert [(turn["steps"][0]["status"], turn["undoable"]) for turn in (tea, gin, booked)] == [
        *(("done", True), ("undone", False), ("done", False))
    ]
    assert (undo["reply"], booked["status"]) == ("Undone: add (item: gin).", "interrupted")
    assert tea["waterfall"]["segments"] and asked["question"]["steps"][0]["arguments"] == {"amount": 3}
    assert said(await socket.ask("yes")) == "Paid 3."
    await socket.send("brui_undo", turnId=tea["id"])
    await socket.read_to("metrics")
    await socket.ask("Thanks")
    assert shop.done == [3]
    assert [text for _, text in shop.history if text] == [
        *("Add tea", "It ran, but was then undone.", "Added tea. Undone: add (item: tea)."),
        *("Add gin", "It ran, but was then undone.", "Added gin. Undone: add (item: gin)."),
        *("Book", "ticket 7", "One moment."),
        *("Did it work?", "It is booked.", "Pay", "Done.", "Paid 3.", "Thanks"),
    ]


async def test_its_conversation_learns_what_the_application_does_to_a_run(old_store):
    shop = Shop("None.", store=old_store)
    shop.done.append("tea")
    async with shop.run as run:
        [tea] = (record for record in await run.journal.latest(20) if record.request.text == "Add tea")
        await run.undo(tea.key.id)
        await brui.Conversation(run, SESSION).say("How much tea?")
    assert shop.history[2] == ("tool", "It ran, but was then undone.")
