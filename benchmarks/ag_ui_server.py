"""One contestant of ag_ui_turns.py: an AG-UI endpoint at /v1/ag-ui, on uvicorn. Prints its port."""

import socket
import sys

import uvicorn


def fill_form(fullName: str, email: str) -> dict:
    """Fill in the contact form."""
    return {"success": True}


def brui_app(url, **fields):
    import brui
    from brui_server import create_app

    run = brui.Setup({"inference": {"base_url": url, "model": "instant"}}, [brui.action(**fields)(fill_form)])
    return create_app(run, api_key="", public="loopback")


def pydantic_app(url):
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.ui.ag_ui import AGUIAdapter
    from starlette.applications import Starlette
    from starlette.routing import Route

    agent = Agent(OpenAIChatModel("instant", provider=OpenAIProvider(base_url=url, api_key="none")), tools=[fill_form])

    async def endpoint(request):
        return await AGUIAdapter.dispatch_request(request, agent=agent)

    return Starlette(routes=[Route("/v1/ag-ui", endpoint, methods=["POST"])])


CONTESTANTS = {
    "brui": brui_app,
    "brui, message": lambda url: brui_app(url, message="Filled form for {fullName}."),
    "pydantic-ai": pydantic_app,
}

if __name__ == "__main__":
    app, listener = CONTESTANTS[sys.argv[1]](sys.argv[2]), socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
