"""A model's doubt, and `run.plan`."""

import pytest

import brui
from brui.errors import ModelError
from brui.inference import Completion
from brui.testing import call


class Answers:
    def __init__(self, *completions):
        self.completions, self.requests = list(completions), []

    async def stream(self, request):
        self.requests.append(request)
        yield self.completions.pop(0)

    async def aclose(self):
        pass


def doubted(*calls):
    return Completion(calls=calls, all_calls_made=True, doubt=True)


def setup(effects, model):
    @brui.action(label="add to cart", message="Added.", confirm=False)
    def add(item: str):
        effects.append(item)

    @brui.action(label="pay", message="Paid.", confirm=True)
    def pay():
        effects.append("paid")

    @brui.action(read_only=True, message="Found.")
    def find(item: str):
        effects.append("found")

    return brui.Setup({}, [add, pay, find], model=model)


@pytest.mark.parametrize(("approve", "expected"), [(True, ["tea", "paid"]), (False, [])])
async def test_a_doubted_round_asks_once_for_all_its_actions(approve, expected):
    effects = []
    run = setup(effects, Answers(doubted(call("add", item="tea"), call("pay"))))
    asked = await run("Tea")
    assert (asked.status, effects) == ("suspended", [])
    assert asked.content == "Shall I go ahead with this: add to cart (item: tea); pay?"
    assert (await run.resume(asked.run_id, approve)).status != "suspended"
    assert effects == expected


async def test_a_doubted_look_up_needs_no_yes():
    effects = []
    run = setup(effects, Answers(*[doubted(call("find", item="tea"))] * 2))
    assert not (await run.plan("Tea")).doubt
    assert ((await run("Tea")).status, effects) == ("done", ["found"])


async def test_a_plan_goes_on_with_scripted_results_and_runs_nothing():
    effects = []
    model = Answers(Completion(calls=[call("find", item="tea")]), doubted(call("add", item="T1")))
    planned = await setup(effects, model).plan("Tea", results={"find": [{"id": "T1"}]})
    assert ([each.name for each in planned.calls], planned.doubt, effects) == (["add"], True, [])
    assert model.requests[1].messages[-1]["content"] == '[{"id":"T1"}]'


async def test_a_cut_off_answer_is_no_plan():
    with pytest.raises(ModelError, match="cut off"):
        await setup([], Answers(Completion("I will", cut_off=True))).plan("Tea")


@pytest.mark.parametrize("price_of_tea", [0, 2])
async def test_a_doubted_plan_with_a_preview_is_one_question_unless_the_preview_changes(price_of_tea):
    bill, paid = [1], []

    @brui.action(message="Added.")
    def add():
        bill.append(price_of_tea)

    @brui.action(message="Paid.", confirm=True, preview=lambda: f"{sum(bill)} euros")
    def pay():
        paid.append(sum(bill))

    run = brui.Setup({}, [add, pay], model=Answers(doubted(call("add"), call("pay"))))
    asked = await run("Tea")
    assert asked.content == "1 euros. Shall I go ahead with this: add; pay?"
    answered = await run.resume(asked.run_id, True)
    again = "Added. 3 euros. Shall I go ahead with this: pay?"
    assert (answered.content, paid) == ((again, []) if price_of_tea else ("Added. Paid.", [1]))
