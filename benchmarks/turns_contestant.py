"""One contestant of turns.py, in a process of its own. Prints its figures as JSON."""

import asyncio
import json
import sys
import time

SENTENCE = "Fill the form for Alice at alice@example.com"
filled = 0


def make_tools(count):
    def make(number):
        def fill(fullName: str, email: str) -> dict:
            """Fill in the contact form."""
            global filled
            filled += 1
            return {"success": True}

        fill.__name__ = f"fill_{number}"
        return fill

    return [make(number) for number in range(count)]


def brui_turn(url, api, model, tools, **fields):
    import brui

    functions = [brui.action(**fields)(tool) for tool in tools]
    run = brui.Setup({"inference": {"base_url": url, "api": api, "model": model}}, functions)

    async def turn():
        pieces = []
        await run(SENTENCE, events={"on_content_stream": pieces.append})
        return "".join(pieces)

    return turn


def agents_turn(url, api, model, tools):
    import agents
    from openai import AsyncOpenAI

    agents.set_tracing_disabled(True)
    if api == "anthropic":  # it has no client of its own for this API
        from agents.extensions.models.litellm_model import LitellmModel

        chat = LitellmModel(f"anthropic/{model}", url.removesuffix("/v1"), "none")
    else:
        kind = agents.OpenAIResponsesModel if api == "responses" else agents.OpenAIChatCompletionsModel
        chat = kind(model, AsyncOpenAI(base_url=url, api_key="none"))
    agent = agents.Agent(name="form", model=chat, tools=[agents.function_tool(tool) for tool in tools])

    async def turn():
        result = agents.Runner.run_streamed(agent, SENTENCE)
        async for _ in result.stream_events():
            pass
        return result.final_output

    return turn


def pydantic_turn(url, api, model, tools):
    from pydantic_ai import Agent

    if api == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        chat = AnthropicModel(model, provider=AnthropicProvider(base_url=url.removesuffix("/v1"), api_key="none"))
    else:
        from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
        from pydantic_ai.providers.openai import OpenAIProvider

        kind = OpenAIResponsesModel if api == "responses" else OpenAIChatModel
        chat = kind(model, provider=OpenAIProvider(base_url=url, api_key="none"))
    agent = Agent(chat, tools=tools)

    async def drain(_, events):
        async for _ in events:
            pass

    async def turn():
        return (await agent.run(SENTENCE, event_stream_handler=drain)).output

    return turn


CONTESTANTS = {
    "brui": brui_turn,
    "brui, message": lambda *given: brui_turn(*given, message="Filled form for {fullName}."),
    "openai-agents": agents_turn,
    "pydantic-ai": pydantic_turn,
}


def resident_mb():
    with open("/proc/self/statm") as status:  # noqa: PTH123
        return int(status.read().split()[1]) * 4096 / 1e6


async def measure(name, url, api, model, tools, warm_up, turns, at_once):
    turn = CONTESTANTS[name](url, api, model, make_tools(tools))

    async def repeat(times):
        for _ in range(times):
            assert (await turn()).startswith(("tok", "Filled"))

    await asyncio.gather(*(repeat(warm_up) for _ in range(at_once)))
    memory, cpu, wall = resident_mb(), time.process_time(), time.perf_counter()
    await asyncio.gather(*(repeat(turns) for _ in range(at_once)))
    cpu, wall, count = time.process_time() - cpu, time.perf_counter() - wall, turns * at_once
    assert filled == count + warm_up * at_once
    figures = {"cpu_ms": cpu / count * 1000, "wall_ms": wall / turns * 1000, "per_s": count / wall}
    print(json.dumps({**figures, "finished_at": time.time(), "grown_mb": resident_mb() - memory}))


if __name__ == "__main__":
    asyncio.run(measure(*json.loads(sys.argv[1])))
