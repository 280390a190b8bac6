"""A socket outlasts a sign-out and a change of rights. What it may do does not."""

import pytest

from brui.testing import call
from tests.syrinx.harness import Shop, said

TEA, PAY = call("add", item="tea"), call("pay", amount=3)
SESSION = {"x-session": "s1"}


async def signed_in(servers, sessions, *answers, **options):
    def authenticate(request):
        return sessions.get(request.headers["x-session"])

    shop = await Shop(*answers).serve(servers, api_key="", authenticate=authenticate, **options)
    return shop, await shop.connect(SESSION, brui=1)


@pytest.mark.parametrize("now", [None, "bob"])
@pytest.mark.parametrize("attempt", ["request", "yes", "card", "undo"])
async def test_nothing_runs_once_the_user_has_signed_out(servers, now, attempt):
    sessions = {"s1": "ann"}
    shop, socket = await signed_in(servers, sessions, TEA, PAY, TEA)
    added, asked = [(await socket.ask(text))[-1]["turnId"] for text in ("Add tea", "Pay")]
    sessions["s1"] = now
    messages = {
        "request": {"kind": "text", "text": "More tea"},
        "yes": {"kind": "text", "text": "yes"},
        "card": {"kind": "brui_answer", "turnId": asked, "approve": True},
        "undo": {"kind": "brui_undo", "turnId": added},
    }
    await socket.send(**messages[attempt])
    assert (await socket.closed(), shop.done, len(shop.model.requests)) == (4401, ["tea"], 2)
    sessions["s1"] = "ann"
    again = await shop.connect(SESSION, brui=1, sessionId=socket.ready["sessionId"])
    assert said(await again.ask("yes")) == "Paid 3."


async def test_each_turn_gets_the_deps_of_its_moment(servers):
    roles = {"ann": "admin"}
    shop, socket = await signed_in(servers, {"s1": "ann"}, TEA, TEA, deps=lambda user: roles[user])
    await socket.ask("Add tea")
    roles["ann"] = "guest"
    await socket.ask("Add tea")
    assert [context.deps for context in shop.contexts] == ["admin", "guest"]


async def test_deps_that_raise_refuse_a_grants_turn_and_leave_the_question_open(servers):
    roles = {"ann": "admin"}
    shop = await Shop(PAY).serve(servers, deps=lambda user: roles[user])
    token = (await shop.http.post("/v1/grants", json={"subject": "ann"})).json()["token"]
    socket = await shop.connect(None, token=token)
    await socket.ask("Pay")
    roles.clear()
    await socket.ask("yes")
    assert (shop.done, len(socket.of("error"))) == ([], 1)
    roles["ann"] = "admin"
    assert said(await socket.ask("yes")) == "Paid 3."
