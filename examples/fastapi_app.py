"""brui inside a FastAPI application. Each signed-in user talks to their own to-do list.

python examples/fastapi_app.py, then open http://localhost:8093
"""

import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse

import brui
from brui_server import create_app

PAGE = """<!doctype html>
<html lang="en"><title>To do</title><h1>To do</h1><ul></ul>
<script type="module" src="/assistant/brui.js"></script>
<brui-sidebar></brui-sidebar>
<script type="module">
  async function refresh() {
    const tasks = await (await fetch("/tasks")).json();
    const items = tasks.map((task) => Object.assign(document.createElement("li"), { textContent: task }));
    document.querySelector("ul").replaceChildren(...items);
  }
  document.querySelector("brui-sidebar").addEventListener("brui-action", refresh);
  refresh();
</script>
"""


@dataclass
class User:
    tasks: list[str] = field(default_factory=list)


users: dict[str, User] = {}
sessions: dict[str, str] = {}


def signed_in(connection: HTTPConnection) -> str | None:
    """The user's id, for requests and WebSockets alike."""
    return sessions.get(connection.cookies.get("session", ""))


def remove_task(title: str, context: brui.Context) -> None:
    if title not in context.deps.tasks:
        raise brui.ActionError("That is no longer on the list.")
    context.deps.tasks.remove(title)


@brui.action(message="Added {title}.", undo=remove_task)
def add_task(title: str, context: brui.Context) -> None:
    """Add a task to the to-do list."""
    context.deps.tasks.append(title)


@brui.action(message="The list is empty now.", confirm=True)
def clear_tasks(context: brui.Context) -> None:
    """Remove all tasks from the to-do list."""
    context.deps.tasks.clear()


run = brui.Setup({}, [add_task, clear_tasks])


@asynccontextmanager
async def lifespan(app: FastAPI):
    async with run:
        yield


app = FastAPI(lifespan=lifespan)
app.mount("/assistant", create_app(run, authenticate=signed_in, deps=users.get))


@app.get("/")
def home(user_id: Annotated[str | None, Depends(signed_in)]) -> HTMLResponse:
    response = HTMLResponse(PAGE)
    if user_id is None:  # stands in for a real sign-in: each visitor becomes a user
        session, user_id = secrets.token_urlsafe(), f"user-{secrets.token_hex(8)}"
        sessions[session], users[user_id] = user_id, User()
        response.set_cookie("session", session, httponly=True)
    return response


@app.get("/tasks")
def tasks(user_id: Annotated[str | None, Depends(signed_in)]) -> list[str]:
    if user_id is None:
        raise HTTPException(401)
    return users[user_id].tasks


if __name__ == "__main__":
    uvicorn.run(app, port=8093)
