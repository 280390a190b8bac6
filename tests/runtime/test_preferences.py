"""A run's `instructions`, `locale` and `time_zone`."""

import pytest

import brui
from brui.testing import ScriptedModel, call


async def test_a_resume_and_an_undo_in_another_process_know_how_the_run_began(tmp_path):
    seen = []

    def note(context: brui.Context):
        seen.append((context.locale, context.time_zone))

    @brui.action(confirm=True, undo=note)
    def book(context: brui.Context):
        note(context)

    model = ScriptedModel(call("book"), "Booked.")
    config = {"store": f"sqlite:///{tmp_path}/runs.db", "instructions": "Be brief."}
    async with brui.Setup(config, [book], model=model) as first:
        asked = await first("Book", {"locale": "de_CH", "timeZone": "Europe/Zurich", "instructions": "She is Ada."})
    async with brui.Setup(config, [book], model=model) as second:
        await second.resume(asked.run_id, True)
        await second.undo(asked.run_id, {"locale": "fr"})
    assert seen == [("de-CH", "Europe/Zurich"), ("fr", "Europe/Zurich")]
    assert ["Be brief.\n\nShe is Ada." in each.messages[0]["content"] for each in model.requests] == [True, True]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("locale", each) for each in ["", "German", "de,en;q=0.5", 7, "de\n"]),
        *(("time_zone", each) for each in ["", "Europe", "Mars/Olympus", "../etc/passwd", "/etc/localtime", 2]),
        ("instructions", ["Be brief."]),
    ],
)
def test_a_wrong_value_is_named(key, value):
    with pytest.raises(brui.UsageError, match=key):
        brui.Metadata(**{key: value})
