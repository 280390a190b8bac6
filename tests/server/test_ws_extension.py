import copy

import pytest

from brui.testing import call
from tests.syrinx.harness import CONFIG, Shop, said

TEA, PAY, SHOW = call("add", item="tea"), call("pay", amount=3), call("highlight", item="tea")


async def page(servers, *answers, tools=(), **config):
    shop = await Shop(*answers, **config).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", clientTools=list(tools))
    return shop, socket


def turns(socket):
    return list({message["turn"]["id"]: message["turn"] for message in socket.of("brui_turn")}.values())


def statuses(socket):
    return [(message["step"]["action"], message["step"]["status"]) for message in socket.of("brui_step")]


async def act(socket, kind, **fields):
    await socket.send(kind, **fields)
    return said(await socket.read_to("metrics"))


async def test_each_step_is_shown_once_in_each_state(servers):
    _, socket = await page(servers, [TEA, call("broken", item="x"), call("add", item="jam")])
    await socket.ask("Do it all")
    assert statuses(socket) == [
        *(("add", "pending"), ("broken", "pending"), ("add", "pending"), ("add", "running"), ("add", "done")),
        *(("broken", "running"), ("broken", "failed"), ("add", "skipped")),
    ]
    await socket.next("brui_turn")
    [turn] = turns(socket)
    assert (turn["kind"], turn["text"], turn["reply"]) == ("typed", "Do it all", said(socket.messages))
    labels = [segment["label"] for segment in turn["waterfall"]["segments"]]
    assert [label for label in labels if label != "Thinking"] == [step["label"] for step in turn["steps"][:2]]
    assert "hunter2" not in str(socket.messages)


async def test_mode_and_context_hold_until_they_are_changed(servers):
    shop, socket = await page(servers, "Fine.", repeat=True)
    await socket.send("brui_options", mode="Info", context={"cart": ["jam"]})
    await socket.send("brui_options", speak="never")
    await socket.ask("What is in it?")
    assert not shop.model.requests[-1].tools and '"jam"' in shop.model.requests[-1].messages[-1]["content"]
    await socket.send("brui_options", mode="Act", context=None)
    await socket.ask("And now?")
    assert shop.model.requests[-1].tools and "jam" not in str(shop.model.requests[-1].messages)
    await socket.send("ping")
    await socket.next("brui_pong")


@pytest.mark.parametrize(
    "fields", [f'"context": {"[" * depth}{"]" * depth}' for depth in (70, 5000)] + ['"mode": "info"', '"context": {']
)
async def test_no_turn_runs_on_the_options_before_those_that_were_refused(servers, fields):
    shop, socket = await page(servers, PAY, "Fine.")
    await socket.send("brui_options", context={"cart": ["jam"]})
    await socket.ask("Pay")
    await socket.connection.send(f'{{"type": "brui_options", {fields}}}')
    cause = (await socket.next("error"))["message"]
    for message in (
        {"kind": "text", "text": "yes"},
        {"kind": "brui_answer", "turnId": turns(socket)[0]["id"], "approve": True},
    ):
        await socket.send(**message)
        assert (await socket.next("error"))["message"].endswith(f"was refused. {cause}")
    assert shop.done == [] and len(turns(socket)) == 1
    await socket.send("brui_options", speak="never")
    assert said(await socket.ask("yes")) == "Paid 3."
    await socket.ask("And now?")
    assert "jam" not in shop.history[-1][1]


async def test_a_card_confirms_an_edit_and_refuses_one_that_does_not_fit(servers):
    shop, socket = await page(servers, PAY)
    await socket.ask("Pay")
    first = turns(socket)[-1]
    [step] = first["question"]["steps"]
    assert (step["label"], step["arguments"], first["asked"]) == ("Pay", {"amount": 3}, first["reply"])
    assert step.pop("schema") == {"properties": {"amount": {"type": "integer"}}, "required": ["amount"]}
    edit = lambda amount: [{"id": step["id"], "arguments": {"amount": amount}}]  # noqa: E731
    assert "do not fit" in await act(socket, "brui_answer", turnId=first["id"], approve=edit("all"))
    assert ["question" in turn for turn in turns(socket)] == [False, True]
    await socket.send("brui_answer", turnId=first["id"], approve=True)
    assert "no longer open" in (await socket.next("error"))["message"]
    assert await act(socket, "brui_answer", turnId=turns(socket)[-1]["id"], approve=edit(2)) == "Paid 2."
    assert shop.done == [2] and turns(socket)[0]["steps"][0] == step | {"arguments": {"amount": 2}, "status": "done"}


async def test_a_question_names_the_arguments_that_an_edit_may_add(servers):
    tools = copy.deepcopy(CONFIG["tools"])
    [wipe] = (tool["function"] for tool in tools if tool["function"]["name"] == "wipe")
    wipe["parameters"]["properties"] |= {"note": {"type": "string"}, "keep": {"type": "integer"}}
    shop = await Shop(call("wipe", item="all"), tools=tools).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", clientTools=["wipe", "restore"])
    await socket.ask("Wipe")
    assert turns(socket)[-1]["question"]["steps"][0]["optional"] == {"note": "", "keep": None}


@pytest.mark.parametrize(("approve", "done"), [(True, [3]), (False, []), ([], [])])
async def test_a_double_click_answers_once(servers, approve, done):
    shop, socket = await page(servers, PAY)
    await socket.ask("Pay")
    for each in (approve, True):
        await socket.send("brui_answer", turnId=turns(socket)[0]["id"], approve=each)
    await socket.read_to("metrics")
    await socket.barrier()
    assert shop.done == done and statuses(socket)[-1] == ("pay", "done" if done else "declined")


async def test_undo_reverses_a_turn_and_the_model_learns_of_it(servers):
    shop, socket = await page(servers, TEA, PAY, "Nothing.")
    await socket.ask("Add tea")
    await socket.ask("Pay")
    first = turns(socket)[0]
    assert first["undoable"]
    assert (await act(socket, "brui_undo", turnId=first["id"])).startswith("Not done: Pay. Undone: ")
    assert (shop.done, turns(socket)[0]["undoable"], statuses(socket)[-1]) == ([], False, ("add", "undone"))
    await socket.send("brui_undo", turnId=first["id"])
    assert "nothing to undo" in (await socket.next("error"))["message"]
    await socket.ask("What do I have?")
    assert "undone" in shop.history[2][1]


async def test_a_reload_gets_the_conversation_and_its_card(servers, store):
    shop, socket = await page(servers, TEA, PAY, store=store)
    await socket.ask("Add tea")
    await socket.ask("Pay")
    await socket.barrier()
    await socket.close()
    if store:
        shop = await Shop(store=store).serve(servers)
    again = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    shown = (await again.next("brui_conversation"))["turns"]
    assert [turn | {"waterfall": 0} for turn in shown] == [turn | {"waterfall": 0} for turn in turns(socket)]
    assert await act(again, "brui_answer", turnId=shown[-1]["id"], approve=True) == "Paid 3."


async def test_only_the_latest_turns_are_kept(servers):
    shop, socket = await page(servers, "Fine.", repeat=True)
    for number in range(105):
        await socket.ask(str(number))
    again = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    assert [turn["text"] for turn in (await again.next("brui_conversation"))["turns"]] == list(map(str, range(5, 105)))
    assert shop.history[0] == ("user", "80")


@pytest.mark.parametrize(
    ("answer", "status", "reply"),
    [
        ({"outcome": "done", "result": "row 2"}, "done", "Showing row 2."),
        ({"outcome": "done", "result": {"error": "No such row."}}, "failed", "No such row."),
        ({"outcome": "failed"}, "failed", "Failed: "),
        ({"outcome": "unknown"}, "unknown", "not known"),
        (None, "unknown", "not known"),
    ],
)
async def test_a_client_action_has_the_outcome_that_its_socket_gives(servers, answer, status, reply):
    shop, socket = await page(servers, SHOW, tools=["highlight"])
    await socket.send("text", text="Show tea")
    asked = await socket.next("brui_tool_call")
    assert (asked["name"], asked["arguments"]) == ("highlight", {"item": "tea"})
    stranger = await shop.connect(brui=1)
    await stranger.send("brui_tool_result", callId=asked["callId"], outcome="done", result="forged")
    await stranger.next("error")
    if answer:
        await socket.send("brui_tool_result", callId=asked["callId"], **answer)
    assert reply in said(await socket.read_to("metrics")) and statuses(socket)[-1] == ("highlight", status)


@pytest.mark.parametrize("query", [{}, {"brui": 1}])
async def test_without_a_handler_nothing_of_the_round_runs(servers, query):
    shop = await Shop([TEA, SHOW]).serve(servers)
    socket = await shop.connect(**query)
    assert "Nothing was done" in said(await socket.ask("Add and show"))
    assert shop.done == socket.of("brui_tool_call") == []


async def test_a_reconnect_never_runs_a_client_action_twice(servers):
    shop, socket = await page(servers, SHOW, tools=["highlight"])
    await socket.send("text", text="Show tea")
    asked = await socket.next("brui_tool_call")
    again = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    await again.send("brui_options", clientTools=["highlight"])
    await again.send("brui_tool_result", callId=asked["callId"], outcome="done", result="late")
    await again.next("error")
    result = await shop.run.resume(turns(socket)[0]["id"], False)
    assert result.actions[0].status == "unknown" and not again.of("brui_tool_call")


async def test_a_confirmed_client_action_goes_to_the_socket_that_approved(servers):
    shop, socket = await page(servers, call("wipe", item="all"), tools=["wipe", "restore"])
    await socket.ask("Wipe")
    again = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    await again.send("brui_options", clientTools=["wipe", "restore"])
    await again.send("text", text="yes")
    await again.send(
        "brui_tool_result", callId=(await again.next("brui_tool_call"))["callId"], outcome="done", result=7
    )
    assert said(await again.read_to("metrics")) == "Wiped." and not socket.of("brui_tool_call")
    await again.send("brui_undo", turnId=turns(socket)[0]["id"])
    undo = await again.next("brui_tool_call")
    assert (undo["name"], undo["arguments"], undo["result"]) == ("restore", {"item": "all"}, 7)
