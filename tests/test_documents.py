"""Answers from the application's own pages, and Info mode."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import brui
from brui.sources.documents.passages import MAX_PASSAGE_CHARS, READERS, passages_of
from brui.testing import ScriptedModel, call

INFO = {"interaction_mode": "Info"}
PAGES = {
    "billing/refunds.md": (
        "---\ntitle: Refunds\n---\nWe refund within 30 days. <!-- margin 40 -->\n\n"
        "Gift cards\n----------\nThey are never refunded.\n```sh\n# no heading\n```\n"
    ),
    "shipping.HTML": (
        "<title>Site</title><nav>Refunds Parcels</nav><script>tracker()</script><h1>Shipping</h1><p hidden>draft</p>"
        "<h2>Costs</h2><table><tr><td>Parcels<td>5&nbsp;&euro;</table>"
    ),
    "opening_hours.txt": "\ufeffThe café opens at nine.\r\n\r\nDie Rechnung kommt per Post.\r\n\r\n营业时间是九点",
    ".drafts/plan.md": "layoffs",
    "logo.png": "layoffs",
}


@pytest.fixture
def manual(tmp_path):
    for name, text in PAGES.items():
        (file := tmp_path / "manual" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    (tmp_path / "private.md").write_text("layoffs")
    (tmp_path / "manual/link.md").symlink_to(tmp_path / "private.md")
    return tmp_path / "manual"


def setup(documents, *answers, functions=()):
    return brui.Setup({"documents": documents}, functions, model=ScriptedModel(*answers))


async def found(run, query):
    [action] = (await run.call("search_documents", {"query": query})).actions
    assert action.status == "done"
    return action.result


async def test_passages_name_their_page_and_section(manual):
    run = setup([manual, manual / "shipping.HTML"])
    assert await found(run, "What does a parcel cost?") == [
        {"title": "Shipping", "section": "Costs", "source": "manual/shipping.HTML", "text": "Parcels | 5 €"}
    ]
    best = (await found(run, "gift card refund"))[0]
    assert (best["title"], best["section"], best["source"]) == ("Refunds", "Gift cards", "manual/billing/refunds.md")
    assert "# no heading" in best["text"]


@pytest.mark.parametrize("query", ["CAFE opening", "Rechnungen", "营业时间", 'nine" OR (text:* NEAR'])
async def test_a_query_is_words_in_any_form(manual, query):
    assert [each["title"] for each in await found(setup([manual]), query)] == ["Opening hours"]


@pytest.mark.parametrize("query", ["layoffs", "margin", "tracker", "draft", "What is the capital of Peru?", "", "?*"])
async def test_what_no_reader_sees_or_no_page_says_is_not_found(manual, query):
    assert await found(setup([manual]), query) == []


async def test_a_passage_deep_in_a_long_page_is_found():
    content = "Filler about nothing much. " * 5000 + "The gate code changes monthly. " + "More filler. " * 5000
    [passage] = await found(setup([{"title": "Site", "content": content, "path": "/help/site"}]), "gate code")
    assert ("gate code changes" in passage["text"], passage["source"]) == (True, "/help/site")


async def test_the_reply_names_the_pages_that_it_rests_on_but_the_history_does_not(manual):
    search = call("search_documents", query="refund parcel days")
    run = setup([manual], search, "We refund within 30 days.", search, "Binnen eines Monats.")
    result = await run("How long do refunds for parcels take?", INFO)
    assert {each["title"] for each in result.actions[0].result} == {"Refunds", "Shipping"}
    assert result.content == "We refund within 30 days. See: Refunds."
    assert result.messages[-1]["content"] == "We refund within 30 days."
    assert (await run("Wie lange?", {"locale": "de"})).content.startswith("Binnen eines Monats. Siehe: ")


async def test_info_mode_has_look_ups_and_nothing_else(manual):
    effects = []

    @brui.action(read_only=True)
    def stock() -> int:
        return 3

    @brui.action(read_only=True, confirm=True)
    def salaries() -> None:
        effects.append("salaries")

    def order() -> None:
        effects.append("order")

    run = setup([manual], [call("stock"), call("order")], call("stock"), "Three.", functions=[stock, salaries, order])
    own = [{"name": "peek", "readOnly": True}, {"name": "click"}]
    offered = await run.tools(INFO | {"tools": own})
    assert [tool["function"]["name"] for tool in offered] == ["stock", "search_documents", "peek"]
    assert (await run("Order more", INFO)).content == "I can only answer questions in this mode. Nothing was done."
    assert (await run("How many?", INFO)).content == "Three."
    assert ((await run.call("order", {}, INFO)).success, effects) == (False, [])


def test_mistakes_name_their_file(manual):
    (manual / "empty").mkdir()
    (manual / "old.txt").write_bytes("café".encode("latin-1"))
    with pytest.raises(brui.ConfigError) as raised:
        setup([manual / name for name in ("gone.md", "empty", "logo.png", "old.txt")])
    said = ("gone.md", "holds no Markdown", "logo.png is not Markdown", "old.txt is not UTF-8")
    assert [each in problem for each, problem in zip(said, raised.value.problems, strict=True)] == [True] * 4


PIECES = [
    "# ",
    "\n",
    "\n\n",
    "```",
    "---",
    "<h2>",
    "</h2>",
    "<p hidden>",
    "<!--",
    "-->",
    "<td>",
    "é. ",
    "x" * 500,
    "&#",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([".md", ".txt", ".html"]))
def test_passages_are_bounded_and_plain_text_is_kept_whole(text, kind):
    passages = [each.text for each in passages_of(READERS[kind](text), None)]
    assert all(0 < len(each) <= MAX_PASSAGE_CHARS for each in passages)
    assert kind != ".txt" or "".join("".join(passages).split()) == "".join(text.split())
