"""A small task tracker in FastAPI. The assistant, at the end of the file, works through the tracker's own routes.

python examples/fastapi_app.py, then open http://localhost:8093
"""

import secrets
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import uvicorn
from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import FileResponse
from pydantic import BaseModel

import brui
from brui_server import create_app

Name = Literal["ann", "ben", "cleo"]
Priority = Literal["low", "normal", "high"]


@dataclass
class User:
    name: str
    role: Literal["admin", "member"]
    session: str = ""


class NewTask(BaseModel):
    title: str
    assignee: Name | None = None
    priority: Priority = "normal"
    due: date | None = None


class Task(NewTask):
    id: int
    author: str
    closed: bool = False


PASSWORD = secrets.token_urlsafe(9)  # these demo users share one
users = {user.name: user for user in (User("ann", "admin"), User("ben", "member"), User("cleo", "member"))}
tasks: dict[int, Task] = {}
task_ids = count(1)


def signed_in(connection: HTTPConnection) -> str | None:
    """The user's name, for requests and WebSockets alike."""
    session = connection.cookies.get("session", "").encode()
    matches = (name for name, user in users.items() if secrets.compare_digest(user.session.encode(), session))
    return next(matches, None) if session else None


def current_user(name: Annotated[str | None, Depends(signed_in)]) -> User:
    if name is None:
        raise HTTPException(401, "Sign in first.")
    return users[name]


def find_task(task_id: int) -> Task:
    if task_id not in tasks:
        raise HTTPException(404, f"There is no task {task_id}.")
    return tasks[task_id]


Me = Annotated[User, Depends(current_user)]
Found = Annotated[Task, Depends(find_task)]
api = APIRouter(tags=["tasks"], dependencies=[Depends(current_user)])


@api.get("/tasks")
def list_tasks() -> list[Task]:
    """List all tasks, with their ids."""
    return list(tasks.values())


@api.post("/tasks")
def add_task(new: NewTask, me: Me) -> Task:
    """Add a new task."""
    task = Task(**dict(new), id=next(task_ids), author=me.name)
    tasks[task.id] = task
    return task


@api.post("/tasks/{task_id}/close")
def close_task(task: Found) -> Task:
    """Mark a task as done."""
    if task.closed:
        raise HTTPException(409, "It is closed already.")
    task.closed = True
    return task


@api.post("/tasks/{task_id}/reopen")
def reopen_task(task: Found) -> Task:
    """Open a closed task again."""
    if not task.closed:
        raise HTTPException(409, "It is open already.")
    task.closed = False
    return task


@api.put("/tasks/{task_id}/assignee")
def assign_task(task: Found, assignee: Annotated[Name, Body(embed=True)]) -> Task:
    """Give a task to someone."""
    task.assignee = assignee
    return task


@api.put("/tasks/{task_id}/priority")
def set_priority(task: Found, priority: Annotated[Priority, Body(embed=True)]) -> Task:
    """Change a task's priority."""
    task.priority = priority
    return task


@api.delete("/tasks/{task_id}")
def delete_task(task: Found, me: Me) -> Task:
    """Delete a task for good."""
    if me.role != "admin" and task.author != me.name:
        raise HTTPException(403, "Only its author or an admin may delete a task.")
    return tasks.pop(task.id)


@api.delete("/closed-tasks")
def clear_closed_tasks(me: Me) -> None:
    """Delete all closed tasks."""
    if me.role != "admin":
        raise HTTPException(403, "Only an admin may do that.")
    for task in [task for task in tasks.values() if task.closed]:
        del tasks[task.id]


app = FastAPI()
app.include_router(api)


@app.get("/")
def home() -> FileResponse:
    return FileResponse(Path(__file__).with_suffix(".html"))


@app.post("/session")
def sign_in(name: Annotated[Name, Body()], password: Annotated[str, Body()], response: Response) -> None:
    if not secrets.compare_digest(password.encode(), PASSWORD.encode()):
        raise HTTPException(401, "Wrong password.")
    users[name].session = secrets.token_urlsafe()
    response.set_cookie("session", users[name].session, httponly=True, samesite="strict")


@app.get("/session")
def who_am_i(me: Me) -> str:
    return f"{me.name} ({me.role})"


@app.delete("/session")
def sign_out(me: Me) -> None:
    me.session = ""


# The assistant


def as_the_user(context: brui.Context) -> dict[str, str]:
    return {"Cookie": f"session={users[context.subject].session}"} if context.subject in users else {}


def is_admin(context: brui.Context) -> bool:
    return context.subject in users and users[context.subject].role == "admin"


actions = [
    {"name": "list_tasks", "readOnly": True},
    {"name": "add_task", "confirm": False, "undo": "delete_task", "message": "Added {title} as task {result.id}."},
    {"name": "close_task", "confirm": False, "undo": "reopen_task", "message": "Closed {result.title}."},
    {"name": "reopen_task", "confirm": False, "undo": "close_task", "message": "Reopened {result.title}."},
    {"name": "assign_task", "message": "Gave {result.title} to {assignee}."},
    {"name": "set_priority", "message": "{result.title} has {priority} priority now."},
    {"name": "delete_task", "message": "Deleted {result.title}."},
    {"name": "clear_closed_tasks", "when": "is_admin", "message": "The closed tasks are gone."},
]
run = brui.Setup({"actions": actions}, [*brui.openapi(app, headers=as_the_user, include=["tasks"]), is_admin])
app.mount("/assistant", create_app(run, authenticate=signed_in))

if __name__ == "__main__":
    print(f"Sign in as ann (admin), ben or cleo, with the password {PASSWORD}", flush=True)
    uvicorn.run(app, port=8093)
