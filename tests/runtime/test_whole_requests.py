"""No part of a request is dropped in silence."""

from types import SimpleNamespace

import pytest

import brui
from brui.testing import ScriptedModel, call
from tests.runtime.shop import statuses

TEA, JAM = call("add", item="tea"), call("add", item="jam")
BOARD, CARD = call("create_board", name="Zeus"), call("create_card", board_id=7, title="Kickoff")


def boards(*answers, returns=None):
    @brui.action(message="Board made.")
    def create_board(name: str):
        """Create a board."""
        return returns

    @brui.action(message="Card made.")
    def create_card(board_id: int, title: str):
        """Create a card on a board."""

    @brui.action(message="Moved.")
    def move_from_inbox(title: str):
        """Move a card."""

    model = ScriptedModel(*answers, one_call_at_a_time=True)
    return brui.Setup({}, [create_board, create_card, move_from_inbox], model=model), model


@pytest.mark.parametrize(
    ("sentence", "returns"),
    [
        ("Create a board Zeus with a card Kickoff", None),
        ("Lege die Tafel Zeus mit der Karte Kickoff an", {"id": 7}),
        ("Luo taulu Zeus jossa kortti Kickoff", {"board": {"boardId": 7}}),
        ("创建看板Zeus，里面放卡片Kickoff", 7),
    ],
)
async def test_a_second_call_is_asked_for_without_a_conjunction(sentence, returns):
    run, _ = boards([BOARD, CARD], "OK", returns=returns)
    assert (await run(sentence)).content == "Board made. Card made."


@pytest.mark.parametrize(
    ("sentence", "returns"),
    [
        ("Create a board Zeus, please", {"id": 7}),
        ("Could you quickly make me a new board called Zeus from scratch", None),
        ("Could you make a board called Zeus", {"name": "Zeus", "colour": "blue"}),
    ],
)
async def test_a_plain_command_takes_one_request(sentence, returns):
    run, model = boards(BOARD, returns=returns)
    assert ((await run(sentence)).success, len(model.requests)) == (True, 1)


async def test_a_lost_check_for_more_is_no_success():
    run, _ = boards(BOARD, brui.ModelError("down"))
    result = await run("Create a board Zeus with a card Kickoff")
    assert (result.status, result.content) == ("failed", "Board made. I could not get an answer from the model.")


@pytest.mark.parametrize("sentence", ["Add tea and then milk", "Lisää tea sekä maito"])
async def test_a_lost_request_fails_a_sentence_that_may_ask_for_more(shop, sentence):
    result = await shop.setup(TEA, brui.ModelError("down"), actions={"add": {"message": None}})(sentence)
    assert (result.status, statuses(result)) == ("failed", [("add", "done")])


async def test_the_last_round_does_not_hide_a_part_that_is_left(shop):
    model = ScriptedModel([TEA, JAM], one_call_at_a_time=True)
    result = await shop.setup(model=model, maxRounds=1)("Add tea and jam")
    assert (result.status, result.content) == ("failed", "Added tea. I stopped after too many steps.")


@pytest.mark.parametrize("approve", [True, False])
async def test_a_repeat_that_the_model_insists_on_goes_to_the_user(shop, approve):
    run = shop.setup(model=ScriptedModel([TEA, TEA, TEA], one_call_at_a_time=True))
    asked = await run("Add a tea and another")
    assert "already done" in shop.model.requests[2].messages[-1]["content"]
    assert asked.content == (
        "Added tea. This repeats something that was already done. Shall I go ahead with this: add (item: tea)?"
    )
    assert (await run.resume(asked.run_id, approve)).success is approve
    assert shop.ran == ["add"] * (1 + approve)


@pytest.mark.parametrize("script", [[TEA, JAM, TEA], [TEA, [JAM, TEA]]])
async def test_a_repeat_after_another_change_goes_to_the_user(shop, script):
    asked = await shop.setup(*script, actions={"add": {"message": None, "confirm": False}})("Tea, jam, tea")
    assert (asked.status, shop.effects.count(("add", {"item": "tea"}))) == ("suspended", 1)


async def test_the_model_is_told_of_a_repeat_beside_a_new_call(shop):
    run = shop.setup([TEA, call("find", item="jam")], [TEA, JAM], "Both are in.")
    assert (await run("Tea and jam")).content == "Both are in."
    assert "already done" in shop.model.requests[2].messages[-2]["content"]


@pytest.mark.parametrize(
    ("script", "status", "content"),
    [
        ([call("find", item="te"), JAM], "done", "Added jam."),
        ([call("order", item="tea", amount=3), JAM], "done", "Added jam."),
        ([call("find", item="te"), "Did you mean tea?"], "done", "Did you mean tea?"),
        ([call("find", item="te"), "Found."], "failed", "Found. Failed: find (item: te)."),
    ],
)
async def test_a_retrys_hint_is_for_the_model_alone(shop, store, script, status, content):
    shop.behaviour = dict.fromkeys(["find", "reserve"], brui.Retry("Call add instead"))
    result = await shop.setup(*script, store=store)("Go")
    assert (result.status, result.content, result.actions[0].reason) == (status, content, None)
    assert "Call add instead" in shop.model.requests[1].messages[-1]["content"]


async def test_a_look_up_does_not_make_up_for_a_change_that_raised_retry(shop):
    shop.behaviour["add"] = brui.Retry("Look it up first")
    assert (await shop.setup(TEA, call("find", item="tea"), "Added.")("Add tea")).status == "failed"


@pytest.mark.parametrize("returned", [{"isError": True, "content": []}, SimpleNamespace(success=False)])
async def test_a_failure_in_the_shape_of_mcp_or_of_a_namespace_is_no_success(returned):
    @brui.action(message="Booked.")
    def book():
        return returned

    result = await brui.Setup({}, [book], model=ScriptedModel(call("book")))("Book")
    assert (result.status, "Booked." in result.content) == ("failed", False)


def flight(*answers, hint="1A is taken, but 2B is free"):
    @brui.action(message="Seated.")
    def choose_seat(seat: str):
        raise brui.Retry(hint)

    @brui.action(message="Meal ordered.")
    def order_meal(meal: str):
        pass

    return brui.Setup({}, [choose_seat, order_meal], model=ScriptedModel(call("choose_seat", seat="1A"), *answers))


@pytest.mark.parametrize("sentence", ["Seat 1A and a fish meal", "Seat 1A with fish", "Sitz 1A und Fischmenü"])
async def test_another_part_of_the_sentence_is_no_way_round_a_retry(sentence):
    result = await flight(call("order_meal", meal="fish"))(sentence)
    assert (result.status, result.content) == ("failed", "Meal ordered. Failed: choose_seat (seat: 1A).")


async def test_the_tool_that_a_retry_names_is_the_way_round_it():
    result = await flight(call("order_meal", meal="fish"), hint="Call order_meal")("Seat 1A with fish")
    assert (result.status, result.content) == ("done", "Meal ordered.")


@pytest.mark.parametrize(
    ("answer", "added"),
    [
        ("Which other seat would you like?", ""),
        ("That one is gone. Would you like 2B?", ""),
        ("You are in 1A. Anything else?", " Not done: choose_seat (seat: 1A)."),
    ],
)
async def test_a_question_after_a_retry_cannot_pass_for_success(answer, added):
    assert (await flight(answer)("Seat 1A")).content == answer + added


def trips(*calls, returns):
    @brui.action(message="Opened.")
    def open_trip(name: str):
        return returns

    @brui.action(message="{person} is in.")
    def invite(trip_key: str | int, person: str):
        pass

    invitations = [call("invite", trip_key=7, person=person) for person in calls]
    model = ScriptedModel([call("open_trip", name="Rome"), *invitations], one_call_at_a_time=True)
    return brui.Setup({}, [open_trip, invite], model=model)


@pytest.mark.parametrize("returns", [{"uuid": "9f1c-22"}, {"ref": "T-7"}, {"trip": 7}])
async def test_an_id_under_any_key_is_a_sign_of_a_second_call(returns):
    assert (await trips("Bob", returns=returns)("Open a trip Rome with Bob")).content == "Opened. Bob is in."


@pytest.mark.parametrize(
    ("people", "said"), [(["Bob", "Cyd"], "Bob and Cyd"), (["Bob", "Cyd", "Dee"], "Bob, Cyd and Dee")]
)
async def test_a_part_that_takes_two_calls_does_not_hide_the_next(people, said):
    result = await trips(*people, returns={"id": 7})(f"Open a trip Rome with {said}")
    assert (result.status, [each.arguments.get("person") for each in result.actions[1:]]) == ("done", people)
