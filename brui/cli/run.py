"""`brui run`."""

import sys
from contextlib import nullcontext, redirect_stdout
from typing import Annotated, TextIO

import typer

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.chat import TerminalChat
from brui.cli.options import Instructions, Locale, Subject, TimeZone
from brui.cli.stopping import LATE_OUTCOME_WAIT_S, Stoppable
from brui.cli.terminal import json_line, read_line, show_step
from brui.events import RunStatus
from brui.runtime import Metadata, Runtime


def run(
    app: AppArgument,
    sentence: Annotated[list[str] | None, typer.Argument(help="What to do. Without it, a chat begins.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")] = False,
    info: Annotated[bool, typer.Option("--info", help="Only answer; run no action.")] = False,
    subject: Subject = None,
    locale: Locale = None,
    time_zone: TimeZone = None,
    instructions: Instructions = None,
    run_id: Annotated[str | None, typer.Option(help="An idempotency key for the first sentence.")] = None,
) -> None:
    """Turn a sentence into an application's actions. The exit code is 0 only if that succeeded."""
    metadata = Metadata(
        interaction_mode="Info" if info else "Act",
        subject=subject,
        run_id=run_id,
        instructions=instructions,
        locale=locale,
        time_zone=time_zone,
    )
    results = sys.stdout if json else None
    # What the application prints must not end up among the JSON.
    with redirect_stdout(sys.stderr) if json else nullcontext():
        text = " ".join(sentence) if sentence else None
        succeeded = Stoppable().run(_converse(load_app(app), text, metadata, results))
    raise typer.Exit(0 if succeeded else 1)


async def _converse(runtime: Runtime, sentence: str | None, metadata: Metadata, results: TextIO | None) -> bool:
    chat = TerminalChat(runtime, metadata, quiet=results is not None)

    async def turn(text: str) -> RunStatus:
        result = await chat.say(text)
        while True:
            if result.status == "suspended":
                result = await chat.answer(await chat.ask_at_terminal(result.content))
            elif result.status == "asked" and (choice := await chat.choose_at_terminal(result)):
                result = await chat.say(choice)
            else:
                break
        if results:
            print(json_line(result), file=results, flush=True)
        return result.status

    try:
        if sentence is not None:
            return await turn(sentence) == "done"
        if is_person := sys.stdin.isatty():
            show_step("Say what to do. Ctrl-D ends the chat.")
        statuses: list[RunStatus] = []
        while line := await read_line("you: "):
            if line.strip():
                statuses.append(await turn(line.strip()))
        # A function's question is no failure where the next line has answered it.
        return is_person or (set(statuses) <= {"done", "asked"} and statuses[-1:] != ["asked"])
    finally:
        await runtime.aclose(wait_s=LATE_OUTCOME_WAIT_S)
