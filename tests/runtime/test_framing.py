"""What a model is told beside the user's words."""

from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

import brui
from brui.inference.framing import IS_A_PART_LEFT, NO_REPLY, unframed, with_context, with_time
from brui.testing import ManualClock, ScriptedModel, call

LATE_ON_FRIDAY = datetime(2027, 1, 8, 23, 30, 50, tzinfo=UTC).timestamp()


async def test_the_time_is_the_users_own_and_stands_after_all_that_can_be_cached():
    clock, model = ManualClock(LATE_ON_FRIDAY), ScriptedModel("Yes.", repeat=True)
    run = brui.Setup({}, model=model, clock=clock)
    first = await run("Is it late?", {"time_zone": "Asia/Kolkata", "locale": "en-IN"})
    clock.advance(3600)
    await run("And now?", {"time_zone": "UTC", "conversation_history": first.messages})
    one, two = (request.messages for request in model.requests)
    assert "Saturday 2027-01-09 05:00, UTC+05:30, Asia/Kolkata, locale en-IN" in one[-1]["content"]
    assert "Saturday 2027-01-09 00:30" in two[-1]["content"]
    assert two[:-1] == [one[0], {"role": "user", "content": "Is it late?"}, {"role": "assistant", "content": "Yes."}]
    assert [request.sentence for request in model.requests] == ["Is it late?", "And now?"]


async def test_a_prepared_request_outlasts_a_new_minute_but_not_an_hour():
    clock, model = (
        ManualClock(LATE_ON_FRIDAY),
        ScriptedModel(lambda request: request.messages[-1]["content"], repeat=True),
    )
    run = brui.Setup({}, model=model, clock=clock)
    for wait_s, told in [(15, "23:30"), (3600, "00:31")]:
        prepared = run.prepare("Hi", {"time_zone": "UTC"})
        clock.advance(wait_s)
        assert told in (await run("Hi", {"time_zone": "UTC"}, prepared=prepared)).content


async def test_whether_a_call_remains_is_asked_outside_the_results():
    @brui.action(message="Added {item}.")
    def add(item: str):
        pass

    model = ScriptedModel([call("add", item="tea"), call("add", item="jam")], one_call_at_a_time=True)
    result = await brui.Setup({}, [add], model=model)("Add tea and jam")
    assert result.content == "Added tea. Added jam."
    assert [(message["role"], message["content"]) for message in model.requests[1].messages[-3:]] == [
        ("tool", "Done."),
        ("assistant", "Added tea."),
        ("user", IS_A_PART_LEFT),
    ]
    assert model.requests[1].sentence == "Add tea and jam"
    assert IS_A_PART_LEFT not in str(result.messages)


def test_the_embedded_model_reads_the_same_conversation_with_or_without_the_framing():
    from brui.inference.local.conversation import read_conversation

    def message(role, content, **fields):
        return {"role": role, "content": content, **fields}

    calls = [{"id": "a", "function": {"name": "add", "arguments": "{}"}}]
    round = [message("assistant", None, tool_calls=calls), message("tool", "Done.")]
    framed = [
        *(message("user", "Stop"), message("assistant", NO_REPLY)),
        *(message("user", with_time("Add tea", datetime.now(UTC))), *round),
        *(message("assistant", "Added."), message("user", IS_A_PART_LEFT)),
    ]
    assert read_conversation(framed) == read_conversation([message("user", "Stop"), message("user", "Add tea"), *round])


@given(st.text(), st.text().map(repr), st.datetimes(datetime(1970, 1, 2), timezones=st.just(UTC)))
def test_any_sentence_and_context_can_be_read_back(sentence, context, now):
    sentence = with_context(with_time(sentence, now), "{}")  # even one that imitates the framing
    read = unframed(with_context(with_time(sentence, now), context))
    assert read == (sentence, context, now.replace(second=0, microsecond=0, tzinfo=None))
