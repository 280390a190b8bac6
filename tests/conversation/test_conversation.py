"""`brui.Conversation`, as a chat bot uses it."""

import asyncio

import pytest

import brui
from brui.testing import ManualClock, ScriptedModel, call
from tests.support import skipping_waits, until
from tests.syrinx.harness import CONFIG, Shop

TEA, PAY, BOOK = call("add", item="tea"), call("pay", amount=3), call("slow", item="a seat")
FOLLOWING_UP = [action | {"followUp": True} for action in CONFIG["actions"]]


@pytest.fixture
async def open_shop():
    shops = []
    yield lambda *answers, **config: shops.append(Shop(*answers, **config)) or shops[-1]
    for shop in shops:
        shop.release.set()
        await shop.run.aclose(wait_s=0)


async def test_it_keeps_the_history_and_a_yes_answers_the_question(open_shop):
    shop = open_shop(TEA, PAY, "Bye.")
    conversation = brui.Conversation(shop.run, subject="ada")
    added = await conversation.say("Add tea", {"deps": "a database"})
    asked = await conversation.say("Pay")
    paid = await conversation.say("Yes, please")
    assert [(each.status, each.content) for each in (added, asked, paid)] == [
        *(("done", "Added tea."), ("suspended", "Shall I go ahead with this: Pay (amount: 3)?"), ("done", "Paid 3."))
    ]
    assert (paid.run_id, shop.done) == (asked.run_id, ["tea", 3])
    assert (shop.contexts[0].subject, shop.contexts[0].deps) == ("ada", "a database")
    await conversation.say("Thanks")
    assert shop.model.requests[-1].messages[1:-1] == paid.messages
    assert [text for role, text in shop.history if role == "user"] == ["Add tea", "Pay", "Thanks"]


@pytest.mark.parametrize(
    ("answer", "status", "content", "done"),
    [
        ("no", "declined", "Not done, because it was not approved: Pay (amount: 3). Nothing was done.", []),
        ("yes, but tea", "done", "Not done: Pay. Added tea.", ["tea"]),
    ],
)
async def test_anything_but_a_yes_declines(open_shop, answer, status, content, done):
    shop = open_shop(PAY, TEA)
    conversation = brui.Conversation(shop.run)
    await conversation.say("Pay")
    events = [event async for event in conversation.stream(answer)]
    [result] = (event.result for event in events if event.type == "run_finished")
    assert (result.status, result.content, shop.done) == (status, content, done)
    assert "".join(event.text for event in events if event.type == "text") == content


async def test_an_id_goes_on_in_any_process_and_belongs_to_its_subject(open_shop, store):
    here = open_shop("Hello.", PAY, "What for?", "Bye.", store=store, actions=FOLLOWING_UP)
    there = open_shop("Paid.", store=store, actions=FOLLOWING_UP) if store else here
    if not store:
        here.model.answers.insert(3, "Paid.")
    lasting = brui.Conversation(here.run, "chat 7", "ada")
    await lasting.say("Hi")
    await lasting.say("Pay")
    assert (await brui.Conversation(here.run, "chat 7", "eve").say("yes")).content == "What for?"
    assert here.history == [("user", "yes")]
    assert (await brui.Conversation(there.run, "chat 7", "ada").say("yes")).content == "Paid."
    assert there.done == [3] and there.history[:3] == [("user", "Hi"), ("assistant", "Hello."), ("user", "Pay")]
    await lasting.say("Thanks")
    assert here.history[-3:] == [("tool", "Done."), ("assistant", "Paid."), ("user", "Thanks")]


async def test_a_button_answers_only_its_own_question(open_shop):
    shop = open_shop(PAY, call("pay", amount=9), "Done.", actions=FOLLOWING_UP)
    conversation = brui.Conversation(shop.run)
    with pytest.raises(brui.UsageError, match="no longer open"):
        await conversation.answer(True)
    first = await conversation.say("Pay twice")
    second = await conversation.answer(True, question_id=first.question_id)
    with pytest.raises(brui.UsageError, match="no longer open"):
        await conversation.answer(True, question_id=first.question_id)
    await conversation.answer([{"id": second.actions[-1].id, "arguments": {"amount": 8}}])
    assert shop.done == [3, 8]


async def test_a_message_that_is_delivered_twice_is_one_turn(open_shop, store):
    shop = open_shop(PAY, call("pay", amount=9), actions=FOLLOWING_UP, store=store)

    async def deliver(number, text):
        return await brui.Conversation(shop.run, "chat").say(text, {"run_id": f"message {number}"})

    results = [await deliver(*each) for each in [(1, "Pay twice")] * 2 + [(2, "yes")] * 2]
    assert [result.content[-4:] for result in results] == [" 3)?", " 3)?", " 9)?", " 9)?"]
    assert "another sentence" in (await deliver(2, "no")).error
    assert (shop.done, len(shop.model.requests)) == ([3], 2)


async def test_the_run_id_of_another_sentence_leaves_the_history_and_the_question_alone(open_shop):
    shop = open_shop(TEA, PAY)
    await shop.run("Add tea", {"run_id": "taken"})
    conversation = brui.Conversation(shop.run)
    await conversation.say("Pay")
    assert "another sentence" in (await conversation.say("Add jam", {"run_id": "taken"})).error
    paid = await conversation.say("yes")
    assert paid.content == "Paid 3." and "tea" not in str(paid.messages)


async def test_two_objects_that_say_yes_at_once_run_the_plan_once(open_shop, store):
    shop = open_shop(PAY, *["What for?"] * 3, store=store)
    await brui.Conversation(shop.run, "chat").say("Pay")
    await asyncio.gather(*(brui.Conversation(shop.run, "chat").say("yes") for _ in range(3)))
    await brui.Conversation(shop.run, "chat").say("So?")
    assert shop.done == [3] and shop.history.count(("tool", "Done.")) == 1


async def test_a_message_that_did_nothing_may_be_delivered_again(open_shop):
    shop = open_shop(brui.ModelError("It is down."), TEA)
    conversation = brui.Conversation(shop.run)
    failed, again = [await conversation.say("Add tea", {"run_id": "m"}) for _ in range(2)]
    assert (failed.error, again.content, shop.history) == ("It is down.", "Added tea.", [("user", "Add tea")])


async def test_sentences_wait_their_turn_and_an_early_yes_approves_nothing(open_shop):
    shop = open_shop(BOOK, PAY)
    conversation = brui.Conversation(shop.run)
    saying = asyncio.gather(*map(conversation.say, ["Book", "Pay", "yes"]))
    await until(lambda: shop.model.requests)
    shop.release.set()
    assert [result.status for result in await saying] == ["done", "suspended", "suspended"]
    assert shop.done == ["a seat"]
    assert (await conversation.say("yes")).content == "Paid 3."


async def test_an_early_yes_on_another_object_leaves_the_question_open(open_shop, store):
    shop = open_shop(PAY, store=store)
    results = await asyncio.gather(*(brui.Conversation(shop.run, "chat").say(text) for text in ("Pay", "yes")))
    assert ([result.status for result in results], shop.done) == (["suspended"] * 2, [])
    assert (await brui.Conversation(shop.run, "chat").say("yes")).content == "Paid 3."


@pytest.mark.parametrize("answer", ["yes?", "Yes, that's the one", "yess", "👍", "Well, yes", "Sure, why not"])
async def test_an_unclear_yes_leaves_the_question_open(open_shop, answer):
    shop = open_shop(TEA, PAY, actions=FOLLOWING_UP)
    conversation = brui.Conversation(shop.run)
    asked = await conversation.say("Add tea and pay")
    for _ in range(2):
        again = await conversation.say(answer)
        assert again.content == "Sorry, was that a yes or a no? Shall I go ahead with this: Pay (amount: 3)?"
        assert (again.question_id, shop.done) == (asked.question_id, ["tea"])
    await conversation.say("Yes, that's right")
    assert shop.done == ["tea", 3]


async def test_a_question_is_asked_again_without_the_messages_before_it():
    actions = [action | {"preview": "remove"} if action["name"] == "pay" else action for action in CONFIG["actions"]]
    functions = dict.fromkeys(["add", "remove", "slow", "broken", "pay"], lambda arguments: "3 euros")
    run = brui.Setup(CONFIG | {"actions": actions}, functions, model=ScriptedModel([TEA, PAY]))
    conversation = brui.Conversation(run)
    asked = await conversation.say("Add tea and pay")
    again = await conversation.say("yes", {"interaction_mode": "Info"})
    assert asked.content == "Added tea. 3 euros. Shall I go ahead with this: Pay (amount: 3)?"
    assert again.content == asked.content.replace("Added tea.", "I can only answer questions in this mode.")
    assert (await conversation.say("yes")).content == "Paid 3."


async def test_a_yes_that_comes_again_after_its_run_was_dropped_answers_no_other_question(open_shop):
    shop = open_shop(PAY, call("pay", amount=9), *["Fine."] * 1001)
    await brui.Conversation(shop.run, "chat").say("Pay")
    await brui.Conversation(shop.run, "chat").say("yes", {"run_id": "message 2"})
    await brui.Conversation(shop.run, "chat").say("Pay more")
    for _ in range(1001):
        await shop.run("Hi")
    again = await brui.Conversation(shop.run, "chat").say("yes", {"run_id": "message 2"})
    assert (again.content, shop.done) == ("That request was handled before, so I did not run it again.", [3])


async def test_a_lone_spoken_word_is_asked_about_once(open_shop):
    conversation = brui.Conversation(open_shop(PAY).run)
    asked = await conversation.say("Pay")
    *_, finished = [event async for event in conversation.stream("Guess.", spoken=True)]
    assert (finished.result.content, finished.result.question_id) == (
        "Sorry, was that a yes or a no?",
        asked.question_id,
    )
    assert (await conversation.say("yes")).content == "Paid 3."


async def test_cancelling_lets_the_started_action_finish_and_skips_the_rest(open_shop):
    shop = open_shop([BOOK, TEA], "Only the seat.")
    conversation, started = brui.Conversation(shop.run), asyncio.Event()

    async def read():
        async for event in conversation.stream("Book and add"):
            if event.type == "action_start":
                started.set()

    reading = asyncio.create_task(read())
    await started.wait()
    reading.cancel()
    shop.release.set()
    await asyncio.wait([reading])
    await conversation.say("Well?")
    assert shop.done == ["a seat"] and ("tool", "ticket 7") in shop.history


@pytest.mark.parametrize(
    "metadata",
    [{"subject": "eve"}, {"context": object()}, {"conversation_history": [{"role": "user"}]}, {"unknown": 1}],
)
async def test_a_mistake_is_raised_and_leaves_the_question_open(open_shop, metadata):
    conversation = brui.Conversation(open_shop(PAY).run, subject="ada")
    await conversation.say("Pay")
    for mistake in (
        lambda: conversation.say("yes", metadata),
        lambda: conversation.say(1),
        lambda: conversation.answer("no"),
    ):
        with pytest.raises(brui.UsageError):
            await mistake()
    assert (await conversation.say("yes")).content == "Paid 3."


async def test_a_store_that_cannot_be_opened_fails_the_turn(open_shop, tmp_path):
    shop = open_shop(TEA, store=f"sqlite:///{tmp_path}/no/such/folder.db")
    result = await brui.Conversation(shop.run).say("Add tea")
    assert (result.status, shop.done) == ("failed", []) and "Cannot use the store" in result.error


async def test_a_yes_after_the_time_to_confirm_runs_nothing(open_shop, store):
    shop = open_shop(PAY, store=store, clock=(clock := ManualClock()))
    conversation = brui.Conversation(shop.run)
    await conversation.say("Pay")
    clock.advance(16 * 60)
    assert (await conversation.say("yes")).content.startswith("The time to confirm has run out.")
    assert shop.done == []


async def test_the_model_learns_of_a_late_outcome_and_of_the_applications_undo(open_shop, store):
    shop = open_shop(TEA, BOOK, "Fine.", store=store, clock=(clock := ManualClock()))
    conversation = brui.Conversation(shop.run)
    added = await conversation.say("Add tea")
    booked = await skipping_waits(clock, conversation.say("Book"), 3600)
    assert booked.actions[0].status == "unknown"
    shop.release.set()

    async def is_recorded():
        return (await shop.run.get(booked.run_id)).actions[0].status == "done"

    await until(is_recorded)
    await shop.run.undo(added.run_id)
    await conversation.say("So?")
    assert [text for role, text in shop.history if role == "tool"] == ["It ran, but was then undone.", "ticket 7"]


async def test_storing_a_turn_costs_the_same_however_long_the_history_is(open_shop, store):
    shop = open_shop(TEA, PAY, repeat=True, store=store)
    conversation, sizes = brui.Conversation(shop.run), [0]

    async def stored():
        logs = [log for kind in ("run", "conversation") for log in await shop.run.journal.store.latest(kind, 100)]
        return b"".join(entry for log in logs for entry in log.entries)

    for number in range(15):
        for text in (f"Add tea {number:02}", "Pay", "yes"):
            await conversation.say(text)
        sizes.append(len(await stored()))
    assert len(shop.history) > 90
    assert sizes[-1] - sizes[-2] < 1.02 * (sizes[2] - sizes[1])
    assert (await stored()).count(b"Add tea 00") == (await stored()).count(b"Add tea 14") == 4


async def test_a_conversation_outlasts_its_runs_in_the_default_store(open_shop):
    shop = open_shop(TEA, *["Fine."] * 1003)
    conversation = brui.Conversation(shop.run)
    added = await conversation.say("Add tea")
    for _ in range(1001):
        await shop.run("Hi")
    assert await shop.run.get(added.run_id) is None
    await conversation.say("And?")
    assert ("tool", "Done.") in shop.history
    await brui.Conversation(shop.run, conversation.id).say("And now?")
    assert shop.history[:3] == [("user", "Add tea"), ("assistant", "Added tea."), ("user", "And?")]


async def test_the_applications_own_resume_and_get_have_the_earlier_turns(open_shop, store):
    shop = open_shop("Hello, Ada.", "Sure.", PAY, "Paid, Ada.", store=store, actions=FOLLOWING_UP)
    conversation = brui.Conversation(shop.run)
    *_, asked = [await conversation.say(text) for text in ("I am Ada", "Can I pay?", "", "Pay")]
    assert (await shop.run.get(asked.run_id)).messages[:4] == asked.messages[:4]
    await shop.run.resume(asked.run_id, True)
    assert [text for _, text in shop.history[:5]] == ["I am Ada", "Hello, Ada.", "Can I pay?", "Sure.", "Pay"]


@pytest.mark.parametrize(
    ("locale", "answer", "status"),
    [
        *[("de", "Ja, bitte!", "done"), ("fr", "Oui, vas-y", "done"), ("es", "Sí, por favor", "done")],
        *[("it", "Va bene", "done"), ("pt-BR", "Pode sim", "done"), ("nb", "Ja takk", "done"), ("de", "yes", "done")],
        *[("de", "Nein, danke", "declined"), ("pt", "Claro que não", "declined"), ("fr", "Non merci", "declined")],
        *[(None, "Please do", "done"), (None, "Ja bitte", "suspended")],
        ("es", "Y", "suspended"),
    ],
)
async def test_a_question_is_answered_in_the_language_in_which_it_was_asked(locale, answer, status):
    paid = []

    @brui.action(confirm=True, message="Paid.")
    def pay():
        paid.append(1)

    conversation = brui.Conversation(brui.Setup({}, [pay], model=ScriptedModel(call("pay"))))
    await conversation.say("Pay", {"locale": locale})
    assert ((await conversation.say(answer)).status, bool(paid)) == (status, status == "done")
