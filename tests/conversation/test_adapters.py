"""Both frameworks' agents behind a real /ws, on those libraries' own scripted models."""

import asyncio
import json
import sqlite3
from contextlib import closing, suppress

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

import brui
from brui.runtime import Metadata
from brui.syrinx import Client, Disconnected, ReasonerTurn, Resume, from_openai_agents, from_pydantic_ai
from brui.testing import ManualClock
from brui_server import create_app
from tests.frontends.test_ag_ui import post, resume, said, user
from tests.server.servers import AUTH, KEY
from tests.support import until


class Bank:
    """An answer in a script is a text, or a tool's name with its arguments."""

    def __init__(self, *script):
        self.script, self.done, self.requests = script, [], []
        self.release = asyncio.Event()

    async def pay(self, deps, amount):
        self.done.append((deps, amount))
        return f"Receipt {amount}"

    async def slow(self):
        await self.release.wait()
        self.done.append("slow")
        return "finished"

    async def serve(self, servers, run=None):
        app = create_app(run, reasoner=self.reasoner(), api_key=KEY, deps=lambda subject: {"secret": "hunter2"})
        self.http = await servers.serve(app, AUTH)
        return await servers.enter_async_context(Client(str(self.http.base_url), api_key=KEY))


class PydanticBank(Bank):
    def reasoner(self):
        script = iter(self.script)

        async def stream(messages, info):
            self.requests.append(f"{messages} {[tool.name for tool in info.function_tools]}")
            if isinstance(answer := next(script), str):
                for word in answer.splitlines(keepends=True):
                    yield word
            else:
                yield {0: DeltaToolCall(answer[0], json.dumps(answer[1]), tool_call_id=f"c{len(self.requests)}")}

        output = [str, pydantic_ai.DeferredToolRequests]
        agent = pydantic_ai.Agent(FunctionModel(stream_function=stream), output_type=output, system_prompt="Be a bank.")

        @agent.tool(requires_approval=True)
        async def pay(context: pydantic_ai.RunContext, amount: int):
            return await self.pay(context.deps, amount)

        @agent.tool_plain
        async def broken():
            raise pydantic_ai.ModelRetry("hunter2")

        agent.tool_plain(self.slow)
        return from_pydantic_ai(agent)


class AgentsBank(Bank):
    def reasoner(self):
        def step(number, answer):
            def respond(asked):
                self.requests.append(f"{asked.system_instructions} {asked.input} {[each.name for each in asked.tools]}")
                is_text = isinstance(answer, str)
                return [assistant_message(answer) if is_text else function_call(*answer, call_id=f"c{number}")]

            return agents.testing.ModelStep.respond(respond)

        @agents.function_tool(needs_approval=True)
        async def pay(context: agents.RunContextWrapper, amount: int):
            return await self.pay(context.context, amount)

        @agents.function_tool
        async def broken():
            raise RuntimeError("hunter2")

        model = ScriptedModel([step(*each) for each in enumerate(self.script)])
        tools = [pay, broken, agents.function_tool(self.slow)]
        agent = agents.Agent("bank", instructions="Be a bank.", model=model, tools=tools)
        return from_openai_agents(agent, run_config=agents.RunConfig(tracing_disabled=True))


@pytest.fixture(params=[PydanticBank, AgentsBank])
def bank_of(request, monkeypatch):
    monkeypatch.setenv("PYDANTIC_AI_NO_BANNER", "1")
    return request.param


PAY, DEPS = ("pay", {"amount": 3}), {"secret": "hunter2"}


async def test_a_call_is_yielded_while_its_tool_still_runs(bank_of):
    bank = bank_of(("slow", {}), "All done.")
    parts = bank.reasoner().stream(ReasonerTurn("Go"))
    assert (await anext(parts)).tool_name == "slow" and not bank.done
    bank.release.set()
    result, *texts, finish = [part async for part in parts]
    assert (result.result, "".join(each.text for each in texts), finish.text) == ("finished", "All done.", "All done.")


async def test_an_abort_lets_a_running_tool_finish_and_starts_no_other(bank_of):
    bank, turn = bank_of(("slow", {}), ("slow", {}), "Never said."), ReasonerTurn("Go")
    parts = bank.reasoner().stream(turn)
    await anext(parts)
    turn.signal.set()
    bank.release.set()
    assert [part.type async for part in parts] == ["tool-result", "finish"] and bank.done == ["slow"]


async def test_text_comes_before_the_model_has_finished_and_an_abort_stops_the_model():
    was_stopped = asyncio.Event()

    async def stream(messages, info):
        try:
            yield "One"
            await asyncio.Future()
        finally:
            was_stopped.set()

    turn = ReasonerTurn("Go")
    parts = from_pydantic_ai(pydantic_ai.Agent(FunctionModel(stream_function=stream))).stream(turn)
    assert (await anext(parts)).text == "One"
    turn.signal.set()
    assert [part.type async for part in parts] == ["finish"]
    await until(was_stopped.is_set)


async def test_a_yes_approves_on_another_replica_and_deps_are_not_stored(bank_of, servers, tmp_path):
    banks = bank_of(PAY), bank_of("Paid.", "You paid 3.")
    runs = [await servers.enter_async_context(brui.Setup({"store": f"sqlite:///{tmp_path}/a.db"})) for _ in banks]
    client = await banks[0].serve(servers, runs[0])
    asked = await client.ask("Pay three")
    assert asked.agent_text == "Shall I go ahead with this: pay (amount: 3)?" and not banks[0].done
    assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.iterdir())
    await banks[1].serve(servers, runs[1])
    async with Client(str(banks[1].http.base_url), api_key=KEY, session_id=client.session_id) as moved:
        assert (await moved.ask("Yes, please")).agent_text == "Paid."
        await moved.ask("What did I pay?")
        assert [step["status"] for turn in moved.turns.values() for step in turn["steps"]] == ["done"]
    assert banks[1].done == [(DEPS, 3)]
    history = banks[1].requests[-1]
    assert all(text in history for text in ("Be a bank.", "Pay three", "Receipt 3")) and "not known" not in history


@pytest.mark.parametrize("answer", ["No", "What is my balance?", False])
async def test_anything_but_a_yes_declines(bank_of, servers, answer):
    bank = bank_of(PAY, "As you wish.")
    client = await bank.serve(servers)
    asked = await client.ask("Pay three")
    turn = await (client.ask(answer) if answer else client.answer(asked.turn_id, False))
    assert turn.agent_text == "As you wish." and not bank.done and "the user declined" in bank.requests[-1]
    assert ("balance" in bank.requests[-1]) == (answer == "What is my balance?")


async def test_an_edit_never_runs_the_old_arguments(bank_of, servers):
    bank = bank_of(PAY, "Fine.")
    client = await bank.serve(servers)
    asked = await client.ask("Pay three")
    await until(lambda: "question" in client.turns[asked.turn_id])
    [step] = client.turns[asked.turn_id]["question"]["steps"]
    await client.answer(asked.turn_id, [{"id": step["id"], "arguments": {"amount": 2}}])
    assert bank.done == [(DEPS, 2)] if bank_of is PydanticBank else not bank.done and "instead" in bank.requests[-1]


async def test_a_failed_tool_and_a_failed_model_keep_their_causes(bank_of, servers):
    client = await bank_of(("broken", {}), "That failed.").serve(servers)
    failed, broken_off = await client.ask("Break"), await client.ask("And now?")
    assert [step["status"] for step in client.turns[failed.turn_id]["steps"]] == ["failed"]
    assert broken_off.errors and "hunter2" not in str(client.record)


async def test_info_mode_offers_no_tools_and_the_context_reaches_the_model(bank_of):
    bank, metadata = (
        bank_of("It is tea."),
        Metadata(interaction_mode="Info", context="green tea", instructions="Rhyme."),
    )
    assert [part.type async for part in bank.reasoner().stream(ReasonerTurn("What?", metadata=metadata))][
        -1
    ] == "finish"
    assert bank.requests[0].endswith("[]") and "green tea" in bank.requests[0] and "Rhyme." in bank.requests[0]


async def test_an_agent_is_approved_once_over_ag_ui(bank_of, servers):
    bank = bank_of(PAY, "Paid.")
    await bank.serve(servers)
    yes = resume(await post(bank, user("Pay")), approved=True)
    assert [said(await post(bank, resume=yes)) for _ in range(2)] == ["Paid."] * 2 and bank.done == [(DEPS, 3)]


async def as_replicas(servers, tmp_path, *banks, **options):
    """Gives a client of each."""
    config = {"store": f"sqlite:///{tmp_path}/a.db"}
    runs = [await servers.enter_async_context(brui.Setup(config, **options)) for _ in banks]
    return [await bank.serve(servers, run) for bank, run in zip(banks, runs, strict=True)]


async def test_a_resume_that_reaches_two_replicas_at_once_runs_once_and_both_report_it(bank_of, servers, tmp_path):
    banks = bank_of(PAY, "Paid."), bank_of("Paid.")
    await as_replicas(servers, tmp_path, *banks)
    yes = resume(await post(banks[0], user("Pay")), approved=True)
    answers = await asyncio.gather(*(post(bank, resume=yes) for bank in banks))
    assert banks[0].done + banks[1].done == [(DEPS, 3)] and list(map(said, answers)) == ["Paid."] * 2


async def test_a_socket_that_has_lost_its_conversation_cannot_approve_again(bank_of, servers, tmp_path):
    banks = bank_of(PAY, "Paid."), bank_of("Paid.")
    first, _ = await as_replicas(servers, tmp_path, *banks)
    await first.ask("Pay three")
    async with Client(str(banks[1].http.base_url), api_key=KEY, session_id=first.session_id) as moved:
        assert (await moved.ask("Yes")).agent_text == "Paid."
        with suppress(Disconnected):
            await first.ask("Yes")
    await servers.aclose()  # it waits for running turns
    assert banks[0].done + banks[1].done == [(DEPS, 3)]


async def test_a_retry_on_another_replica_waits_for_the_agents_running_tool(bank_of, servers, tmp_path):
    banks = [bank_of(("slow", {}), "Done.") for _ in range(2)]
    await as_replicas(servers, tmp_path, *banks)
    tries = asyncio.gather(*(post(bank, user("Go")) for bank in banks))
    await until(lambda: banks[0].requests or banks[1].requests)
    for bank in banks:
        bank.release.set()
    assert list(map(said, await tries)) == ["Done."] * 2 and banks[0].done + banks[1].done == ["slow"]


async def test_a_retry_runs_nothing_after_its_replica_has_died_in_a_tool(bank_of, servers, tmp_path):
    dying, other, clock = bank_of(("slow", {}), "Done."), bank_of(("slow", {}), "Done."), ManualClock()
    await as_replicas(servers, tmp_path, dying)
    first = asyncio.create_task(post(dying, user("Go")))
    await until(lambda: dying.requests)
    (left := tmp_path / "left").mkdir()
    with closing(sqlite3.connect(tmp_path / "a.db")) as live, closing(sqlite3.connect(left / "a.db")) as copy:
        live.backup(copy)
    clock.advance(60)
    other.release.set()
    await as_replicas(servers, left, other, clock=clock)
    retried = await post(other, user("Go"))
    dying.release.set()
    await first
    assert "handled before" in retried[-1]["message"] and not other.requests


async def test_a_call_may_be_approved_by_its_id_alone(bank_of):
    bank = bank_of(PAY, "Paid.")
    reasoner = bank.reasoner()
    *_, asked = [part async for part in reasoner.stream(ReasonerTurn("Pay"))]
    answer = ReasonerTurn("", resume=Resume(asked.run_id, [asked.tool_id], state=asked.state))
    assert [part async for part in reasoner.stream(answer)][-1].text == "Paid." and bank.done == [(None, 3)]


@pytest.mark.parametrize("adapter", [from_pydantic_ai, from_openai_agents])
def test_an_adapter_takes_only_its_frameworks_agent(adapter):
    with pytest.raises(brui.UsageError, match="not str"):
        adapter("agent")
