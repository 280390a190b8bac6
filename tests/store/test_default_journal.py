"""The journal in memory is bounded, and refuses rather than forgets."""

import pytest

import brui
from brui.store import Hold, Key, MemoryStore, StoreRefusal
from brui.testing import ManualClock, ScriptedModel, call

DAY_S = 24 * 3600
ANNS = {"subject": "ann", "run_id": "order-1"}


def till(clock):
    paid = []

    @brui.action(message="Paid.", undo=lambda: paid.clear())
    async def pay():
        paid.append(1)

    model = ScriptedModel(
        lambda request: call("pay") if "Pay" in request.messages[-1]["content"] else "Hi.", repeat=True
    )
    return brui.Setup({}, [pay], model=model, clock=clock), paid


async def test_one_users_traffic_leaves_anothers_run_alone():
    run, paid = till(ManualClock())
    await run("Pay", ANNS)
    for _ in range(1001):
        await run("Hello", {"subject": "bob"})
    assert ((await run("Pay", ANNS)).content, paid) == ("Paid.", [1])
    assert ((await run.undo("order-1", ANNS)).success, paid) == (True, [])


async def test_a_run_that_acted_keeps_its_key_for_a_day():
    run, paid = till(clock := ManualClock())
    await run("Pay", ANNS)
    for _ in range(1001):
        await run("Hello", {"subject": "ann"})
    clock.advance(DAY_S - 60)
    again = await run("Pay", ANNS)
    assert (again.status, paid) == ("failed", [1]) and "handled before" in again.content
    clock.advance(120)
    assert (await run("Pay", ANNS)).success


async def write(store, subject, id, hold_s=0):
    return await store.append(Key("run", subject, str(id)), 0, b"x" * 1500, Hold(hold_s))


async def test_a_full_store_refuses_a_newcomer_until_a_log_is_a_day_old():
    store = MemoryStore(max_total_bytes=20_000, clock=(clock := ManualClock()))
    for user in range(10):
        await write(store, f"user {user}", 0)
    with pytest.raises(StoreRefusal, match="Set `store`"):
        await write(store, "newcomer", 0)
    assert await write(store, "user 3", 1)
    assert {log.key.subject for log in await store.latest("run", 99)} == {f"user {user}" for user in range(10)}
    clock.advance(DAY_S)
    assert await write(store, "newcomer", 0)


async def test_one_users_open_runs_leave_room_for_the_others():
    store = MemoryStore(max_total_bytes=20_000)
    for number in range(5):
        await write(store, "eve", number, hold_s=900)
    with pytest.raises(StoreRefusal):
        await write(store, "eve", 5, hold_s=900)
    assert await write(store, "ann", 0)
