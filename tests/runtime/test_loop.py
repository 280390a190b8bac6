import asyncio
import contextvars
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import brui
from brui.testing import ScriptedModel, Thinking, call
from tests.chat_server import calls, says
from tests.runtime.shop import Shop, statuses
from tests.support import let_others_run, until

ORDER = call("order", item="tea", amount=3)


async def test_a_command_takes_one_request(shop):
    result = await shop.setup(call("add", item="tea"))("Add tea")
    assert (result.success, result.content, result.error) == (True, "Added tea.", None)
    assert shop.effects == [("add", {"item": "tea"})]
    assert len(shop.model.requests) == 1
    assert [message["role"] for message in result.messages] == ["user", "assistant", "tool", "assistant"]


async def test_each_action_gets_only_its_arguments(shop):
    result = await shop.setup(ORDER)("Order tea")
    assert shop.effects == [("reserve", {"item": "tea"}), ("pay", {"item": "tea", "amount": 3}), ("mail", {})]
    assert result.content == "Paid 3."


async def test_a_look_up_leads_to_an_action(shop):
    shop.behaviour["find"] = {"sku": "T1"}
    result = await shop.setup(call("find", item="tea"), call("add", item="T1"))("Add some tea")
    assert shop.model.requests[1].messages[-1]["content"] == '{"sku":"T1"}'
    assert result.content == "Added T1."


@pytest.mark.parametrize("fields", [{"followUp": True}, {"message": "Added {count}."}, {"message": "{result.id}"}])
async def test_the_model_answers_where_the_message_cannot(shop, fields):
    result = await shop.setup(call("add", item="tea"), "It is in.", actions={"add": fields})("Add tea")
    assert (result.success, result.content) == (True, "It is in.")


async def test_callbacks_come_in_order_and_pieces_add_up(shop):
    seen, pieces = [], []

    async def completed(event, result):
        seen.append(("complete", event.action, result))

    shop.behaviour["add"] = 7
    events = {
        "onThinking": lambda text: seen.append(("thinking", text)),
        "onContentStream": pieces.append,
        "onToolCallsKnown": lambda actions: seen.append(("known", actions[0].arguments)),
        "on_action_pending": lambda event: seen.append(("pending", event.action)),
        "on_action_start": lambda event: seen.append(("start", len(shop.effects))),
        "on_action_complete": completed,
    }
    result = await shop.setup([Thinking("Hm."), "\n On it. \n", call("add", item="tea")])("Add tea", None, events)
    assert seen == [
        ("thinking", "Hm."),
        ("known", {"item": "tea"}),
        ("pending", "add"),
        ("start", 0),
        ("complete", "add", 7),
    ]
    assert "".join(pieces) == result.content == "On it. Added tea."
    assert result.messages[-1] == {"role": "assistant", "content": "Added tea."}


async def test_a_callback_changes_no_outcome(shop, caplog):
    def meddle(event, *_):
        event.arguments["item"] = "gin"
        raise RuntimeError("bad callback")

    events = dict.fromkeys(["on_action_pending", "on_action_start", "on_action_complete"], meddle)
    result = await shop.setup(call("add", item="tea"))("Add tea", events=events)
    assert result.success
    assert shop.effects == [("add", {"item": "tea"})]
    assert "bad callback" in caplog.text


@pytest.mark.parametrize(
    "failure", [{"success": False}, {"error": "Declined"}, brui.ActionError("Declined"), KeyError("x"), SystemExit(1)]
)
async def test_a_failure_undoes_its_call_and_skips_the_rest(shop, failure):
    shop.behaviour["pay"] = failure
    errors = []
    run = shop.setup([call("add", item="jam"), ORDER, call("add", item="gin")])
    result = await run("Do it", events={"on_action_error": lambda event, _: errors.append(event.action)})
    assert shop.ran == ["add", "reserve", "pay", "release"]
    assert [status for _, status in statuses(result)] == ["done", "undone", "failed", "skipped", "skipped"]
    assert (result.status, errors) == ("failed", ["pay"])
    assert result.content.startswith("Added jam. Undone: reserve (item: tea). Failed: Pay by card")
    assert result.content.endswith("Not done: mail. Not done: add (item: gin).")


@pytest.mark.parametrize("value", [{"error": None}, {"success": True, "error": "a warning"}, 0, "error"])
async def test_other_results_succeed(shop, value):
    shop.behaviour["add"] = value
    assert (await shop.setup(call("add", item="tea"))("Add tea")).success


async def test_an_unexpected_error_reaches_only_the_application(shop):
    shop.behaviour["add"] = RuntimeError("password=hunter2")
    result = await shop.setup(call("add", item="tea"))("Add tea")
    assert "hunter2" in result.error
    assert "hunter2" not in f"{result.content}{result.messages}{result.actions[0].reason}"


async def test_a_message_is_not_said_for_a_call_that_failed_later(shop):
    shop.behaviour |= {"mail": brui.ActionError("No address"), "refund": brui.ActionError("Too late")}
    result = await shop.setup(ORDER)("Order tea")
    assert shop.ran == ["reserve", "pay", "mail", "refund", "release"]
    assert "Paid" not in result.content
    assert "Could not be undone, so it still stands: Pay by card (item: tea, amount: 3). Too late." in result.content


@pytest.mark.parametrize(
    "wrong", [call("add", item=5), call("add"), call("ad", item="x"), call("add", item="x", count=0)]
)
async def test_one_wrong_call_holds_back_the_round(shop, wrong):
    good = call("add", item="jam")
    result = await shop.setup([good, wrong], [good, call("add", item="tea")])("Add both")
    assert shop.effects == [("add", {"item": "jam"}), ("add", {"item": "tea"})]
    assert (result.success, result.content) == (True, "Added jam. Added tea.")
    assert all(message["content"].startswith("Not run") for message in shop.model.requests[1].messages[-2:])


async def test_a_held_call_that_the_model_forgets_is_reported(shop):
    result = await shop.setup([ORDER, call("add", item=5)], call("add", item="tea"))("Do both")
    assert (result.success, result.content) == (False, "Added tea. Not done: order (item: tea, amount: 3).")


async def test_corrections_end_after_two(shop):
    result = await shop.setup(model=ScriptedModel(call("add", item=5), repeat=True))("Add tea")
    assert (result.status, len(shop.model.requests), shop.effects) == ("failed", 3, [])
    assert "arguments.item" in result.error


async def test_the_model_cannot_talk_a_wrong_call_into_a_success(shop):
    result = await shop.setup(call("fly"), "Booked!")("Fly me away")
    assert (result.success, result.content) == (False, "Booked! Not done: fly. Nothing was done.")


async def test_a_done_call_is_not_repeated_but_a_look_up_is(shop):
    both = [call("add", item="tea"), call("find", item="tea")]
    result = await shop.setup(both, both, "Fine.")("Add tea")
    assert (shop.ran, result.success) == (["add", "find", "find"], True)
    assert "already done" in shop.model.requests[2].messages[-2]["content"]


async def test_retry_lets_the_model_try_again(shop):
    async def pay(arguments):
        if arguments["amount"] == 3:
            raise brui.Retry("Tea costs 4.")

    shop.behaviour["pay"] = pay
    result = await shop.setup(ORDER, call("order", item="tea", amount=4))("Order tea")
    assert shop.ran == ["reserve", "pay", "release", "reserve", "pay", "mail"]
    assert "Tea costs 4." in shop.model.requests[1].messages[-1]["content"]
    assert (result.success, result.content) == (True, "Paid 4.")


async def test_retry_is_a_failure_while_something_of_its_call_stands(shop):
    shop.behaviour["pay"] = brui.Retry("Again")
    result = await shop.setup(ORDER, ORDER, actions={"reserve": {"undo": None}})("Order tea")
    assert (result.status, shop.ran, len(shop.model.requests)) == ("failed", ["reserve", "pay"], 1)


async def test_max_rounds(shop):
    result = await shop.setup(model=ScriptedModel(call("find", item="tea"), repeat=True), maxRounds=3)("Look")
    assert (result.status, len(shop.model.requests)) == ("failed", 3)


@pytest.mark.parametrize("lost", [brui.ModelError("down"), ""])
async def test_a_lost_summary_does_not_fail_the_actions(shop, lost):
    result = await shop.setup(call("add", item="tea"), lost, actions={"add": {"message": None}})("Add tea")
    assert (result.success, shop.ran) == (True, ["add"])
    assert result.content == "I could not get an answer from the model. Done: add (item: tea)."


async def test_info_mode_offers_look_ups_and_runs_nothing_else(shop):
    result = await shop.setup(["Adding.", call("add", item="tea")])("Add tea", {"interactionMode": "Info"})
    assert (shop.effects, [tool["function"]["name"] for tool in shop.model.requests[0].tools]) == ([], ["find"])
    assert result.content.endswith("Nothing was done.")


async def test_a_model_that_calls_one_at_a_time_is_asked_for_the_rest(shop, chat_server):
    chat_server.answers = [calls(("add", {"item": item})) for item in ("tea", "jam", "gin")]
    result = await shop.setup(inference=chat_server.inference)("Add tea, jam and gin")
    assert result.content == "Added tea. Added jam. Added gin."


@pytest.mark.parametrize(
    ("later", "rest"),
    [
        ([says("OK")], ""),
        ([calls(("add", {"item": "tea"})), says("OK")], ""),
        ([says("MORE: I cannot sing.")], " I cannot sing."),
    ],
)
async def test_the_check_for_more_adds_only_what_is_new(shop, chat_server, later, rest):
    chat_server.answers = [calls(("add", {"item": "tea"})), *later]
    result = await shop.setup(inference=chat_server.inference)("Add tea. Sing a song.")
    assert (result.success, result.content, shop.ran) == (True, f"Added tea.{rest}", ["add"])
    assert len(chat_server.bodies) == 1 + len(later)


@pytest.mark.parametrize("sentence", ["Add tea for a.b@example.com.", "Add 2.5 kg of tea, please", "Add sandy tea!"])
async def test_a_plain_sentence_is_not_checked_for_more(shop, chat_server, sentence):
    chat_server.answers = [calls(("add", {"item": "tea"}))]
    assert (await shop.setup(inference=chat_server.inference)(sentence)).content == "Added tea."
    assert len(chat_server.bodies) == 1


async def test_parallel_calls_overlap_and_started_ones_finish(shop):
    both_started = asyncio.Barrier(2)

    async def add(arguments):
        await both_started.wait()
        return {"success": arguments["item"] == "tea"}

    shop.behaviour["add"] = add
    run = shop.setup([call("add", item="gin"), call("add", item="tea"), ORDER], actions={"add": {"parallel": True}})
    result = await run("Do it")
    assert [status for _, status in statuses(result)] == ["failed", "done", "skipped", "skipped", "skipped"]


async def test_plain_functions_run_in_threads_with_the_callers_context(shop):
    variable, everyone = contextvars.ContextVar("variable"), threading.Barrier(40)

    def add(_):
        everyone.wait(20)
        return variable.get()

    variable.set("mine")
    run = shop.setup(model=ScriptedModel(call("add", item="tea"), repeat=True), functions={"add": add})
    results = await asyncio.gather(*(run("Add tea") for _ in range(40)))
    assert {result.actions[0].result for result in results} == {"mine"}


async def test_cancelling_lets_the_started_call_finish(shop):
    release = shop.hold("reserve")
    run = shop.setup([ORDER, call("add", item="jam")])
    task = asyncio.create_task(run("Do it", {"run_id": "r"}))
    await until(lambda: shop.effects)
    task.cancel()
    release.set()
    with pytest.raises(asyncio.CancelledError):
        await task
    result = await run.get("r")
    assert (result.status, shop.ran) == ("cancelled", ["reserve", "pay", "mail"])
    assert result.content == "Stopped. Paid 3. Not done: add (item: jam)."
    assert [message["role"] for message in result.messages].count("tool") == 2


async def test_cancel_by_id_gives_the_caller_a_result(shop):
    run = shop.setup(lambda _: asyncio.Event().wait())
    task = asyncio.create_task(run("Add tea", {"run_id": "r"}))
    await until(lambda: shop.model.requests)
    run.cancel("r")
    assert (await task).status == "cancelled"


async def test_the_stream_runs_from_id_to_result(shop):
    events = [event async for event in shop.setup(call("add", item="tea")).stream("Add tea")]
    assert [event.type for event in events] == [
        *("run_started", "planned", "action_pending", "action_start", "action_complete", "text", "run_finished")
    ]
    assert events[0].run_id == events[-1].result.run_id


@pytest.mark.parametrize(("last", "ran"), [("planned", []), ("action_complete", ["add"])])
async def test_leaving_the_stream_stops_the_run_there(shop, last, ran):
    run = shop.setup([call("add", item="tea"), call("add", item="jam")])
    stream = run.stream("Add both", {"run_id": "r"})
    async for event in stream:
        await let_others_run()
        if event.type == last:
            break
    await stream.aclose()
    assert (shop.ran, (await run.get("r")).status) == (ran, "cancelled")


async def test_a_reader_that_cancels_and_reads_on_starts_nothing(shop):
    run = shop.setup(call("add", item="tea"))
    async for event in run.stream("Add tea", {"run_id": "r"}):
        if event.type == "planned":
            await let_others_run()
            run.cancel("r")
    assert (event.result.status, shop.ran) == ("cancelled", [])


def test_sync_needs_no_event_loop():
    run = Shop().setup(call("add", item="tea"), call("add", item="jam"))
    assert [run.sync("Add").content, asyncio.run(run("Add")).content] == ["Added tea.", "Added jam."]


async def test_sync_refuses_to_block_a_running_loop(shop):
    with pytest.raises(brui.UsageError, match="await"):
        shop.setup().sync("Add tea")


async def test_a_prepared_request_is_used_only_for_the_same_input(shop):
    run = shop.setup(call("add", item="tea"), call("add", item="tea"), call("add", item="jam"))
    same, other = run.prepare("Add tea"), run.prepare("Add tea")
    await until(lambda: len(shop.model.requests) == 2)
    assert (shop.effects, await run.journal.latest(5)) == ([], [])
    assert (await run("Add tea", prepared=same)).content == "Added tea."
    assert (await run("Add tea", {"context": {"page": 2}}, prepared=other)).content == "Added jam."


async def test_plan_runs_nothing(shop):
    completion = await shop.setup(call("add", item=5), call("add", item="tea")).plan("Add tea")
    assert ([each.arguments for each in completion.calls], shop.effects) == ([{"item": "tea"}], [])


PARTS = st.one_of(
    st.text(" \nab", max_size=4),
    st.builds(
        lambda tool, item: call(tool, item=item, amount=1),
        st.sampled_from(["add", "find", "order", "no"]),
        st.sampled_from(["a", "b", 1]),
    ),
)
FAULTS = st.dictionaries(
    st.sampled_from(["add", "find", "reserve", "pay", "mail", "release", "refund"]),
    st.sampled_from([brui.Retry("again"), brui.ActionError("no"), brui.OutcomeUnknown("lost")]),
    max_size=2,
)


@given(st.lists(st.lists(PARTS, max_size=4), max_size=5), FAULTS)
def test_any_run_is_consistent(script, faults):
    shop, pieces = Shop(), []
    shop.behaviour = faults
    run = shop.setup(*script)
    result = asyncio.run(run("Go", events={"on_content_stream": pieces.append}))
    assert "".join(pieces) == result.content != ""
    asked = [each["id"] for message in result.messages for each in message.get("tool_calls", ())]
    assert asked == [message["tool_call_id"] for message in result.messages if message["role"] == "tool"]
    started = [name for name, status in statuses(result) if status != "skipped"]
    assert sorted(started) == sorted(name for name in shop.ran if name not in ("release", "refund"))
    assert not (result.success and any(status in ("unknown", "pending") for _, status in statuses(result)))
    assert asyncio.run(run.get(result.run_id)) == result


@pytest.mark.parametrize(("callback", "ran"), [("on_tool_calls_known", []), ("on_action_complete", ["add"])])
async def test_a_cancel_from_a_callback_stops_the_next_call(shop, callback, ran):
    run = shop.setup([call("add", item="tea"), call("add", item="jam")])
    result = await run("Add both", {"run_id": "r"}, {callback: lambda *_: run.cancel("r")})
    assert (result.status, shop.ran) == ("cancelled", ran)


async def test_a_callback_that_meets_another_tasks_cancellation_changes_no_outcome(shop):
    (cancelled := asyncio.Future()).cancel()
    assert (await shop.setup(ORDER)("Order", events={"on_action_start": lambda _: cancelled})).success


@pytest.mark.parametrize(
    ("script", "ending"),
    [
        ([[call("add", item="jam"), call("add", item=5)], call("add", item="tea")], "Not done: add (item: jam)."),
        ([call("add", item=5), call("find", item="tea"), "Added."], "Not done: add (item: 5). Done: find (item: tea)."),
        ([call("find", item="tea"), brui.ModelError("down")], "from the model. Done: find (item: tea)."),
    ],
)
async def test_work_that_was_never_done_fails_the_run(shop, script, ending):
    result = await shop.setup(*script)("Add it")
    assert (result.status, result.content[-len(ending) :]) == ("failed", ending)
