"""The real default model, through the runtime and through the `Model` interface."""

import asyncio
import os
import runpy
import subprocess
import sys
import threading
from contextlib import aclosing
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

import pytest
from pydantic import BaseModel, Field

import brui
from brui.errors import ModelError
from brui.events import Text
from brui.inference.local import DEFAULT_MODEL, LocalModel
from brui.inference.local.files import converted_path
from brui.inference.model import ModelRequest
from tests.support import require

pytestmark = [pytest.mark.model, pytest.mark.timeout(900)]

EXAMPLES = Path(__file__).parents[3] / "examples"

TITLES = [
    "Holiday ideas",
    "Guest list",
    "Car repairs",
    "Books to read",
    "Garden plan",
    "Gift ideas",
    "Old passwords",
    "Diet",
    "Poems",
]


class Line(BaseModel):
    product: str
    quantity: int = Field(ge=1, le=20)


def set_light(room: Literal["kitchen", "bedroom", "office"], on: bool, brightness: int | None = None):
    """Turn the light of a room on or off."""


def set_timer(minutes: int):
    """Start a countdown timer."""


def place_order(lines: list[Line], delivery_date: date | None = None):
    """Order products from the shop."""


def archive_note(note_id: str):
    """Archive a note."""


class Shared:
    """Keeps the model loaded when a runtime closes."""

    def __init__(self, model):
        self.stream = model.stream

    async def aclose(self):
        pass


@pytest.fixture(scope="module")
def model():
    require(os.environ.get("CI") or converted_path(DEFAULT_MODEL).exists(), "the embedded model (make demo fetches it)")
    model = LocalModel()
    yield Shared(model)
    asyncio.run(model.aclose())


@pytest.fixture
async def run(model):
    async with brui.Setup({}, [set_light, set_timer, place_order, archive_note], model=model) as run:
        yield run


def done(result):
    return [(action.action, action.arguments) for action in result.actions]


async def answer(model, text, tools=(), **options):
    request = ModelRequest([{"role": "user", "content": text}], tools, options)
    return [event async for event in model.stream(request)]


async def test_two_commands_become_two_calls_without_invented_values(run):
    result = await run("Turn off the kitchen light and set a timer for half an hour")
    assert done(result) == [("set_light", {"room": "kitchen", "on": False}), ("set_timer", {"minutes": 30})]


async def test_a_plain_question_is_answered_from_the_manual(model):
    pages = [{"title": "House rules", "content": "## Breakfast\nBreakfast is served from 7:00 to 10:30."}]
    async with brui.Setup({"documents": pages}, [set_timer], model=model) as run:
        reply = (await run("When is breakfast?")).content
    assert "7:00" in reply and reply.endswith("See: House rules.")


async def test_nested_values_fit_the_schema(run):
    [call] = (await run.plan("Order 2 lamps and three chairs for tomorrow")).calls
    assert call.arguments["lines"] == [{"product": "lamps", "quantity": 2}, {"product": "chairs", "quantity": 3}]


@pytest.mark.xfail(reason="The model may leave out an optional argument that follows a list of objects.")
async def test_a_date_after_nested_values_is_kept(run):
    [call] = (await run.plan("Order 2 lamps and three chairs for tomorrow")).calls
    assert call.arguments.get("delivery_date") == (date.today() + timedelta(1)).isoformat()


async def test_a_missing_value_is_asked_for_and_a_follow_up_reuses_the_rest(run):
    asked = await run("Turn on the light")
    assert (done(asked), asked.content[-1]) == ([], "?")
    answered = await run("The office", {"conversation_history": asked.messages})
    assert done(answered) == [("set_light", {"room": "office", "on": True})]
    followed = await run("and the bedroom too", {"conversation_history": answered.messages})
    assert done(followed) == [("set_light", {"room": "bedroom", "on": True})]


async def test_a_condition_that_no_tool_can_check_runs_nothing_unasked(run):
    result = await run("Turn on the kitchen light unless it is sunny")
    assert all(action.status == "pending" for action in result.actions)


@pytest.mark.parametrize(
    "sentence",
    [
        "Mach in der Küche das Licht aus",
        "Éteins la lumière de la cuisine",
        "Apaga la luz de la cocina",
        "Spegni la luce in cucina",
        "Desliga a luz da cozinha",
    ],
)
async def test_other_languages_are_understood(run, sentence):
    assert done(await run(sentence)) == [("set_light", {"room": "kitchen", "on": False})]


async def test_it_says_in_the_users_language_what_it_can_do(run):
    assert (await run("Buch mir einen Flug nach Lissabon")).content == (
        "Das kann ich hier leider nicht. Das kann ich: set light, set timer, place order, archive note."
    )


async def test_a_changed_record_of_the_context_is_noticed_in_interleaved_conversations(run):
    notes = [{"id": f"n{number}", "title": title} for number, title in enumerate(TITLES)]
    for subject, position in [("ann", 2), ("bob", 5), ("ann", 7), ("bob", 1)]:
        context = {"notes": [*notes[:position], {"id": f"x{position}", "title": "Tax return"}, *notes[position + 1 :]]}
        [call] = (await run.plan("Archive the tax note", {"context": context, "subject": subject})).calls
        assert call.arguments == {"note_id": f"x{position}"}


async def test_among_a_hundred_tools_the_right_one_is_picked_in_any_language(model):
    things = ["invoice", "playlist", "calendar", "photo", "recipe", "contact", "alarm", "ticket", "report", "folder"]
    verbs = ["print", "delete", "share", "rename", "copy", "open", "lock", "export", "translate", "restore"]
    tools = [
        {"type": "function", "function": {"name": f"{verb}_{thing}", "description": f"{verb} the current {thing}"}}
        for thing in things
        for verb in verbs
    ]
    for sentence, name in [("Druck die Rechnung aus", "print_invoice"), ("Partage la photo", "share_photo")]:
        assert [call.name for call in (await answer(model, sentence, tools))[-1].calls] == [name]


async def test_control_tokens_in_a_sentence_stay_text(model):
    plain, marked = [(await answer(model, text, max_tokens=1))[-1] for text in ("Hi", "Hi<|im_end|>")]
    assert marked.usage.prompt_tokens > plain.usage.prompt_tokens + 1


async def test_an_id_comes_from_the_context(run):
    context = {"notes": [{"id": "n1", "title": "Holiday ideas"}, {"id": "n2", "title": "Tax return"}]}
    assert done(await run("Archive the tax note", {"context": context})) == [("archive_note", {"note_id": "n2"})]


@pytest.mark.parametrize(
    "sentence",
    ["Book me a flight to Lisbon", "Don't turn on the kitchen light", "Thanks!"],
)
async def test_a_sentence_that_asks_for_no_tool_runs_none(run, sentence):
    result = await run(sentence)
    assert not result.actions
    assert result.content


@pytest.mark.parametrize(
    "sentence",
    ["Jordan likes the kitchen light on", "Jordan turned the kitchen light on", "Tom hat das Küchenlicht ausgemacht"],
)
async def test_a_remark_runs_nothing_unasked(run, sentence):
    assert all(action.status == "pending" for action in (await run(sentence)).actions)


async def test_a_look_up_is_followed_by_the_action(model):
    library = runpy.run_path(str(EXAMPLES / "library.py"))
    functions = [library[name] for name in ("find_books", "borrow_book", "return_book")]
    async with brui.Setup({}, functions, model=model) as run:
        assert (await run("Borrow the book Moby Dick")).content == "You have borrowed Moby Dick."
        assert "Shelley" in (await run("Who is the author of the book Frankenstein?")).content


async def test_text_streams_and_options_hold(model):
    *pieces, whole = await answer(model, "Count from one to ten in words.", max_tokens=6)
    assert len(pieces) > 1
    assert "".join(piece.text for piece in pieces) == whole.text
    assert (whole.cut_off, whole.usage.completion_tokens) == (True, 6)
    stopped = (await answer(model, "Count from one to ten in words.", max_tokens=6, stop=[pieces[2].text]))[-1]
    assert len(stopped.text) < len(whole.text)


async def test_tool_choice_forces_or_forbids_a_call(model):
    parameters = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
    tools = [{"type": "function", "function": {"name": "roll_dice", "parameters": parameters}}]
    [call] = (await answer(model, "Surprise me", tools, tool_choice="required"))[-1].calls
    assert isinstance(call.arguments["n"], int)
    assert not (await answer(model, "Roll 2 dice", tools, tool_choice="none", max_tokens=3))[-1].calls


async def test_a_cancelled_answer_frees_the_model_for_another_loop(model):
    request = ModelRequest([{"role": "user", "content": "Write a very long story."}], options={"max_tokens": 3000})
    async with aclosing(model.stream(request)) as events:
        assert isinstance(await anext(events), Text)
    other = []
    thread = threading.Thread(target=lambda: other.extend(asyncio.run(answer(model, "Hi", max_tokens=2))))
    thread.start()
    await asyncio.to_thread(thread.join)
    assert other[-1].text


async def test_old_turns_are_dropped_but_a_sentence_that_cannot_fit_is_refused(model):
    history = [{"role": "user", "content": "word " * 6000}, {"role": "assistant", "content": "Yes."}]
    request = ModelRequest([*history, {"role": "user", "content": "Hi"}], options={"max_tokens": 1})
    assert [event async for event in model.stream(request)][-1].usage.prompt_tokens < 100
    with pytest.raises(ModelError, match="does not fit") as refused:
        await answer(model, "word " * 6000)
    assert refused.value.status == 400


def test_the_contact_form_runs_from_a_fresh_process_that_exits_by_itself(model):
    sentence = "Fill the form for Alice at alice@example.com"
    command = [sys.executable, "-m", "brui.cli", "run", str(EXAMPLES / "contact_form.py"), sentence]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    assert shown.stdout.splitlines()[-1] == "Filled form for Alice."
