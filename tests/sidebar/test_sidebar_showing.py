"""Markdown, results, progress, choices, sources, thinking, the card's form, and languages."""

import asyncio

import pytest
from playwright.async_api import expect

from brui.events import Text, Thinking
from brui.inference import Completion
from brui.testing import call
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe
from tests.sidebar.office import AGENDA, BOOK, Office

pytestmark = pytest.mark.asyncio(loop_scope="module")

MARKDOWN = """## Rooms
Both are **free**, see [the plan](https://rooms.example/plan) or `rooms --all`.

| Room | Seats |
|---|--:|
| Attic | 4 |

1. Pick one
   - any
2. Book it

```
<script>window.injected = 1</script>
```
![a picture](https://rooms.example/secret.png) <img src="https://rooms.example/a.png"> [run](javascript:alert(1))"""


async def test_markdown_is_drawn_and_nothing_is_loaded_or_run(stage):
    sidebar, requested = await stage.open(Cafe(MARKDOWN)), []
    sidebar.page.on("request", lambda request: requested.append(request.url))
    await sidebar.say("Rooms?")
    log = sidebar.log
    await expect(log.get_by_role("cell")).to_have_text(["Attic", "4"])
    await expect(log.locator("strong, ol ul li, code")).to_contain_text(["free", "rooms --all", "any", "<script>"])
    await expect(log.get_by_role("link")).to_have_text(["the plan", "a picture", "https://rooms.example/a.png"])
    await sidebar.shows('<img src="')
    await expect(sidebar.element.locator("img, script")).to_have_count(0)
    assert [url for url in requested if "rooms.example" in url] == []
    assert await sidebar.accessibility_findings() == []


async def test_records_are_a_table_also_after_a_reload_unless_the_page_draws_them(stage):
    sidebar = await stage.open(Office(call("rooms"), "Two."))
    await sidebar.say("Rooms?")
    for _ in range(2):
        await expect(sidebar.log.get_by_role("columnheader")).to_have_text(["name", "seats", "has screen"])
        await expect(sidebar.log.get_by_role("cell")).to_have_text(["Attic", "4", "yes", "<b>Cellar</b>", "12", "no"])
        await sidebar.page.reload()
    await sidebar.page.evaluate("void (window.remove = sidebar.render('rooms', (rooms) => new Text(rooms[0].name)))")
    await expect(sidebar.element.locator(".result")).to_have_text("Attic")
    await sidebar.page.evaluate("remove(), void sidebar.render('rooms', () => { throw new Error('a bug') })")
    await expect(sidebar.log.get_by_role("table")).to_be_visible()


async def test_progress_shows_while_it_runs_and_a_choice_answers_an_ask(stage):
    office = Office(call("export"), call("invite", name="Sam"), call("invite", name="Sam Roy"))
    sidebar = await stage.open(office)
    await sidebar.say("Export")
    await sidebar.button("Confirm").click()
    await expect(sidebar.log.get_by_role("progressbar")).to_have_js_property("position", 0.3)
    await sidebar.shows("Writing rows · 3 / 10")
    office.may_finish.set()
    await expect(sidebar.log.get_by_role("progressbar")).to_have_count(0)

    await sidebar.say("Invite Sam")
    await sidebar.agent_is("Waiting for your answer")
    await sidebar.page.reload()
    await sidebar.button("Sam Roy").dblclick()
    await sidebar.shows("Invited Sam Roy.")
    await expect(sidebar.button("Sam Lee")).to_have_count(0)
    assert [request.sentence for request in office.model.requests] == ["Export", "Invite Sam", "Sam Roy"]


async def test_a_documents_sources_show(stage, tmp_path):
    (tmp_path / "keys.md").write_text("# Keys\n\nThe spare key hangs behind the reception desk.\n")
    answers = call("search_documents", query="spare key"), "Behind the desk."
    sidebar = await stage.open(Office(*answers, documents=[str(tmp_path)]))
    await sidebar.say("Where is the spare key?")
    await sidebar.log.locator("summary", has_text="Keys").click()
    await expect(sidebar.log.get_by_text("hangs behind the reception desk")).to_be_visible()


async def test_thinking_is_open_until_the_reply_comes(stage):
    may_answer, cafe = asyncio.Event(), Cafe()

    async def think(request):
        yield Thinking("They want tea.")
        await may_answer.wait()
        yield Text("Tea it is.")
        yield Completion("Tea it is.", [])

    cafe.model.stream = think
    sidebar = await stage.open(cafe)
    await sidebar.say("Guess")
    thought = sidebar.log.get_by_text("They want tea.")
    await expect(thought).to_be_visible()
    may_answer.set()
    await expect(thought).to_be_hidden()
    await sidebar.log.get_by_text("Reasoning").click()
    await expect(thought).to_be_visible()


async def test_long_arguments_fold_and_stand_once(stage):
    sidebar = await stage.open(Office(BOOK))
    await sidebar.say("Book")
    await expect(sidebar.card.get_by_role("term")).to_contain_text(["Time of day", "catering"])
    await expect(sidebar.card).to_contain_text("March 1, 2027")
    assert (await sidebar.log.text_content()).count(AGENDA) == 1
    folded = (await sidebar.card.bounding_box())["height"]
    await sidebar.button("Show all").click()
    assert (await sidebar.card.bounding_box())["height"] > folded + 100
    await sidebar.button("Confirm").click()
    await sidebar.shows("Booked.")
    await expect(sidebar.log).not_to_contain_text("Shall I")


async def test_the_form_follows_the_schema_and_stays_when_an_edit_is_refused(stage):
    office = Office(BOOK)
    sidebar = await stage.open(office)
    card = sidebar.card
    await sidebar.say("Book")
    await sidebar.button("Edit").click()
    await card.get_by_role("combobox", name="Time of day").select_option("evening")
    await card.get_by_label("day", exact=True).fill("2027-03-02")
    await sidebar.button("Add: guests").click()
    second = card.get_by_role("group", name="guests 2")
    name, age = second.get_by_label("name"), second.get_by_label("age")
    await name.fill("Mallory")
    await age.fill("-1")
    await sidebar.button("Confirm").click()
    await expect(age).to_be_focused()
    await age.fill("30")
    await sidebar.button("Confirm").click()
    await expect(card.get_by_role("alert")).to_have_text("Mallory is not welcome.")
    await expect(name).to_be_focused()
    await expect(name).to_have_attribute("aria-invalid", "true")
    await expect(card.get_by_role("alert")).to_be_in_viewport()
    await sidebar.say("Yes")
    await expect(sidebar.turns.nth(2).get_by_role("form")).to_be_visible()
    assert (office.booked, await sidebar.accessibility_findings()) == ([], [])

    await name.fill("Bo")
    await sidebar.button("Remove: guests 1").click()
    await sidebar.button("Add: host").click()
    await card.get_by_role("group", name="host").get_by_label("name").fill("Cy")
    await sidebar.button("Confirm").click()
    await sidebar.shows("Booked.")
    assert office.booked == [("evening", "2027-03-02", [{"name": "Bo", "age": 30}], AGENDA, "Cy")]


async def test_a_hidden_sidebar_shows_that_a_question_waits_until_it_expires(stage):
    sidebar = await stage.open(Cafe(call("pay", amount=3), confirmTimeoutMs=1500))
    await sidebar.button("Hide the assistant").click()
    await sidebar.page.evaluate("sidebar.send('Pay')")
    sign = sidebar.button("Open the assistant").get_by_text("Waiting for your answer")
    await expect(sign).to_be_visible()
    await expect(sign).to_be_hidden()
    await sidebar.button("Open the assistant").click()
    await sidebar.shows("This question is no longer open.")
    await expect(sidebar.card).to_have_count(0)


async def test_each_user_gets_their_language_and_time_zone(stage):
    cafe = Cafe(call("pay", amount=3))
    brui = await stage.brui(cafe)
    script = f'import {{ words }} from "{brui}/brui.js"; words.edit = "Ändern";'
    url = await stage.serve(site(brui, script=script))
    sidebar = await stage.tab(url, locale="de-AT", timezone_id="Asia/Tokyo")
    await sidebar.connection_is("Verbunden")
    await sidebar.page.evaluate("sidebar.send('Zahlen')")
    await expect(sidebar.card.get_by_role("button")).to_have_text(["Bestätigen", "Ändern", "Abbrechen"])
    await sidebar.page.evaluate("sidebar.send('Ja')")
    await sidebar.shows("Paid 3.")
    assert "Tokyo" in str(cafe.model.requests[0].messages) or "+09:00" in str(cafe.model.requests[0].messages)
    for locale, connected in [("nb-NO", "Tilkoblet"), ("ja", "Connected")]:
        await (await stage.tab(url, locale=locale)).connection_is(connected)


async def test_the_applications_locale_for_a_user_wins(stage):
    brui = await stage.brui(Cafe(), public="loopback", metadata=lambda subject: {"locale": "fr-CA"})
    await (await stage.tab(await stage.serve(site(brui)), locale="de")).connection_is("Connecté")
