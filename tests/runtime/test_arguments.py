import asyncio

import brui
from brui.testing import ScriptedModel, call
from tests.test_schemas import HARD_NAME, WORDS


@brui.action(message="Found {limit}.")
def search(sites: list[str], exact: bool, limit: int = 5):
    return sites, exact, limit


async def test_json_text_and_null_need_no_second_request():
    model = ScriptedModel(call("search", sites='["example.com"]', exact="false", limit=None), repeat=True)
    run = brui.Setup({}, [search], model=model)
    result = await run("Search")
    assert (result.content, result.actions[0].result) == ("Found 5.", (["example.com"], False, 5))
    assert len(model.requests) == 1
    assert (await run.plan("Search")).calls[0].arguments == {"sites": ["example.com"], "exact": False}


async def test_an_edit_that_is_slow_to_check_holds_up_nobody_and_leaves_the_question_open():
    parameters = {"type": "object", "properties": {"name": {"type": "string", "pattern": WORDS}}}
    config = {
        "tools": [{"function": {"name": "order", "parameters": parameters}}],
        "actions": [{"name": "order", "confirm": True, "message": "Ordered."}],
        "decisions": [{"tool": "order", "actions": ["order"]}],
    }
    model = ScriptedModel(call("order", name="Bob"), "Hello.")
    run = brui.Setup(config, {"order": lambda name=None: None}, model=model)
    asked = await run("Order")
    edit = [{"id": asked.actions[0].id, "arguments": {"name": HARD_NAME}}]
    slow = asyncio.create_task(run.resume(asked.run_id, edit))
    assert ((await run("Hi")).content, slow.done()) == ("Hello.", False)
    assert "takes too long" in (await slow).error
    assert (await run.resume(asked.run_id, True)).content == "Ordered."
