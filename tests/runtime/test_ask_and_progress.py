"""What a function can tell the user: a question, and how far it has come."""

import asyncio

import brui
from brui.pause import Pause, Paused
from brui.testing import ManualClock, ScriptedModel, call
from tests.runtime.shop import statuses
from tests.support import skip_wait

WHICH = brui.Ask("Which card?", ["Visa", "Amex"])
ORDER = call("order", item="tea", amount=3)


async def test_a_question_ends_the_run_and_takes_its_call_back(shop):
    shop.behaviour["pay"] = WHICH
    run = shop.setup([call("add", item="jam"), ORDER, call("add", item="figs")])
    events = [event async for event in run.stream("Jam, order tea, figs")]
    result = events[-1].result
    assert (result.status, result.options, result.error) == ("asked", ["Visa", "Amex"], None)
    assert result.content == (
        "Added jam. Undone: reserve (item: tea). Not done: mail. Not done: add (item: figs). Which card?"
    )
    assert shop.ran == ["add", "reserve", "pay", "release"]
    ends = [event.type for event in events if event.type in ("action_complete", "action_error", "action_skipped")]
    assert ends == ["action_complete"] * 2 + ["action_skipped"] * 3
    assert (await run.get(result.run_id)).options == ["Visa", "Amex"]


async def test_the_next_sentence_answers_it(shop):
    def add(item):
        if item == "tea":
            raise brui.Ask("Which tea?", ["green tea", "black tea"])

    run = shop.setup(
        call("add", item="tea"),
        call("add", item="black tea"),
        functions={"add": add},
        actions={"add": {"args": ["item"]}},
    )
    conversation = brui.Conversation(run)
    assert (await conversation.say("Tea")).content == "Which tea?"
    assert (await conversation.say("The second")).content == "Added black tea."
    assert '["green tea","black tea"]' in shop.model.requests[1].messages[-3]["content"]


async def test_a_preview_can_ask_before_the_confirmation(shop):
    def quote():
        raise WHICH

    run = shop.setup(
        call("add", item="tea"), actions={"add": {"confirm": True, "preview": "quote"}}, functions={"quote": quote}
    )
    result = await run("Tea")
    assert (result.status, result.content, statuses(result)) == ("asked", "Which card?", [("add", "skipped")])


def exporting(steps):
    @brui.action(message="Exported.")
    def export(context: brui.Context):
        for done in range(1, steps + 1):
            context.progress(done, steps, "rows")

    return brui.Setup({}, [export], model=ScriptedModel(call("export")))


async def test_progress_from_a_thread_comes_in_order_between_start_and_end():
    reports = []
    callbacks = {"on_action_progress": lambda action, *report: reports.append((action.action, *report))}
    events = [event async for event in exporting(3).stream("Export", events=callbacks)]
    assert [event.type for event in events if event.type.startswith("action")][1:] == [
        *("action_start", "action_progress", "action_progress", "action_progress", "action_complete")
    ]
    assert reports == [("export", done, 3, "rows") for done in (1, 2, 3)]


async def test_a_flood_of_progress_is_thinned_and_keeps_its_last():
    done = [event.done async for event in exporting(20_000).stream("Export") if event.type == "action_progress"]
    assert (done == sorted(done), done[-1], len(done) < 2000) == (True, 20_000, True)


async def test_progress_after_a_time_out_reaches_nobody():
    release, reports, clock = asyncio.Event(), [], ManualClock()

    async def export(context: brui.Context):
        await release.wait()
        context.progress(1)

    run = brui.Setup({}, [export], model=ScriptedModel(call("export")), clock=clock)
    running = asyncio.create_task(run("Export", events={"on_action_progress": lambda *report: reports.append(report)}))
    await skip_wait(clock, 30)
    result = await running
    release.set()
    await run.aclose()
    assert (statuses(await run.get(result.run_id)), reports) == ([("export", "done")], [])


def office(done, config, *answers):
    @brui.action(message="Charged.")
    def charge(person: str):
        done.append("charge")

    @brui.action(message="Assigned to {person}.")
    def assign(person: str):
        if not person.endswith("Lund"):
            raise brui.Ask("Which one?")
        done.append(person)

    return brui.Conversation(brui.Setup(config, [charge, assign], model=ScriptedModel(*answers)))


async def test_a_request_that_starts_over_after_its_questions_repeats_nothing_unasked():
    done, charge = [], call("charge", person="Bo")
    first, second, third = (call("assign", person=each) for each in ("Anna", "Anna L", "Anna Lund"))
    chat = office(done, {}, [charge, first], second, [charge, third], charge)
    await chat.say("Charge Bo and give it to Anna")
    await chat.say("Anna L")
    asked = await chat.say("Lund")
    assert (asked.status, done) == ("suspended", ["charge"])
    assert asked.content.startswith("This repeats something that was already done.")
    await chat.answer([asked.actions[1].id])
    assert done == ["charge", "Anna Lund"]
    assert (await chat.say("Charge Bo")).status == "done"


async def test_what_stands_of_the_asking_call_is_not_repeated_unasked():
    parameters = {"type": "object", "properties": {"person": {"type": "string"}}, "required": ["person"]}
    config = {
        "tools": [{"function": {"name": "hire", "parameters": parameters}}],
        "decisions": [{"tool": "hire", "actions": ["charge", "assign"]}],
    }
    chat = office(done := [], config, call("hire", person="Anna"), call("hire", person="Anna Lund"))
    assert (await chat.say("Hire Anna")).status == "asked"
    assert ((await chat.say("Lund")).status, done) == ("suspended", ["charge"])


async def test_a_call_whose_question_expires_is_not_said_to_have_done_nothing():
    def move():
        raise Paused(Pause("Two files are moved. Overwrite the third?", {}))

    run = brui.Setup({}, [brui.action(move)], model=ScriptedModel(call("move")), clock=(clock := ManualClock()))
    asked = await run("Move them")
    clock.advance(16 * 60)
    assert (await run.resume(asked.run_id, True)).content == "The time to confirm has run out. Not done: move."
