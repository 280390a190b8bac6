"""What differs between users, on a socket: their metadata, tools, deps, progress and choices."""

import sqlite3
from contextlib import closing

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.syrinx.harness import SPEECH, Shop, engines, said  # noqa: F401

ANN = {"x-user": "ann"}
TEA = call("add", item="tea")
MARK = {"name": "mark", "parameters": {"type": "object"}, "message": "Marked."}


async def serve(servers, shop, **options):
    await shop.serve(servers, api_key="", authenticate=lambda request: request.headers["x-user"], **options)
    return await shop.connect(ANN, brui=1)


def of_functions(functions, *answers, **config):
    shop = Shop()
    shop.model = ScriptedModel(*answers)
    shop.run = brui.Setup(config, functions, model=shop.model)
    return shop


def last_turn(socket, turn_id):
    return [each["turn"] for each in socket.of("brui_turn") if each["turn"]["id"] == turn_id][-1]


async def test_the_applications_metadata_is_asked_for_at_each_turn_and_wins(servers):
    shop, profile, done = Shop(TEA, repeat=True), {"instructions": "She is a guest."}, []
    events = {"on_action_complete": lambda action, result: done.append(action.action)}
    socket = await serve(servers, shop, metadata=lambda subject: profile, events=events)
    await socket.send("brui_options", locale="fr", timeZone="Europe/Paris")
    await socket.ask("Tea")
    profile |= {"instructions": "She is a member.", "locale": "de"}
    await socket.ask("Tea")
    assert [(each.locale, each.time_zone) for each in shop.contexts] == [("fr", "Europe/Paris"), ("de", "Europe/Paris")]
    assert [each.messages[0]["content"].split()[-1] for each in shop.model.requests] == ["guest.", "member."]
    assert done == ["add", "add"]
    assert (await shop.connect(ANN, brui=1)).ready["locale"] == "de"


async def test_a_browsers_unknown_locale_or_time_zone_is_ignored(servers):
    socket = await serve(servers, shop := Shop(TEA))
    await socket.send("brui_options", locale="C", timeZone="Etc/Unknown")
    assert said(await socket.ask("Tea")) == "Added tea."
    assert (shop.contexts[0].locale, shop.contexts[0].time_zone) == (None, None)


@pytest.mark.parametrize("accepted", [False, True])
async def test_a_clients_tools_need_page_tools_and_a_wrong_one_is_left_out(servers, accepted):
    socket = await serve(servers, shop := Shop("Hello.", pageTools=accepted))
    await socket.send("brui_options", tools=[{"name": "pay", "readOnly": True}, MARK, {"name": "a b"}, 7])
    assert said(await socket.ask("Hello")) == "Hello."
    offered = [tool["function"]["name"] for tool in shop.model.requests[0].tools]
    assert (socket.ready["pageTools"], offered[6:]) == (accepted, ["mark"] if accepted else [])
    assert ("has declared" if accepted else "pageTools") in socket.of("brui_warning")[0]["message"]


async def test_a_clients_tool_asks_first_and_runs_in_the_client(servers):
    socket = await serve(servers, Shop(call("mark", row=2), pageTools=True))
    await socket.send("brui_options", tools=[MARK], clientTools=["mark"])
    assert said(await socket.ask("Mark it")) == "Shall I go ahead with this: mark (row: 2)?"
    await socket.send("text", text="yes")
    made = await socket.next("brui_tool_call")
    await socket.send("brui_tool_result", callId=made["callId"], outcome="done")
    assert (made["arguments"], said(await socket.read_to("metrics"))) == ({"row": 2}, "Marked.")


@brui.action(message="Sent to {to}.")
def send(to: str, context: brui.Context):
    if to == "Anna":
        raise brui.Ask("Which Anna?", ["Berg", "Lund"])
    context.progress(1, 2, "letters")


@pytest.mark.usefixtures("engines")
async def test_choices_and_progress_reach_the_client(servers, request):
    shop = of_functions([send], call("send", to="Anna"), call("send", to="Lund"), **SPEECH)
    socket = await serve(servers, shop)
    await socket.send("brui_options", speak="always")
    asked = (await socket.ask("Send it to Anna"))[-1]["turnId"]
    assert (last_turn(socket, asked)["options"], socket.of("tool_call_failed")) == (["Berg", "Lund"], [])
    assert " ".join(request.getfixturevalue("engines").voice.sentences) == "Which Anna? Berg, Lund?"
    sent = (await socket.ask("Lund"))[-1]["turnId"]
    assert "options" not in last_turn(socket, asked)
    step = last_turn(socket, sent)["steps"][0]
    assert socket.of("brui_progress") == [
        {"type": "brui_progress", "turnId": sent, "stepId": step["id"], "done": 1, "total": 2, "text": "letters"}
    ]


async def test_undo_is_withdrawn_once_it_no_longer_applies(servers):
    cart = []

    @brui.action(message="Added.", undo=lambda item: cart.remove(item), undo_while=lambda item: item in cart)
    def add(item: str):
        cart.append(item)

    @brui.action(message="Ordered.")
    def order():
        cart.clear()

    socket = await serve(servers, shop := of_functions([add, order], TEA, call("order"), TEA))
    added = (await socket.ask("Tea"))[-1]["turnId"]
    assert last_turn(socket, added)["undoable"]
    await socket.ask("Order")
    assert not last_turn(socket, added)["undoable"]
    await socket.ask("Tea")
    cart.clear()  # by the page's own button
    again = await shop.connect(ANN, brui=1, sessionId=socket.ready["sessionId"])
    assert not (await again.next("brui_turn"))["turn"]["undoable"]


async def test_a_plain_deps_that_yields_surrounds_each_action_in_its_thread(servers, tmp_path):
    def connection(subject):
        with closing(sqlite3.connect(tmp_path / "notes.db")) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS notes (text)")
            yield database

    @brui.action(message="Noted.", when=lambda context: context.deps.execute("SELECT 1").fetchone())
    def note(text: str, context: brui.Context):
        context.deps.execute("INSERT INTO notes VALUES (?)", [text])
        if text == "bad":
            raise brui.ActionError("Too rude.")

    socket = await serve(
        servers, of_functions([note], [call("note", text="a"), call("note", text="bad")]), deps=connection
    )
    assert said(await socket.ask("Note both")) == "Noted. Failed: note (text: bad). Too rude."
    with closing(sqlite3.connect(tmp_path / "notes.db")) as database:
        assert database.execute("SELECT text FROM notes").fetchall() == [("a",)]


@pytest.mark.parametrize("fault", ["commit", "swallowed"])
async def test_an_async_deps_cannot_make_a_failure_look_done(servers, fault):
    async def session(subject):
        try:
            yield subject
        except RuntimeError:
            return
        raise RuntimeError("the commit failed")

    socket = await serve(servers, Shop(TEA if fault == "commit" else call("broken", item="tea")), deps=session)
    assert said(await socket.ask("Tea")).startswith("Failed: ")


@pytest.mark.parametrize("is_stored", [False, True])
async def test_a_forgotten_users_words_do_not_come_back_from_an_open_socket(servers, tmp_path, is_stored):
    config = {"store": f"sqlite:///{tmp_path}/runs.db"} if is_stored else {}
    socket = await serve(servers, shop := Shop(call("add", item="heliotrope"), call("pay", amount=3), "Hm?", **config))
    await socket.ask("Add heliotrope")
    await socket.ask("Pay for the heliotrope")
    await shop.run.forget("ann")
    assert said(await socket.ask("yes")) == "Hm?"
    assert (shop.history, shop.done) == ([("user", "yes")], ["heliotrope"])
    again = await shop.connect(ANN, brui=1, sessionId=socket.ready["sessionId"])
    for shown in (socket.of("brui_conversation")[-1], await again.next("brui_conversation")):
        assert [turn["text"] for turn in shown["turns"]] == ["yes"]
    assert not any(b"heliotrope" in file.read_bytes() for file in tmp_path.iterdir())
