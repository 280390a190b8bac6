"""brui's own sentences, in each user's language and forms."""

from datetime import date, datetime
from typing import Annotated

import pytest
from pydantic import Field

import brui
from brui.config.phrases import LANGUAGES, Phrases
from brui.testing import ScriptedModel, call


@brui.action(label="Move task", confirm=True, undo=lambda: None)
def mv(
    task_id: Annotated[int, Field(title="Task")],
    notify: Annotated[bool | None, Field(title="Notify")] = None,
    due: date | None = None,
    at: datetime | None = None,
    price: float | None = None,
):
    pass


def tracker(*calls, config=None):
    return brui.Setup(config or {}, [mv], model=ScriptedModel(list(calls), "Fine."))


@pytest.mark.parametrize(
    ("locale", "question"),
    [
        (None, "Shall I go ahead with this: Move task (Notify: yes, due: 2027-03-04, price: 1234.567)?"),
        ("en-US", "Shall I go ahead with this: Move task (Notify: yes, due: March 4, 2027, price: 1,234.567)?"),
        ("de-DE", "Soll ich das ausführen: Move task (Notify: ja, due: 4. März 2027, price: 1.234,567)?"),
        ("nb", "Skal jeg gjøre dette: Move task (Notify: ja, due: 4. mars 2027, price: 1\xa0234,567)?"),
        ("xx", "Shall I go ahead with this: Move task (Notify: yes, due: 2027-03-04, price: 1234.567)?"),
    ],
)  # fmt: skip
async def test_a_question_has_labels_titles_and_the_users_forms(locale, question):
    run = tracker(call("mv", task_id=12345, notify=True, due="2027-03-04", price=1234.567))
    assert (await run("Move it", {"locale": locale})).content.replace("Task: 12345, ", "") == question


async def test_a_choice_is_told_by_its_label_also_after_an_edit():
    land = {"oneOf": [{"const": 47, "title": "Norway"}, {"const": 46, "title": "Sweden"}, {"const": 0}]}

    @brui.action(confirm=True, undo=lambda: None, message="Sent.")
    def ship(
        to: Annotated[int, Field(json_schema_extra=land)],
        via: list[Annotated[int, Field(json_schema_extra=land)]],
    ):
        pass

    run = brui.Setup({}, [ship], model=ScriptedModel(call("ship", to=47, via=[46, 0])))
    asked = await run("Ship it")
    assert asked.content == "Shall I go ahead with this: ship (to: Norway, via: Sweden, 0)?"
    done = await run.resume(asked.run_id, [{"id": asked.actions[0].id, "arguments": {"to": 46, "via": [0]}}])
    assert done.actions[0].labels == {"to": "Sweden"}
    assert (await run.undo(asked.run_id)).content == "Undone: ship (to: Sweden, via: 0)."


@pytest.mark.parametrize(("zone", "shown"), [("Europe/Berlin", "5. März 2027 00:30)"), (None, "23:30 UTC)")])
async def test_a_time_is_shown_in_the_users_zone_or_with_its_own(zone, shown):
    run = tracker(call("mv", task_id=1, at="2027-03-04T23:30:00Z"))
    assert shown in (await run("Move it", {"locale": "de", "time_zone": zone})).content


async def test_a_resume_and_an_undo_keep_the_language_of_the_start():
    run = tracker(call("mv", task_id=4))
    asked = await run("Déplace-la", {"locale": "fr"})
    await run.resume(asked.run_id, True)
    assert (await run.undo(asked.run_id)).content == "Annulé : Move task (Task: 4)."


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_sentence_with_its_placeholders(language):
    english, translated = Phrases().model_dump(), Phrases().for_user(language).model_dump()
    Phrases.model_validate(translated)
    assert {name for name in english if english[name] == translated[name]} <= {"time_zone", "languages", "false"}


@pytest.mark.parametrize(("locale", "start"), [("nl-BE", "Doorgaan"), ("de", "Wirklich"), (None, "Wirklich")])
async def test_an_applications_own_phrases_come_first(locale, start):
    phrases = {
        "locale": "de",
        "confirm": "Wirklich {actions}?",
        "languages": {"nl": {"confirm": "Doorgaan {actions}?"}},
    }
    run = tracker(call("mv", task_id=4), config={"phrases": phrases})
    assert (await run("Move it", {"locale": locale})).content == f"{start} Move task (Task: 4)?"


async def test_twenty_like_steps_are_one_line():
    run = tracker(*(call("mv", task_id=number, notify=False) for number in range(20)))
    asked = await run("Move them all")
    steps = f"20 × Move task (Notify: no, Task: {', '.join(map(str, range(20)))})"
    assert asked.content == f"Shall I go ahead with this: {steps}?"
    assert (await run.resume(asked.run_id, False)).content.startswith(
        f"Not done, because it was not approved: {steps}."
    )


@pytest.mark.parametrize(
    ("message", "content"),
    [("Closed task {task} for good.", "Closed task 0, 1, 2, 3, 4 for good."), ("Closed.", "5 × Closed.")],
)
async def test_many_like_messages_are_one_line(message, content):
    @brui.action(message=message)
    def close(task: int):
        pass

    model = ScriptedModel([call("close", task=number) for number in range(5)])
    assert (await brui.Setup({}, [close], model=model)("Close them")).content == content


NAMES = ["plan", "budget", "report", "notes", "sales"]


@pytest.mark.parametrize(
    ("prefix", "words", "start"),
    [
        ("Q1 ", lambda name: f"Deleted {name}.", "Deleted Q1 plan; Q1 budget; Q1 report; Q1 notes; Q1 sales."),
        ("", lambda name: f"Deleted Old {name.title()}.", "Deleted Old Plan. Deleted Old Budget."),
        ("", lambda name: f"Saved 1 {len(name)}00 bytes.", "Saved 1 400; 1 600; 1 600; 1 500; 1 500 bytes."),
    ],
)
async def test_joined_messages_cut_no_value_in_two(prefix, words, start):
    @brui.action(message="{result}")
    def delete(name: str):
        return words(name)

    run = brui.Setup({}, [delete], model=ScriptedModel([call("delete", name=prefix + name) for name in NAMES]))
    assert (await run("Delete them")).content.startswith(start)


async def test_an_object_is_shown_in_the_users_forms():
    @brui.action(confirm=True)
    def save(data: dict):
        pass

    data = {"done": True, "due": "2027-03-04", "tags": ["a, b", "c"], "note": "", "rows": [[1], [2]]}
    asked = await brui.Setup({}, [save], model=ScriptedModel()).call("save", {"data": data}, {"locale": "de"})
    shown = 'done: ja, due: 4. März 2027, tags: ["a, b", c], note: "", rows: [[1], [2]]'
    assert asked.content == f"Soll ich das ausführen: save (data: ({shown}))?"


async def test_a_conversation_refuses_in_the_users_language():
    with pytest.raises(brui.UsageError, match="Diese Frage ist nicht mehr offen"):
        await brui.Conversation(tracker()).answer(True, {"locale": "de"})
