"""`brui run`."""

import sys
from contextlib import nullcontext, redirect_stdout
from dataclasses import asdict, replace
from typing import Annotated, TextIO

import typer
from pydantic_core import to_json

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.chat import TerminalChat
from brui.cli.stopping import LATE_OUTCOME_WAIT_S, Stoppable
from brui.cli.terminal import read_line, show_step
from brui.events import ExecutionResult
from brui.runtime import Metadata, Runtime
from brui.values import json_form


def run(
    app: AppArgument,
    sentence: Annotated[list[str] | None, typer.Argument(help="What to do. Without it, a chat begins.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")] = False,
    info: Annotated[bool, typer.Option("--info", help="Only answer; run no action.")] = False,
    subject: Annotated[str | None, typer.Option(help="The user to act as.")] = None,
    run_id: Annotated[str | None, typer.Option(help="An idempotency key for the first sentence.")] = None,
) -> None:
    """Turn a sentence into an application's actions. The exit code is 0 only if that succeeded."""
    metadata = Metadata(interaction_mode="Info" if info else "Act", subject=subject, run_id=run_id)
    results = sys.stdout if json else None
    # What the application prints must not end up among the JSON.
    with redirect_stdout(sys.stderr) if json else nullcontext():
        text = " ".join(sentence) if sentence else None
        succeeded = Stoppable().run(_converse(load_app(app), text, metadata, results))
    raise typer.Exit(0 if succeeded else 1)


async def _converse(runtime: Runtime, sentence: str | None, metadata: Metadata, results: TextIO | None) -> bool:
    chat = TerminalChat(runtime, metadata, quiet=results is not None)

    async def turn(text: str) -> bool:
        result = await chat.say(text)
        while result.status == "suspended":
            result = await chat.answer(await chat.ask_at_terminal(result.content))
        if results:
            print(_as_json(result), file=results, flush=True)
        return result.success

    try:
        if sentence is not None:
            return await turn(sentence)
        if is_person := sys.stdin.isatty():
            show_step("Say what to do. Ctrl-D ends the chat.")
        succeeded = True
        while line := await read_line("you: "):
            if line.strip():
                succeeded &= await turn(line.strip())
        return succeeded or is_person
    finally:
        await runtime.aclose(wait_s=LATE_OUTCOME_WAIT_S)


def _as_json(result: ExecutionResult) -> str:
    actions = [replace(action, result=json_form(action.result)) for action in result.actions]
    return to_json(asdict(replace(result, actions=actions)), ensure_ascii=True).decode()
