"""A socket's turns show what the journal knows now."""

from brui.syrinx import TextDelta, from_brui
from brui.testing import ManualClock, call
from brui_server import create_app
from tests.server.servers import KEY
from tests.support import skip_wait, until
from tests.syrinx.harness import CONFIG, Shop, open_socket, said

TEA, PAY = call("add", item="tea"), call("pay", amount=3)


def latest_turns(socket):
    return list({message["turn"]["id"]: message["turn"] for message in socket.of("brui_turn")}.values())


async def reloaded(shop, socket):
    again = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    return (await again.next("brui_conversation"))["turns"]


async def test_an_action_that_ends_after_its_time_out_shows_as_done_and_can_be_undone(servers, store):
    actions = [
        action | {"undo": "remove", "timeoutMs": 1000} if action["name"] == "slow" else action
        for action in CONFIG["actions"]
    ]
    shop = Shop(call("slow", item="a seat"), actions=actions, store=store, clock=(clock := ManualClock()))
    socket = await (await shop.serve(servers)).connect(brui=1)
    await socket.send("text", text="Book")
    turn_id = (await socket.next("tool_call_started"))["turnId"]
    await skip_wait(clock, 1)
    assert "not known" in said(await socket.read_to("metrics"))
    shop.release.set()

    async def is_recorded():
        return (await shop.run.get(turn_id)).actions[0].undoable

    await until(is_recorded)
    await socket.send("brui_undo", turnId=turn_id)
    assert said(await socket.read_to("metrics")) == "Undone: slow (item: a seat)."
    assert [each["step"]["status"] for each in socket.of("brui_step")][-3:] == ["unknown", "done", "undone"]


async def test_the_applications_own_undo_shows_at_the_next_turn_and_at_a_reload(servers, store):
    shop = await Shop(TEA, TEA, "Fine.", store=store).serve(servers)
    socket = await shop.connect(brui=1)
    first, second = [(await socket.ask("Add tea"))[-1]["turnId"] for _ in range(2)]
    await shop.run.undo(first)
    await socket.ask("So?")
    assert [turn["undoable"] for turn in latest_turns(socket)] == [False, True, False]
    assert shop.history[2] == ("tool", "It ran, but was then undone.")
    await shop.run.undo(second)
    assert [turn["steps"][0]["status"] for turn in (await reloaded(shop, socket))[:2]] == ["undone", "undone"]


async def test_a_question_that_the_application_has_answered_is_no_longer_shown(servers, store):
    shop = await Shop(PAY, store=store).serve(servers)
    socket = await shop.connect(brui=1)
    await shop.run.resume((await socket.ask("Pay"))[-1]["turnId"], True)
    [turn] = await reloaded(shop, socket)
    assert ("question" in turn, turn["steps"][0]["status"], shop.done) == (False, "done", [3])


async def test_a_reasoner_that_wraps_the_runtime_keeps_its_cards_undo_and_history(servers):
    shop = Shop(TEA, PAY, "Fine.")

    class Polite:
        async def stream(self, turn):
            yield TextDelta("Well. ")
            async for part in from_brui(shop.run).stream(turn):
                yield part

    http = await servers.serve(create_app(reasoner=Polite(), api_key=KEY))
    socket = await open_socket(servers, f"ws://127.0.0.1:{http.base_url.port}/ws", brui=1)
    await socket.ask("Add tea")
    await socket.ask("Pay")
    added, asked = latest_turns(socket)
    assert [step["label"] for step in asked["question"]["steps"]] == ["Pay"]
    assert said(await socket.ask("yes")) == "Well. Paid 3."
    await socket.send("brui_undo", turnId=added["id"])
    await socket.read_to("metrics")
    await socket.ask("Thanks")
    assert [[step["status"] for step in turn["steps"]] for turn in latest_turns(socket)] == [
        ["undone"],
        ["done"],
        [],
        [],
        [],
    ]
    assert shop.done == [3] and [text for role, text in shop.history if role == "user"] == ["Add tea", "Pay", "Thanks"]
